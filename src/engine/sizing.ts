import { SIDES } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import type { Measure } from "./measures.ts";
import type { Batch, Benchmark, RuntimeReport, Sample } from "./runner.ts";
import type { Sampler, Taken } from "./sampler.ts";

/** How a benchmark is sampled, on both sides and for the whole run. */
export interface Sizing {
  n: number;
  collector: Batch["collector"];
  /** Nanoseconds that a sample takes in all, and its iterations alone. */
  elapsed: number;
  length: number;
  /** The CPU time of those iterations. */
  cpu: number;
  /** Whether other threads do some of its work. */
  threaded: boolean;
}

/** Short samples give the most precision a second: both sides see the same machine, and few are interrupted. */
export const SAMPLE_NS = 150_000;
/** macOS's clocks step by a microsecond. A sample is long enough for one step to be a quarter of a percent of it. */
const COARSE_CLOCK = { stepNs: 1000, steps: 400 };
/** Where collecting and hooks cost far more than that, samples grow to half of what they cost, up to this. */
const MATCHED_OVERHEAD_NS = 4_000_000;
/** No sample is grown past this, unmeasured parts included. */
const LONGEST_NS = 20_000_000;
/** The exception is a measure that can be read only in longer samples. It may grow them to this. */
export const LONGEST_FOR_FLOOR_NS = 100_000_000;
/** Iterations for each unit of a count's allowance, so that one more an iteration stands well clear of it. */
export const CLEAR_OF_ALLOWANCE = 4;
const MOST_ITERATIONS = 1_000_000;
/**
 * A benchmark may be asked to loop by itself and not do so. It is taken to ignore the number if the most iterations take
 * under this many times as long as one.
 */
const IGNORING = 10;
const GROWTH = 32;

/** Garbage beyond which one iteration is left to collect on its own. */
const MOST_HELD_BYTES = 64 * 2 ** 20;
const MOST_HELD_OBJECTS = 500_000;
/** A collector that runs after every 32 MiB from malloc has seen at most 128 MiB by this many collections. */
const FEW_COLLECTIONS = 3;

const THREADED_SHARE = 0.05;

export async function size(sampler: Sampler, benchmark: Benchmark, measures: Measure[], first: Taken): Promise<Sizing> {
  const { iterations: n, collector = "on", threaded = false } = benchmark;
  if (n !== undefined) {
    // A runner that can hold the collector gives one call, and not a whole sample, when a benchmark is opened.
    const isSample = first.samples.candidate.length > 0 && benchmark.collector === undefined;
    const taken = isSample ? first : await sampler.take(n, 1, collector);
    const elapsed = slower(taken, (sample) => sample.elapsed);
    return { n, collector, elapsed, length: elapsed, cpu: cpuOf(taken), threaded };
  }
  const sizing = await grow(sampler, measures, threaded ? "on" : await collectorFor(sampler, first), first);
  return { ...sizing, threaded: sizing.threaded || threaded };
}

async function collectorFor(sampler: Sampler, first: Taken): Promise<Batch["collector"]> {
  const huge = ({ collections, collectedForMalloc, objects }: RuntimeReport): boolean =>
    objects > MOST_HELD_OBJECTS || (collections > FEW_COLLECTIONS && collectedForMalloc);
  // The garbage of the first call may be that of its `once` bodies.
  return runtimesOf(first).some(huge) && runtimesOf(await sampler.take(1, 1, "on")).some(huge) ? "on" : "held";
}

