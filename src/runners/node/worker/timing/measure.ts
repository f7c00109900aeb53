import { readFileSync } from "node:fs";
import { GCProfiler, getHeapSpaceStatistics } from "node:v8";
import type { RuntimeReport, Sample } from "../../../../engine/runner.ts";
import type { SampleRequest } from "../protocol.ts";
import type { Steps } from "../steps.ts";
import { cpuNow, Stopwatch } from "./stopwatch.ts";
import type { Workload } from "./workload.ts";

export interface Measured extends Pick<RuntimeReport, "collections" | "otherThreads"> {
  sample: Sample;
  waits: number;
  /** The nanoseconds that it would have taken with a core to itself, hooks included. */
  spent: number;
  /** The bytes of machine code that were compiled during the sample. */
  compiled: number;
  /** The bytes that the calls took from the heap, hooks included, and that the heap held before them. */
  allocated: number;
  heap: number;
}

const collect = globalThis.gc as unknown as (options: { type: "minor" }) => void;
const { resourceUsage } = process;

/** A longer call has surely done some work. */
const LONGEST_EMPTY_NS = 150;
/** A call did nothing if it takes no longer than so many empty ones and so many nanoseconds. */
const LIKE_EMPTY = { times: 1.15, ns: 0.7 };

const OPTIMISED_AWAY =
  "Its work seems to be optimised away: it takes no longer than an empty function. Return its result, and vary its input.";

/**
 * Takes one sample. `held` empties the young generation first. That has room for far more than a sample allocates, so no
 * collection falls inside, and each sample starts at memory that is already in use.
 */
export function* measure(workload: Workload, { n, discarded = 0, collector }: SampleRequest): Steps<Measured> {
  for (let count = 0; count < discarded; count++) yield* new Stopwatch().time(workload, n);
  if (collector === "held") collect({ type: "minor" });
  const profiler = new GCProfiler();
  profiler.start();
  const [threadsBefore, waitsBefore, cpuBefore] = [otherThreads(), resourceUsage().voluntaryContextSwitches, cpuNow()];
  const before = heapUse();
  const timed = yield* new Stopwatch().time(workload, n);
  const after = heapUse();
  const cpu = cpuNow() - cpuBefore;
  const waits = resourceUsage().voluntaryContextSwitches - waitsBefore;
  const threads = otherThreads() - threadsBefore;
  const collections = profiler.stop().statistics;
  let [freed, collecting] = [0, 0];
  for (const { beforeGC, afterGC, cost } of collections) {
    freed += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    collecting += cost * 1000;
  }
  const doubt = (yield* isLikeEmpty(workload, n, timed.totals.cpu)) ? OPTIMISED_AWAY : undefined;
  return {
    sample: { ...timed, collecting, doubt, notes: workload.note ? [workload.note] : undefined },
    collections: collections.length,
    otherThreads: Math.max(0, threads),
    waits,
    spent: waits > 0 ? timed.elapsed : Math.min(cpu, timed.elapsed),
    compiled: Math.max(0, after.code - before.code),
    allocated: Math.max(0, after.all - before.all + freed),
    heap: before.all,
  };
}

function* isLikeEmpty(workload: Workload, n: number, cpu: number): Steps<boolean> {
  if (!workload.emptied || cpu > n * LONGEST_EMPTY_NS) return false;
  const empty = yield* new Stopwatch().time(workload.emptied(), n);
  return cpu < LIKE_EMPTY.times * empty.totals.cpu + n * LIKE_EMPTY.ns;
}

function heapUse(): { all: number; code: number } {
  const use = { all: 0, code: 0 };
  for (const { space_name: name, space_used_size: size } of getHeapSpaceStatistics()) {
    use.all += size;
    if (name.startsWith("code_")) use.code += size;
  }
  return use;
}

/** The CPU nanoseconds of all threads but this one. Only Linux tells, and only there are workers pinned to a core. */
function otherThreads(): number {
  if (process.platform !== "linux") return 0;
  // Asking for the process's time also brings the thread's own figure up to date.
  return cpuNow() - Number.parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"), 10);
}
