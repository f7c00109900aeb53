import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { textOf } from "./files.ts";
import { RUN_MARK, tellReaper } from "./reaper.ts";
import { Tail } from "./tail.ts";

export type Environment = Record<string, string>;

export interface StartOptions {
  cwd: string;
  /** The child's whole environment. */
  env: Environment;
  stdio?: StdioOptions;
}

/** A child process and all that it starts. None of them outlives Duel. */
export interface Started {
  child: ChildProcess;
  /** How the child ended, to follow its name in a sentence: "exited with status 1". Never rejects. */
  ended: Promise<string>;
  /** Signals the child and its descendants. */
  kill(signal?: NodeJS.Signals): void;
}

/** Starts a program in a process group of its own, which is killed when the program ends. */
export function start(program: string, args: string[], options: StartOptions): Started {
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...options.env, [RUN_MARK]: "1" },
    stdio: options.stdio ?? ["ignore", "pipe", "pipe"],
    detached: true,
  });
  // Node makes no streams when it is out of descriptors, and would say why only later.
  if (!child.stdio) {
    child.once("error", () => {});
    throw Object.assign(new Error(`spawn ${program} EMFILE`), { syscall: "spawn" });
  }
  const { kill, end } = watchGroup(child.pid);
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(`could not be started (${error.message})`));
    child.once("exit", (status, name) => {
      end();
      resolve(name ? `was killed by ${name}` : `exited with status ${status}`);
    });
  });
  return { child, ended, kill };
}

/** Keeps a process group from outliving Duel. `end` kills it and forgets it, as its id may then be reused. */
export function watchGroup(id: number | undefined): Pick<Started, "kill"> & { end(): void } {
  let group = id;
  if (group) tellReaper("watch", group);
  const kill = (name: NodeJS.Signals = "SIGKILL"): void => {
    if (group) signal(-group, name);
  };
  const end = (): void => {
    kill();
    if (group) tellReaper("forget", group);
    group = undefined;
  };
  return { kill, end };
}

/** Signals a process or, given a negative id, a group, if it is still there. */
export function signal(id: number, name: NodeJS.Signals): void {
  try {
    process.kill(id, name);
  } catch {
    // It has ended.
  }
}

export interface Finished {
  ok: boolean;
  /** How the program ended, in the words of `Started.ended`. */
  how: string;
  /** All of standard output and of standard error, if `capture` was set. */
  stdout: string;
  stderr: string;
  /** The last part of standard output and standard error. */
  tail: Tail;
}

/** Runs a program to its end, or kills it after `seconds`. */
export async function run(
  program: string,
  args: string[],
  options: Omit<StartOptions, "stdio"> & { capture?: boolean; seconds?: number },
): Promise<Finished> {
  const { child, ended, kill } = start(program, args, options);
  const tail = new Tail(child.stdout, child.stderr);
  const captured = (stream: Readable | null): (() => string) => {
    const chunks: Buffer[] = [];
    if (options.capture) stream?.on("data", (chunk: Buffer) => chunks.push(chunk));
    return () => Buffer.concat(chunks).toString();
  };
  const [stdout, stderr] = [captured(child.stdout), captured(child.stderr)];
  const closed = new Promise((resolve) => child.once("close", resolve));
  if (options.seconds !== undefined && !(await within(options.seconds, ended))) kill();
  const how = await ended;
  // A daemon that left the group may hold the pipes open for ever.
  await within(1, closed);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return { ok: child.exitCode === 0, how, stdout: stdout(), stderr: stderr(), tail };
}

/** What `work` gives, or undefined if that takes longer than `seconds`. */
export async function within<T>(seconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  // This uses a plain timer. Every request to a worker comes through here, and cancelling a promise-based timer is slow
  // because it creates an error with a stack.
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, Math.min(seconds * 1000, 2 ** 31 - 1), undefined);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A new folder with a short path, removed however the run ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "duel-"));
  tellReaper("remove", folder);
  return folder;
}

/** The fields of a process's /proc/PID/stat from its state on, which is the third. Empty if there is no such file. */
export function statOf(pid: number | string): string[] {
  const stat = textOf(`/proc/${pid}/stat`);
  return stat?.slice(stat.lastIndexOf(")") + 2).split(" ") ?? [];
}
