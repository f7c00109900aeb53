import type { Interval } from "./intervals.ts";
import { quantile, spreadOf } from "./spread.ts";
import { studentQuantile } from "./student.ts";

// An interval that assumes nothing needs eight observations, even if each reads 0.1%. Their sizes tell sooner, if one
// assumes roughly normal noise. That is enough to clear a ratio or to suspect it, but never to fail it.

/** The other series count for at most this many observations of a series' own. */
const MOST_BORROWED = 4;
/** So many of the latest series are remembered, which also follows a machine whose noise changes. */
const REMEMBERED = 32;
/** Most variances of a few observations come out too low, so the one to borrow is above their median. */
const CAUTIOUS = 0.75;

/** Three observations clear a ratio only if another series has shown the noise too. */
const FEWEST_DEGREES = 3;

/** The chance that a ratio at `noticeable` is cleared, and so is never noticed. */
const NOTICE_RISK = 0.025;

/** How many observations ahead a forecast looks. */
const HORIZON = 16;

/** How much the rounds of like series vary, such as the CPU times of a run's benchmarks. */
export class Noise {
  private readonly variances = new Map<object, number>();

  /** Notes one series' variance, and returns those of the others. */
  exchange(series: object, variance: number): number[] {
    this.variances.delete(series);
    const others = [...this.variances.values()];
    const [oldest] = this.variances.keys();
    if (oldest && others.length >= REMEMBERED) this.variances.delete(oldest);
    this.variances.set(series, variance);
    return others;
  }
}

export interface ShortcutRule {
  /** No shortcut rests on fewer observations. */
  fewest(): number;
  /** Whether it may end a fresh series too. Only for a check that cannot fail a run. */
  confirms?: boolean;
  /** Without it, the shortcut only ever suspects. `noticeable` is a ratio below the limit to rule out too. */
  clearing?: { noise: Noise; noticeable(): number };
}

export interface Shortcut {
  verdict: "slower" | "same" | "unsettled";
  interval: Interval;
  /** The observations that would settle it in all, if those to come are like these. */
  forecast: number;
}

/**
 * What the sizes of `ratios` say. The variance is a blend of their own and that of like series (the moderated t of
 * Smyth, 2004), so a few observations that agree by chance clear nothing on a machine where others scatter.
 * @param series Tells this series from the others.
 * @param slowerRisk The risk of a wrong `slower`, where `risk` is that of the interval.
 */
export function shortcutFor(
  series: object,
  ratios: readonly number[],
  { fewest, clearing, limit, risk }: ShortcutRule & { limit: number; risk: number },
  slowerRisk: number,
): Shortcut {
  const count = ratios.length;
  if (count < 2) return { verdict: "unsettled", interval: [0, Number.POSITIVE_INFINITY], forecast: fewest() };
  const { mean, median, stddev } = spreadOf(ratios.map(Math.log));
  const others = clearing?.noise.exchange(series, stddev ** 2) ?? [];
  const borrowed = Math.min(others.length, MOST_BORROWED);
  const squares = (count - 1) * stddev ** 2 + (borrowed && borrowed * quantile(others, CAUTIOUS));
  const variance = squares / (count - 1 + borrowed);
  const margin = (n: number, risk: number): number => studentQuantile(n - 1 + borrowed, risk) * Math.sqrt(variance / n);
  const intervalAt = (n: number): Interval => [
    Math.exp(Math.min(median, mean - margin(n, risk))),
    Math.exp(Math.max(median, mean + margin(n, risk))),
  ];
  const verdictAt = (n: number): Shortcut["verdict"] => {
    if (Math.exp(Math.min(median, mean - margin(n, slowerRisk))) > limit) return "slower";
    if (!clearing || n - 1 + borrowed < FEWEST_DEGREES) return "unsettled";
    // What reads far faster is not cleared: a baseline's slow spells may be all that the rounds have shown.
    if (intervalAt(n)[1] > limit || Math.exp(median) < 1 / limit) return "unsettled";
    return Math.exp(mean + margin(n, NOTICE_RISK)) <= clearing.noticeable() ? "same" : "unsettled";
  };
  const first = Math.max(count, fewest());
  const ahead = Array.from({ length: HORIZON }, (_, more) => first + more);
  const forecast = ahead.find((n) => verdictAt(n) !== "unsettled") ?? Number.POSITIVE_INFINITY;
  return { verdict: forecast === count ? verdictAt(count) : "unsettled", interval: intervalAt(count), forecast };
}
