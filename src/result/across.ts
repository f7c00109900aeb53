import { Check, type Series } from "../stats/check.ts";
import { fixedInterval, riskOf } from "../stats/intervals.ts";
import { median } from "../stats/spread.ts";
import { type Verdict, verdictOf } from "../stats/verdict.ts";
import type { Across, BenchmarkResult, Result } from "./result.ts";

// The across-the-board check: a slowdown too small to fail any one benchmark, but present in nearly all of them.

/** The chance that a whole run, shards and all, fails when nothing is slower than its limit. */
export const RUN_RISK = 0.001;

/** The part of that chance which is allowed to the across-the-board check. */
export const ACROSS_RISK = RUN_RISK / 2;

const FEWEST_BENCHMARKS = 8;

/** For each measure, the benchmarks' ratios in each of the fresh rounds that confirm a slowdown. */
export type FreshRounds = Record<string, number[][]>;

/**
 * Summarizes each timing over all benchmarks, however few there are. `slower` and `noticed` are not yet confirmed here.
 */
export function screenAcross(benchmarks: BenchmarkResult[], confidence: number): Record<string, Across> {
  const timings = benchmarks.flatMap(({ timed }) => Object.entries(timed).filter(([, { across }]) => across));
  return Object.fromEntries(
    [...new Set(timings.map(([name]) => name))].map((measure) => {
      const judged = timings.filter(([name]) => name === measure).map(([, timed]) => timed);
      const ratios = judged.map((timed) => timed.median);
      const limit = median(judged.map((timed) => timed.across_limit ?? quarterOf(timed.limit)));
      const notices = judged.flatMap((timed) => timed.notice ?? []);
      const notice = notices.length > 0 ? Math.min(quarterOf(median(notices)), limit) : null;
      const interval = fixedInterval(ratios, riskOf(confidence));
      const against = (bar: number): Verdict =>
        ratios.length < FEWEST_BENCHMARKS ? "unsettled" : verdictOf(interval, bar);
      const verdicts = { verdict: against(limit), noticed: against(notice ?? limit) === "slower" };
      return [
        measure,
        {
          median: median(ratios),
          interval,
          limit,
          notice,
          benchmarks: ratios.length,
          ...verdicts,
          accepted: false,
        },
      ];
    }),
  );
}

/** The bar for all benchmarks together that goes with a bar for each. */
export function quarterOf(ratio: number): number {
  return Number((1 + (ratio - 1) / 4).toFixed(9));
}

/** Whether more fresh rounds could still change the verdict on a suspected slowdown. */
export function isUndecided({ verdict, noticed, median, notice }: Across): boolean {
  return verdict === "unsettled" || (verdict === "same" && !noticed && notice !== null && median > notice);
}

export function suspectsAcross(screened: Record<string, Across>): string[] {
  return Object.keys(screened).filter((measure) => screened[measure]?.noticed);
}

/**
 * Tests each suspected slowdown against fresh rounds. The benchmarks in a round meet the same noise, so each round
 * gives one observation, which is their median. A benchmark that has no ratio in a round counts as unchanged.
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
      const rounds = (fresh[measure] ?? []).map((ratios) =>
        median(Array.from({ length: across.benchmarks }, (_, index) => ratios[index] ?? 1)),
      );
      const confirmed = (limit: number, risk: number): Series<unknown> | undefined => {
        const check = new Check({ limit, risk: riskOf(confidence), fewest: 0, patience: 0 });
        check.confirm(risk);
        for (const ratio of rounds) check.add({ ratio });
        return check.confirmation;
      };
      const {
        verdict = "unsettled",
        interval = null,
        median: estimate = across.median,
      } = confirmed(across.limit, ACROSS_RISK / suspects.length) ?? {};
      const noticed =
        verdict !== "slower" &&
        across.notice !== null &&
        confirmed(across.notice, riskOf(confidence))?.verdict === "slower";
      return [measure, { ...across, verdict, noticed, interval, median: estimate }];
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
