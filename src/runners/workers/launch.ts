import type { Duplex } from "node:stream";
import { randomSide, type Side, type Sides } from "../../sides.ts";
import { type Environment, type Started, start } from "../../system/processes.ts";
import { killAll, type Worker, workerOf } from "./worker.ts";

/**
 * Starts a language's worker program with `mode` as its last arguments, and `descriptors` from 3 on. In the mode
 * `single` it is one worker, with its requests on 3 and its baton on 4. In `parent N` it forks up to N pairs.
 */
export type StartWorker = (mode: string[], descriptors: ("pipe" | Duplex)[]) => Started;

export interface Launched<Workers> {
  workers: Workers;
  kill(): Promise<void>;
}

/**
 * These fix two thresholds that glibc otherwise moves when a large block is freed. An unrelated change while loading
 * could then make every later allocation several times slower on one side.
 */
export const STEADY_MALLOC = { MALLOC_TRIM_THRESHOLD_: "4000000000", MALLOC_MMAP_THRESHOLD_: "33554432" };

/** Starts `command` as a worker. Its output is kept for error messages. */
export function workerStarter([program = "", ...args]: string[], cwd: string, env: Environment): StartWorker {
  return (mode, descriptors) =>
    start(program, [...args, ...mode], { cwd, env, stdio: ["ignore", "pipe", "pipe", ...descriptors] });
}

/** Gives two workers that were started in turn to the sides, in random order. */
export function inRandomOrder(launch: (first: Side) => Launched<[Worker, Worker]>): Launched<Sides<Worker>> {
  const first = randomSide();
  const { workers, kill } = launch(first);
  const [baseline, candidate] = first === "baseline" ? workers : [workers[1], workers[0]];
  return { workers: { baseline, candidate }, kill };
}

/** Starts a worker with no partner. */
export function launchAlone(starter: StartWorker): Launched<Worker> {
  const process = starter(["single"], ["pipe", "pipe"]);
  // A worker whose baton is closed takes its turns without waiting.
  (process.child.stdio[4] as Duplex).end();
  return { workers: workerOf(process), kill: () => killAll(process) };
}

/** Starts two workers that are processes of their own. */
export function launchApart(one: StartWorker, other: StartWorker): Launched<[Worker, Worker]> {
  const first = one(["single"], ["pipe", "pipe"]);
  // The workers signal turns over a socket, the baton. The second gets Duel's end of the first one's.
  const baton = first.child.stdio[4] as Duplex;
  const second = other(["single"], ["pipe", baton]);
  baton.destroy();
  return { workers: [workerOf(first), workerOf(second)], kill: () => killAll(first, second) };
}
