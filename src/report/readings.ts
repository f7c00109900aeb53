import { allowedGrowth, countGrowth, exactGrowth, toleratedGrowth } from "../result/growth.ts";
import type { Across, BenchmarkResult, Counted, Timed } from "../result/result.ts";
import { bySide, SIDES, type Sides } from "../sides.ts";
import { amount, bytes, change, duration, figure, percent, rounded, withoutDrift } from "../text/units.ts";

/** One measure of one benchmark, in words that every report shares. `measure` and `values` may hold users' text. */
export interface Reading {
  measure: string;
  state: "regressed" | "noticed" | "improved" | "unsettled" | "same";
  /** The values for one iteration, with their unit. */
  values: Sides<string>;
  /** `+8.0%`, or `+2` for a count. */
  change: string;
  /** The candidate's value divided by the baseline's. */
  ratio: number;
  /**
   * The growth that is allowed, written as `change` is. It is empty if there is no limit, or if no single figure gives
   * it.
   */
  limit: string;
  timed: Timed | null;
  /** Whether a side's rounds vary by more than HIGH_VARIANCE. */
  noisy: boolean;
}

export const HIGH_VARIANCE = 0.05;

/** A decrease is not confirmed as an increase is, so only a clear one is called an improvement. */
const CLEAR_FALL = { count: 0.98, memory: 0.9, memoryBytes: 2 ** 20 };

/** A count that changes by less than this in an iteration is easier to read as one in so many calls. */
const RARE = 0.1;

export function readingsOf({ timed, counted, memory, first_call, regressed, noticed }: BenchmarkResult): Reading[] {
  const states = new Map<string, Reading["state"]>([
    ...noticed.map((measure) => [measure, "noticed"] as const),
    ...regressed.map((measure) => [measure, "regressed"] as const),
  ]);
  const readings = [
    ...Object.entries(timed).map(([measure, timing]) => timedReading(measure, timing)),
    ...Object.entries(counted).map(([measure, count]) => countedReading(measure, count, states.has(measure))),
    ...(memory ? [memoryReading(memory)] : []),
    ...(first_call ? [firstCallReading(first_call)] : []),
  ];
  return readings.map((reading) => ({ ...reading, state: states.get(reading.measure) ?? reading.state }));
}

/** `+6.0% to +10.0%`, or nothing where there were too few rounds. */
export function intervalText({ interval }: Pick<Across, "interval">): string {
  return interval ? `${change(interval[0])} to ${change(interval[1])}` : "";
}

export function limitText({ limit }: Pick<Across, "limit">): string {
  return `+${percent(limit - 1)}`;
}

/** If a measure looks `slower` but is not among the benchmark's regressions, further rounds did not confirm it. */
const STATES = { slower: "unsettled", unsettled: "unsettled", faster: "improved", same: "same" } as const;

function timedReading(measure: string, timed: Timed): Reading {
  const { unit, statistics } = timed;
  return {
    measure,
    state: STATES[timed.verdict],
    values: bySide((side) => (unit === "ns" ? duration(timed[side]) : withUnit(figure(timed[side]), unit))),
    change: change(timed.median),
    ratio: timed.median,
    limit: limitText(timed),
    timed,
    noisy: SIDES.some((side) => (statistics?.[side].cov ?? 0) > HIGH_VARIANCE),
  };
}

/** @param grew Whether it regressed or was noticed. */
function countedReading(measure: string, count: Counted, grew: boolean): Reading {
  const { ratio } = countGrowth(count);
  const improved = count.baseline - count.candidate > toleratedGrowth(count) && ratio <= CLEAR_FALL.count;
  const exact = bySide((side) => withoutDrift(count[side] / count.n));
  // Rounding must not hide a fraction that decided the outcome.
  const keepsFraction = grew && Math.abs(exact.candidate - exact.baseline) < 1;
  const shown = bySide((side) => (keepsFraction && exact[side] >= 1 ? exact[side] : rounded(exact[side])));
  const value = (each: number): string =>
    withUnit(amount(each), each === 1 ? count.unit : (count.plural ?? count.unit));
  const growth = exact.candidate - exact.baseline;
  return {
    measure,
    state: improved ? "improved" : "same",
    values: bySide((side) => value(shown[side])),
    change: countChange(Math.abs(growth) < RARE ? growth : shown.candidate - shown.baseline),
    ratio,
    limit: countLimit(count),
    timed: null,
    noisy: false,
  };
}

/** `+2`, or `−1 in 64 calls`. */
function countChange(growth: number): string {
  if (growth === 0) return "0";
  const size = Math.abs(growth);
  return (growth < 0 ? "−" : "+") + (size < RARE ? `1 in ${amount(Math.round(1 / size))} calls` : amount(size));
}

/** `+0.5`, or `+10% (+2)` where the limit allows more than the tolerance does. */
function countLimit(count: Counted): string {
  if (!count.fails) return "";
  const allowed = allowedGrowth(count);
  const extra = `+${amount(rounded(allowed / count.n))}`;
  return count.limit !== null && allowed > toleratedGrowth(count)
    ? `${limitText({ limit: count.limit })} (${extra})`
    : extra;
}

function memoryReading(memory: Sides<number>): Reading {
  const reading = totalReading("peak_memory", memory, bytes);
  const improved = reading.ratio < CLEAR_FALL.memory && memory.baseline - memory.candidate > CLEAR_FALL.memoryBytes;
  return improved ? { ...reading, state: "improved" } : reading;
}

function firstCallReading(nanoseconds: Sides<number>): Reading {
  return { ...totalReading("first call", nanoseconds, duration), state: "noticed" };
}

/** The reading of a measure that has one figure for each side. */
function totalReading(measure: string, totals: Sides<number>, show: (total: number) => string): Reading {
  const { ratio } = exactGrowth(totals.baseline, totals.candidate);
  return {
    measure,
    state: "same",
    values: bySide((side) => show(totals[side])),
    change: Number.isFinite(ratio) ? change(ratio) : `+${show(totals.candidate - totals.baseline)}`,
    ratio,
    limit: "",
    timed: null,
    noisy: false,
  };
}

/** `20 → 21 objects`, or one figure if the sides are alike. */
export function valuesText({ values: { baseline, candidate } }: Pick<Reading, "values">): string {
  if (baseline === candidate) return candidate;
  const unit = candidate.replace(/^\S+/, "");
  return `${unit && baseline.endsWith(unit) ? baseline.slice(0, -unit.length) : baseline} → ${candidate}`;
}

function withUnit(value: string, unit: string | null): string {
  return unit ? `${value} ${unit}` : value;
}
