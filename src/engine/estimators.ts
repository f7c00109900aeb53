import { bySide, SIDES, type Sides } from "../sides.ts";
import { mean, median, quantile } from "../stats/spread.ts";
import { ratioOf } from "../stats/verdict.ts";

// The ways in which one round's samples of a timing become one ratio. Each treats both sides alike, so none favours either.

/** A sample's total on each side, the two taken one after the other. */
export interface Turn extends Sides<number> {
  /** The CPU time of the same samples; NaN where there is none. */
  cpu: Sides<number>;
}

export interface Estimate {
  /** Candidate over baseline. */
  ratio: number;
  /** What one sample took. */
  values: Sides<number>;
  /** The standard error of the logarithm of `ratio`, against what endless samples of this pair would give. */
  error?: number;
}

/** `waited` says whether each side may have slept, or waited for a lock or an answer. */
export type Estimator = (turns: Turn[], waited: Sides<boolean>) => Estimate;

/** The quantile of a side's samples that lies below those in which another process had the core. */
const UNDISTURBED = 0.2;

/** How far the time on the clock may be from the CPU time, as a share of it. */
const NEARLY_ALL_CPU = 0.1;

/** The median deviation of the logarithm of a turn's ratio. A busy machine gives a few hundredths. */
const UNEVEN = 0.2;

/** The standard deviation of normal noise, in median deviations. */
const NORMAL_DEVIATIONS = 1.48;

/** Sets no sample aside, and so sees pauses and rare costs. */
export const totals: Estimator = (turns) => unpaired(turns, mean);

/**
 * For time on the clock, to which other programs only ever add. Where nearly all of it is CPU time, it is that sharper
 * ratio times the change in how far the clock runs ahead. If neither side ever waited, the clock runs ahead only by what
 * other programs took, so that is left out.
 */
export const undisturbed: Estimator = (turns, waited) => {
  const low = (values: number[]): number => quantile(values, UNDISTURBED);
  const estimate = unpaired(turns, low);
  const ahead = bySide((side) => {
    const measured = low(turns.map((turn) => turn[side] / turn.cpu[side]));
    return SIDES.some((either) => waited[either]) ? measured : Math.min(measured, 1);
  });
  if (!SIDES.every((side) => Math.abs(ahead[side] - 1) < NEARLY_ALL_CPU)) return estimate;
  const cpu = calm(
    turns.map((turn) => ({ ...turn, ...turn.cpu })),
    waited,
  );
  return { ...estimate, ratio: (cpu.ratio * ahead.candidate) / ahead.baseline };
};

/** Neighbours in time see the same machine, so their ratio is free of its drift. */
export const neighbours: Estimator = (turns) => paired(turns, median);

/**
 * The geometric mean of two estimates that err in different ways. One holds each sample against those of the other side
 * that are next to it in time, and so is free of drift. The other holds the quicker half of each side against each other,
 * rank by rank, since interrupts and page faults only ever add time. If the benchmark's own calls differ far more than
 * those disturbances do, every turn has something to tell and their mean is used.
 */
export const calm: Estimator = (turns) => {
  const scatter = medianDeviation(logRatios(turns));
  const error = turns.length < 2 ? undefined : (NORMAL_DEVIATIONS * scatter) / Math.sqrt(turns.length - 1);
  const { ratio, values } = paired(turns, mean);
  if (turns.length >= 4 && scatter > UNEVEN) return { ratio, values, error };
  const logs = [withNeighbours(turns), quickerByRank(turns)].map((some) => median(logRatios(some)));
  return { ratio: Math.exp(mean(logs)), values, error };
};

function unpaired(turns: Turn[], summary: (values: number[]) => number): Estimate {
  const values = bySide((side) => summary(turns.map((turn) => turn[side])));
  return { ratio: ratioOf(values.candidate, values.baseline), values };
}

function paired(turns: Turn[], average: (values: number[]) => number): Estimate {
  return {
    ratio: Math.exp(average(logRatios(turns))),
    values: bySide((side) => median(turns.map((turn) => turn[side]))),
  };
}

function logRatios(turns: Sides<number>[]): number[] {
  return turns.map(({ baseline, candidate }) => Math.log(ratioOf(candidate, baseline)));
}

function medianDeviation(values: number[]): number {
  const middle = median(values);
  return median(values.map((value) => Math.abs(value - middle)));
}

/** The turns, and each side's sample beside the other's of the turn before. Both ways are taken, so drift cancels. */
function withNeighbours(turns: Turn[]): Sides<number>[] {
  return turns.flatMap((turn, index) => {
    const before = turns[index - 1];
    return before ? [turn, { ...turn, baseline: before.baseline }, { ...turn, candidate: before.candidate }] : turn;
  });
}

function quickerByRank(turns: Turn[]): Sides<number>[] {
  const sorted = bySide((side) => turns.map((turn) => turn[side]).sort((one, other) => one - other));
  return Array.from({ length: Math.ceil(turns.length / 2) }, (_, rank) => bySide((side) => sorted[side][rank] ?? 0));
}
