import type { Across, BenchmarkResult, Counted } from "./result.ts";

/** How much one measure grew. */
export interface Growth {
  /** The candidate's value divided by the baseline's. It is Infinity for a count that grew from zero. */
  ratio: number;
  /** The ends of the ratio's interval, which are the ratio itself if it has none. */
  lowest: number;
  highest: number;
  /** What a count gained in one iteration. Null for other measures. */
  extra: number | null;
}

export function timingGrowth({ median, interval }: Pick<Across, "median" | "interval">): Growth {
  const [lowest, highest] = interval ?? [median, median];
  return { ratio: median, lowest, highest, extra: null };
}

export function countGrowth({ baseline, candidate, n }: Counted): Growth {
  return { ...exactGrowth(baseline, candidate), extra: (candidate - baseline) / n };
}

/** What a count may gain in its `n` iterations by its tolerance alone. */
export function toleratedGrowth({ tolerance, n, allowance }: Counted): number {
  return tolerance * n + allowance;
}

/** How much a count may grow before it is past both its tolerance and its limit. */
export function allowedGrowth(count: Counted): number {
  return Math.max(toleratedGrowth(count), count.baseline * ((count.limit ?? 1) - 1));
}

export function exactGrowth(baseline: number, candidate: number): Growth {
  const grownFromNothing = candidate > baseline ? Number.POSITIVE_INFINITY : 1;
  const ratio = baseline > 0 ? candidate / baseline : grownFromNothing;
  return { ratio, lowest: ratio, highest: ratio, extra: null };
}

/** The growth of each measure that the benchmark has figures for. */
export function growthsOf({ timed, counted, memory, first_call }: BenchmarkResult): Map<string, Growth> {
  const growths = new Map<string, Growth>();
  for (const [measure, timing] of Object.entries(timed)) growths.set(measure, timingGrowth(timing));
  for (const [measure, count] of Object.entries(counted)) growths.set(measure, countGrowth(count));
  if (memory) growths.set("peak_memory", exactGrowth(memory.baseline, memory.candidate));
  if (first_call) growths.set("first_call", exactGrowth(first_call.baseline, first_call.candidate));
  return growths;
}

export const FOLLOW_CPU = ["wall", "instructions", "cpu_with_gc"];

/** Some timings grow whenever CPU time does, though rarely by quite the same ratio. This allows for the difference. */
const FOLLOWING_MARGIN = 1.1;

/** The regressed measures, less those that only repeat what a regression of `cpu` says. */
export function independentRegressions({ regressed, timed }: BenchmarkResult): string[] {
  if (!timed.cpu || !regressed.includes("cpu")) return regressed;
  const explained = timingGrowth(timed.cpu).highest * FOLLOWING_MARGIN;
  return regressed.filter((measure) => {
    const timing = FOLLOW_CPU.includes(measure) ? timed[measure] : undefined;
    return !timing || timingGrowth(timing).lowest > explained;
  });
}

/**
 * The regressed measures, and the timings whose intervals lie wholly above their limits. Once a benchmark has failed,
 * those may be left unconfirmed, and accepting another measure must not let them through.
 */
export function measuresToAccept({ regressed, timed }: BenchmarkResult): string[] {
  const slower = Object.entries(timed).filter(([, { interval, limit }]) => interval && interval[0] > limit);
  return [...new Set([...regressed, ...slower.map(([measure]) => measure)])];
}

/** The measures that each need a `Duel-Accept` line of their own. */
export function measuresNeedingLines(benchmark: BenchmarkResult): string[] {
  return independentRegressions({ ...benchmark, regressed: measuresToAccept(benchmark) });
}
