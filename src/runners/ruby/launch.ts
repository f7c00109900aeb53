import { join } from "node:path";
import type { Duplex } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { randomSide, type Side, type Sides } from "../../sides.ts";
import { RUBY_LIBRARY } from "../../system/installation.ts";
import { type Environment, type Started, start } from "../../system/processes.ts";
import { Tail } from "../../system/tail.ts";
import { jitOptions } from "./jit.ts";
import type { Ruby } from "./provision/interpreter.ts";
import { Worker } from "./worker-process.ts";

export interface Launch {
  ruby: Ruby;
  env: Environment;
  /** Whether to start with RubyGems, which is otherwise loaded only on demand. */
  rubygems: boolean;
  /** False where memory is what is measured. */
  steadyMalloc: boolean;
  /** Whether a JIT may compile sooner than it does by default. */
  hurried?: boolean;
}

export interface Launched<Workers> {
  workers: Workers;
  kill(): Promise<void>;
}

/** Variables that only a starting Ruby, or its loader, reads. */
const READ_AT_START = /^(RUBY(OPT|LIB|_.*)|MALLOC_.*|GLIBC_TUNABLES|(DY)?LD_.*|LANG|LC_.*)$/;

/**
 * These fix two thresholds that glibc otherwise moves when a large block is freed. An unrelated change while loading
 * could then make every later allocation several times slower on one side.
 */
const STEADY_MALLOC = { MALLOC_TRIM_THRESHOLD_: "4000000000", MALLOC_MMAP_THRESHOLD_: "33554432" };

/** Gives two workers that were started in turn to the sides, in random order. */
export function inRandomOrder(start: (first: Side) => Launched<[Worker, Worker]>): Launched<Sides<Worker>> {
  const first = randomSide();
  const { workers, kill } = start(first);
  const [baseline, candidate] = first === "baseline" ? workers : [workers[1], workers[0]];
  return { workers: { baseline, candidate }, kill };
}

/** Starts a worker with no partner. */
export function launchAlone(launch: Launch): Launched<Worker> {
  const process = startRuby(launch, ["single"], ["pipe", "pipe"]);
  // A worker whose baton is closed takes its turns without waiting.
  (process.child.stdio[4] as Duplex).end();
  return { workers: workerOf(process), kill: () => killAll(process) };
}

/** Whether one Ruby can serve both. */
export function canBeTwins(one: Launch, other: Launch): boolean {
  const atStart = ({ env }: Launch): Environment =>
    Object.fromEntries(Object.entries(env).filter(([name]) => READ_AT_START.test(name)));
  return one.ruby.canFork && one.ruby.path === other.ruby.path && isDeepStrictEqual(atStart(one), atStart(other));
}

export function launchApart(one: Launch, other: Launch): Launched<[Worker, Worker]> {
  const first = startRuby(one, ["single"], ["pipe", "pipe"]);
  // The workers signal turns over a socket, the baton. The second gets Duel's end of the first one's.
  const baton = first.child.stdio[4] as Duplex;
  const second = startRuby(other, ["single"], ["pipe", baton]);
  baton.destroy();
  return { workers: [workerOf(first), workerOf(second)], kill: () => killAll(first, second) };
}

export function startRuby(launch: Launch, mode: string[], descriptors: ("pipe" | Duplex)[]): Started {
  const jit = jitOptions(launch.ruby, launch.env, launch.hurried ?? false);
  return start(launch.ruby.path, [...flagsFor(launch), ...jit.flags, join(RUBY_LIBRARY, "duel/worker.rb"), ...mode], {
    cwd: "/",
    env: { ...(launch.steadyMalloc ? STEADY_MALLOC : {}), ...launch.env, ...jit.env },
    stdio: ["ignore", "pipe", "pipe", ...descriptors],
  });
}

function flagsFor({ ruby, env, rubygems }: Launch): string[] {
  if (ruby.engine !== "ruby") return [];
  const mayRequireGem = /(^|\s)-?r/.test(env.RUBYOPT ?? "");
  return rubygems || mayRequireGem ? [] : ["--disable-gems"];
}

export function workerOf({ child, ended }: Started): Worker {
  return new Worker(child.stdio[3] as Duplex, new Tail(child.stdout, child.stderr), ended);
}

export async function killAll(...processes: Started[]): Promise<void> {
  for (const process of processes) process.kill();
  await Promise.all(processes.map(({ ended }) => ended));
  for (const stream of processes.flatMap(({ child }) => child.stdio)) stream?.destroy();
}
