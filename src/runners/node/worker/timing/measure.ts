import type { Sample } from "../../../../engine/runner.ts";
import type { SampleRequest } from "../protocol.ts";
import type { Steps } from "../steps.ts";
import { HeapMeter, type HeapUse, ProcessMeter, type ProcessUse } from "./meters.ts";
import { Stopwatch, type Sample as Timed } from "./stopwatch.ts";
import type { Workload } from "./workload.ts";

export interface Measured extends Omit<HeapUse, "collecting">, ProcessUse {
  sample: Sample;
  /** The CPU nanoseconds that went to optimising the benchmark. They are part of `spent`, but not of its totals. */
  compiled: number;
}

const collect = globalThis.gc as unknown as (options: { type: "minor" }) => void;

/** A longer call has surely done some work. */
const LONGEST_EMPTY_NS = 150;
/** In fewer calls, reading the clock hides the difference. */
const FEWEST_TO_TELL = 200;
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
  ownBytes ??= yield* bytesOfMeasuring();
  if (collector === "held") collect({ type: "minor" });
  const stopwatch = new Stopwatch();
  const processMeter = new ProcessMeter();
  const heapMeter = new HeapMeter();
  const { totals: timed, elapsed } = yield* stopwatch.time(workload, n);
  const { collecting, ...heap } = heapMeter.stop();
  const used = processMeter.stop(elapsed);
  const totals = plausible(timed, stopwatch.compiled, n);
  // What hooks allocate cannot be told apart, as reading the heap around each call would cost far more than the call.
  const allocated_bytes = workload.hasHooks ? null : Math.max(0, heap.allocated - ownBytes);
  const doubt = (yield* isLikeEmpty(workload, n, totals.cpu)) ? OPTIMISED_AWAY : undefined;
  const notes = workload.note ? [workload.note] : undefined;
  const sample = { totals: { ...totals, allocated_bytes }, elapsed, collecting, doubt, notes };
  return { ...heap, ...used, compiled: stopwatch.compiled, sample };
}

/** What the meters and the stopwatch allocate in each sample: some kilobytes. */
let ownBytes: number | undefined;

function* bytesOfMeasuring(): Steps<number> {
  const nothing: Workload = {
    // biome-ignore lint/correctness/useYield: It has nothing to wait for.
    *run(_n, watch) {
      watch.start();
      watch.stop();
    },
  };
  let bytes = 0;
  // The first time also compiles their code.
  for (let count = 0; count < 2; count++) {
    const stopwatch = new Stopwatch();
    const meter = new HeapMeter();
    yield* stopwatch.time(nothing, 0);
    bytes = meter.stop().allocated;
  }
  return bytes;
}

/** The least CPU time that a call took in a sample without compiling. A worker times only one benchmark. */
let quickest: number | undefined;

/**
 * If most of a sample went to compiling, the rest is a rough figure, and on a busy machine may be far too small. It would
 * then pass for the benchmark's undisturbed speed.
 */
function plausible(totals: Timed["totals"], compiled: number, n: number): Timed["totals"] {
  if (compiled === 0) quickest = Math.min(quickest ?? Number.POSITIVE_INFINITY, totals.cpu / n);
  if (compiled <= totals.cpu) return totals;
  const least = Math.min(n * (quickest ?? 0), totals.cpu + compiled);
  return { cpu: Math.max(totals.cpu, least), wall: Math.max(totals.wall, least) };
}

function* isLikeEmpty(workload: Workload, n: number, cpu: number): Steps<boolean> {
  if (!workload.emptied || n < FEWEST_TO_TELL || cpu > n * LONGEST_EMPTY_NS) return false;
  const empty = yield* new Stopwatch().time(workload.emptied(), n);
  return cpu < LIKE_EMPTY.times * empty.totals.cpu + n * LIKE_EMPTY.ns;
}
