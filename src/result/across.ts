import { Check } from "../stats/check.ts";
import { fixedInterval, riskOf } from "../stats/intervals.ts";
import { median } from "../stats/spread.ts";
import { verdictOf } from "../stats/verdict.ts";
import type { Across, BenchmarkResult, Result } from "./result.ts";

// The across-the-board check: a slowdown too small to fail any one benchmark, but present in nearly all of them.

/** The chance that a whole run, shards and all, fails when nothing is slower than its limit. */
export const RUN_RISK = 0.001;

/** The part of it that an across-the-board suspicion gets. */
export const ACROSS_RISK = RUN_RISK / 2;

const FEWEST_BENCHMARKS = 8;

/** By measure, the benchmarks' ratios in each fresh round. */
export type FreshRounds = Record<string, number[][]>;

/** Each timing's standing over all benchmarks, however few. `slower` is here only a suspicion. */
export function screenAcross(benchmarks: BenchmarkResult[], confidence: number): Record<string, Across> {
  const timings = benchmarks.flatMap(({ timed }) => Object.entries(timed).filter(([, { across }]) => across));
  return Object.fromEntries(
    [...new Set(timings.map(([name]) => name))].map((measure) => {
      const judged = timings.filter(([name]) => name === measure).map(([, timed]) => timed);
      const ratios = judged.map((timed) => timed.median);
      const limit = 1 + (median(judged.map((timed) => timed.limit)) - 1) / 4;
      const interval = fixedInterval(ratios, riskOf(confidence));
      const verdict = ratios.length < FEWEST_BENCHMARKS ? "unsettled" : verdictOf(interval, limit);
      return [
        measure,
        {
          median: median(ratios),
          interval,
          limit,
          notice: null,
          benchmarks: ratios.length,
          verdict,
          noticed: false,
          accepted: false,
        },
      ];
    }),
  );
}

export function suspectsAcross(screened: Record<string, Across>): string[] {
  return Object.keys(screened).filter((measure) => screened[measure]?.verdict === "slower");
}

/**
 * Puts each suspicion to fresh rounds. Benchmarks in a round share its luck, so a round is one observation: the median
 * over benchmarks. One that has no ratio in a round counts as unchanged.
 */
export function confirmAcross(
  screened: Record<string, Across>,
  fresh: FreshRounds,
  confidence: number,
): Record<string, Across> {
  const suspects = suspectsAcross(screened);
  const judged = Object.entries(screened).filter(([, { benchmarks }]) => benchmarks >= FEWEST_BENCHMARKS);
  return Object.fromEntries(
    judged.map(([measure, across]) => {
      if (!suspects.includes(measure)) return [measure, across];
      const check = new Check({ limit: across.limit, risk: riskOf(confidence), fewest: 0, patience: 0 });
      check.confirm(ACROSS_RISK / suspects.length);
      for (const ratios of fresh[measure] ?? []) {
        check.add({ ratio: median(Array.from({ length: across.benchmarks }, (_, index) => ratios[index] ?? 1)) });
      }
      const {
        verdict,
        interval,
        median: estimate,
      } = check.confirmation ?? { ...across, verdict: "unsettled" as const };
      return [measure, { ...across, verdict, interval, median: estimate }];
    }),
  );
}

/** The across-the-board verdicts of shards taken together. */
export function mergeAcross(results: Result[]): Result["across"] {
  const confidence = results[0]?.settings.confidence ?? 0.99;
  const screened = screenAcross(
    results.flatMap(({ benchmarks }) => benchmarks),
    confidence,
  );
  const fresh = Object.keys(screened).map((measure) => {
    const shards = results.map(({ shard }) => shard?.rounds[measure] ?? []);
    const length = Math.max(...shards.map((rounds) => rounds.length));
    return [measure, Array.from({ length }, (_, round) => shards.flatMap((rounds) => rounds[round] ?? []))];
  });
  return confirmAcross(screened, Object.fromEntries(fresh), confidence);
}
