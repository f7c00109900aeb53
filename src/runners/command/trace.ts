import { delimiter, join } from "node:path";
import { remove, textOf } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import type { Comparison } from "../comparison.ts";
import { findTracer } from "./compile.ts";

/** A file that a process executed or read. Its path is absolute, with links resolved. */
export interface Use {
  path: string;
  /** The program that the process was running. It is `path` itself if that was executed. */
  program: string;
}

/** What one process did. */
export interface Traced {
  parent?: Traced;
  children: Traced[];
  /** The arguments of each program that it executed in turn. A subshell has none. */
  commands: string[][];
  program?: string;
  /** The entries of variables such as PYTHONPATH and RUBYLIB. */
  searchPath: string[];
  uses: Use[];
  /** What it first put in place of the streams that it inherited, as /proc names it: a path, or `pipe:[123]`. */
  input?: string;
  output?: string;
  /** Whether it wrote to a pipe whose reader had gone. */
  brokePipe: boolean;
  /** Its exit status, or minus the signal that killed it. Undefined if it outlived the command. */
  ending?: number;
}

/** Every process of one run. */
export type Trace = Traced[];

/**
 * Watches one run of a program. Undefined if this system cannot, or if the run failed, which tracing may have caused.
 * @param run Runs the program with `wrapper` before its arguments, and tells whether it succeeded.
 */
export async function trace(
  { settings, versions }: Pick<Comparison, "settings" | "versions">,
  run: (wrapper: string[]) => Promise<boolean>,
): Promise<Trace | undefined> {
  const tracer = await findTracer(settings.project, versions.candidate.env);
  if (!tracer) return undefined;
  const folder = temporaryFolder();
  try {
    const log = join(folder, "trace");
    const entries = (await run([tracer, log])) ? textOf(log) : undefined;
    return entries ? parse(entries) : undefined;
  } finally {
    remove(folder);
  }
}

/** The note for a benchmark that could not be traced. */
export function untraced(subject: string, unchecked: string): string {
  return `Duel could not trace this ${subject}, so it did not check ${unchecked}. Tracing needs Linux, a C compiler and ptrace.`;
}

/** A process and all that it started. */
export function withDescendants(process: Traced): Traced[] {
  return [process, ...process.children.flatMap(withDescendants)];
}

/** Reads the log that tracer.c describes. */
function parse(log: string): Trace {
  const all: Trace = [];
  const byId = new Map<string, Traced>();
  const find = (id: string): Traced => {
    const known = byId.get(id);
    if (known) return known;
    const process = { children: [], commands: [], searchPath: [], uses: [], brokePipe: false };
    byId.set(id, process);
    all.push(process);
    return process;
  };
  for (const [, letter, id = "", value = ""] of log.matchAll(/(\w)(\d+) ([^\0]*)\0/g)) {
    // The end of a thread is logged too, under an id that is no process's.
    if (letter === "e" && !byId.has(id)) continue;
    // In a long run, a new process may get the id of one that has ended.
    if (byId.get(id)?.ending !== undefined && byId.get(id)?.parent) byId.delete(id);
    const process = find(id);
    if (letter === "p") {
      process.parent = find(value);
      process.parent.children.push(process);
      process.program ??= process.parent.program;
    }
    if (letter === "x") {
      process.program = value;
      process.commands.push([]);
    }
    if (letter === "x" || letter === "r") process.uses.push({ path: value, program: process.program ?? "" });
    if (letter === "a") process.commands.at(-1)?.push(value);
    if (letter === "s") process.searchPath.push(...value.slice(value.indexOf("=") + 1).split(delimiter));
    if (letter === "i") process.input ??= value;
    if (letter === "o") process.output ??= value;
    if (letter === "b") process.brokePipe = true;
    if (letter === "e") process.ending = Number(value);
  }
  return all;
}
