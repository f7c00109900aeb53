import type { Interval } from "./intervals.ts";

export type Verdict = "slower" | "faster" | "same" | "unsettled";

/** What an interval for candidate/baseline says. Only a whole interval clears a limit. */
export function verdictOf(interval: Interval | null, limit: number): Verdict {
  if (interval === null) return "unsettled";
  const [low, high] = interval;
  if (low > limit) return "slower";
  if (high < 1 / limit) return "faster";
  return high <= limit ? "same" : "unsettled";
}

/** Stands in for an infinite ratio, which JSON cannot hold. */
const LARGEST_RATIO = 1e6;

/** Candidate over baseline, finite and positive even where one of them is zero. */
export function ratioOf(candidate: number, baseline: number): number {
  if (candidate <= 0 && baseline <= 0) return 1;
  if (baseline <= 0) return LARGEST_RATIO;
  return Math.min(Math.max(candidate / baseline, 1 / LARGEST_RATIO), LARGEST_RATIO);
}
