import { bySide, SIDES, type Side, type Sides } from "../sides.ts";
import { mean, median, spreadOf } from "../stats/spread.ts";
import type { Estimate, Estimator, Turn } from "./estimators.ts";
import { worstStatement } from "./lost-index.ts";
import type { Count, Measure, Timing } from "./measures.ts";
import type { Sample } from "./runner.ts";

/**
 * What one round showed of one measure. Samples of a pair share its luck, so they make only this one observation.
 * A count's ratio is to the most that the candidate may have, so its limit is 1.
 */
export interface Observation extends Estimate {
  /** The iterations that `values` are for. */
  n: number;
  details: Sides<string | null>;
  /** For a count: how far its variation from sample to sample could set the two sides' values apart. */
  chance?: number;
}

/** Both sides' samples of `n` iterations, in the order taken, so that equal indices are neighbours in time. */
export interface Sampled {
  n: number;
  samples: Sides<Sample[]>;
  /** Whether each side may have slept, or waited for a lock or an answer. */
  waited: Sides<boolean>;
  /** Further samples, which stand in for these where a count is `bounded`. */
  recount?: Sampled;
}

/** The samples after the first `warming` of each side. */
export function sampledAfter(warming: number, { samples, waited }: Omit<Sampled, "n">, n: number): Sampled {
  return { n, samples: bySide((side) => samples[side].slice(warming)), waited };
}

/** The samples of `first`, followed by those of `then`. */
export function joined(first: Sampled, then: Omit<Sampled, "n">): Sampled {
  const samples = bySide((side) => [...first.samples[side], ...then.samples[side]]);
  return { n: first.n, samples, waited: bySide((side) => first.waited[side] || then.waited[side]) };
}

/** The samples from `from` up to `to`. */
export function partOf({ n, samples, waited }: Sampled, from: number, to: number): Sampled {
  return { n, samples: bySide((side) => samples[side].slice(from, to)), waited };
}

export function callsOf({ n, samples }: Sampled): number {
  return n * samples.candidate.length;
}

/**
 * Undefined if the measure could not be read, or is too small to judge.
 * @param estimator For a timing, in place of its own.
 */
export function observe(measure: Measure, sampled: Sampled, estimator?: Estimator): Observation | undefined {
  const { samples, n, waited } = (measure.kind === "counted" && measure.bounded && sampled.recount) || sampled;
  const readings = readable(measure.total, samples);
  if (readings.length === 0) return undefined;
  return measure.kind === "counted"
    ? observeCount(measure, n, readings)
    : observeTiming(measure, n, readings, (estimator ?? measure.estimator)(readings, waited));
}

/** A turn, with the samples that it came from. */
type SampledTurn = Turn & { samples: Sides<Sample> };

function readable(total: string, samples: Sides<Sample[]>): SampledTurn[] {
  return samples.baseline.flatMap((before, index) => {
    const after = samples.candidate[index];
    const [baseline, candidate] = [before.totals[total], after?.totals[total]];
    if (!after || baseline == null || candidate == null) return [];
    const own = { baseline: before, candidate: after };
    return [{ baseline, candidate, cpu: bySide((side) => own[side].totals.cpu ?? Number.NaN), samples: own }];
  });
}

function observeTiming(
  measure: Timing,
  n: number,
  readings: SampledTurn[],
  estimate: Estimate,
): Observation | undefined {
  if (SIDES.every((side) => estimate.values[side] < floorOf(measure, readings, side))) return undefined;
  const details = bySide((side) => readings.at(-1)?.samples[side].details?.[measure.name] ?? null);
  return { ...estimate, n, details };
}

function floorOf(measure: Timing, readings: SampledTurn[], side: Side): number {
  if (measure.cpuFloor === 0) return measure.floor;
  const cpu = median(readings.map(({ samples }) => samples[side].totals.cpu ?? 0));
  return Math.max(measure.floor, (measure.cpuFloor * cpu) / (measure.lengthNs || measure.scale));
}

function observeCount(measure: Count, n: number, readings: SampledTurn[]): Observation {
  const values = bySide((side) => mean(readings.map((reading) => reading[side])));
  const details = bySide((side) => {
    const distance = (reading: SampledTurn): number => Math.abs(reading[side] - values[side]);
    const nearest = readings.reduce((best, reading) => (distance(reading) <= distance(best) ? reading : best));
    return nearest.samples[side].details?.[measure.total] ?? null;
  });
  return {
    ratio: Math.max(
      ratioToAllowed(measure, measure.limit, { values, n }),
      worstStatement(measure, { values, n, details }),
    ),
    values,
    n,
    details,
    chance: chanceOf(readings),
  };
}

/**
 * Two standard errors. Variation that both sides share, as with inputs in rotation, is no noise. Nor is variation on the
 * candidate alone, which is the change's doing.
 */
function chanceOf(readings: Turn[]): number {
  const apart = spreadOf(readings.map(({ baseline, candidate }) => candidate - baseline)).stddev;
  const own = Math.SQRT2 * spreadOf(readings.map(({ baseline }) => baseline)).stddev;
  return (2 * Math.min(apart, own)) / Math.sqrt(readings.length);
}

/** The candidate's count over the most that it may have, within its tolerance or the ratio `limit`. */
export function ratioToAllowed(
  { tolerance, allowance }: Count,
  limit: number | null,
  { values, n }: Pick<Observation, "values" | "n">,
): number {
  const allowed = Math.max(values.baseline + tolerance * n + allowance, values.baseline * (limit ?? 1));
  // Counts may be zero or, for a total that can fall, below it. Shifting both sides keeps the ratio's side of 1.
  const shift = 1 - Math.min(0, allowed, values.candidate);
  return (values.candidate + shift) / (allowed + shift);
}