async function grow(
  sampler: Sampler,
  measures: Measure[],
  collector: Batch["collector"],
  first: Taken,
): Promise<Sizing> {
  // Of two samples, one is likely to be undisturbed.
  const count = slower(first, (sample) => sample.elapsed) > LONGEST_FOR_FLOOR_NS ? 1 : 2;
  let overhead = Number.POSITIVE_INFINITY;
  let single: number | undefined;
  for (let n = 1; ; ) {
    const taken = await sampler.take(n, count, collector);
    const elapsed = slower(taken, (sample) => sample.elapsed);
    const length = slower(taken, (sample) => lengthOf(sample, measures));
    single ??= length;
    overhead = Math.min(overhead, Math.max(0, elapsed - length));
    const iterating = Math.max(elapsed - overhead, length);
    const garbage = Math.max(1, ...runtimesOf(taken).map(({ mallocBytes }) => mallocBytes));
    const room = (longest: number): number => Math.min(longest / iterating, MOST_HELD_BYTES / garbage);
    const forLength = Math.max(shortestSample(taken), Math.min(overhead / 2, MATCHED_OVERHEAD_NS)) / length;
    const factor = Math.max(
      Math.min(forLength, room(LONGEST_NS)),
      Math.min(Math.max(0, ...measures.map((measure) => shortfall(measure, taken, n))), room(LONGEST_FOR_FLOOR_NS)),
    );
    const wanted = Math.min(Math.max(1, Math.round(n * factor)), MOST_ITERATIONS);
    if (wanted <= 2 * n) {
      const ignored = wanted === MOST_ITERATIONS && length < IGNORING * single;
      const scale = ignored ? 1 : wanted / n;
      return {
        n: ignored ? 1 : wanted,
        collector: garbage > MOST_HELD_BYTES ? "on" : collector,
        elapsed: elapsed + iterating * (scale - 1),
        length: length * scale,
        cpu: cpuOf(taken) * scale,
        threaded: usesThreads(taken),
      };
    }
    n = Math.min(wanted, n * GROWTH);
  }
}

/** The clock's step shows in its readings, whichever runtime took them. */
function shortestSample({ samples }: Taken): number {
  const { stepNs, steps } = COARSE_CLOCK;
  const readings = SIDES.flatMap((side) => samples[side].map(({ totals }) => totals.cpu ?? Number.NaN));
  return readings.every((reading) => reading % stepNs === 0) ? stepNs * steps : SAMPLE_NS;
}

/** `sizing`, with the pace of `sampled` where that is quicker. */
export function withPaceOf(sizing: Sizing, measures: Measure[], sampled: Pick<Taken, "samples">): Sizing {
  const elapsed = slower(sampled, (sample) => sample.elapsed);
  const length = slower(sampled, (sample) => lengthOf(sample, measures));
  const cpu = Math.min(sizing.cpu, cpuOf(sampled));
  return { ...sizing, elapsed: Math.min(sizing.elapsed, elapsed), length: Math.min(sizing.length, length), cpu };
}

function cpuOf(sampled: Pick<Taken, "samples">): number {
  return slower(sampled, ({ totals }) => totals.cpu ?? 0);
}

function lengthOf({ totals }: Sample, measures: Measure[]): number {
  const others = measures.map((measure) =>
    measure.kind === "ratio" ? (totals[measure.name] ?? 0) * measure.lengthNs : 0,
  );
  return Math.max(1, totals.cpu ?? 0, totals.wall ?? 0, ...others);
}

/** How many times longer a sample must be for this measure to be judged well. */
function shortfall(measure: Measure, taken: Taken, n: number): number {
  const total = slower(taken, ({ totals }) => totals[measure.name] ?? 0);
  if (measure.kind === "counted") return measure.bounded ? 0 : (CLEAR_OF_ALLOWANCE * measure.allowance) / n;
  return total > 0 ? (1.5 * measure.floor) / total : 0;
}

function usesThreads(taken: Taken): boolean {
  return SIDES.some((side) => {
    const cpu = sum(taken.samples[side].map(({ totals }) => totals.cpu ?? 0));
    // Reading the two clocks one after the other leaves a few microseconds that belong to no thread.
    return (taken.runtimes[side]?.otherThreads ?? 0) > THREADED_SHARE * cpu + 10_000;
  });
}

/** The larger of the two sides' least values. */
export function slower({ samples }: Pick<Taken, "samples">, value: (sample: Sample) => number): number {
  return Math.max(...SIDES.map((side) => Math.min(...samples[side].map(value))));
}

export function runtimesOf({ runtimes }: Taken): RuntimeReport[] {
  return SIDES.flatMap((side) => runtimes[side] ?? []);
}
