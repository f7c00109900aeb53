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
  /** Roughly how far the logarithm of `ratio` is from what endless samples of this pair would give. */
  error?: number;
}

export type Estimator = (turns: Turn[]) => Estimate;

/** The quantile of a side's samples that lies below those in which another process had the core. */
const UNDISTURBED = 0.2;

/** How far the time on the clock may be from the CPU time, as a share of it. */
const NEARLY_ALL_CPU = 0.1;

/** The median deviation of the logarithm of a turn's ratio. A busy machine gives a few hundredths. */
const UNEVEN = 0.2;

/** Sets no sample aside, and so sees pauses and rare costs. */
export const totals: Estimator = (turns) => unpaired(turns, mean);

/**
 * For time on the clock, to which other programs only ever add. Where nearly all of it is CPU time, it is that sharper
 * ratio times the change in how far the clock runs ahead.
 */
export const undisturbed: Estimator = (turns) => {
  const low = (values: number[]): number => quantile(values, UNDISTURBED);
  const estimate = unpaired(turns, low);
  const ahead = bySide((side) => low(turns.map((turn) => turn[side] / turn.cpu[side])));
  if (!SIDES.every((side) => Math.abs(ahead[side] - 1) < NEARLY_ALL_CPU)) return estimate;
  const cpu = calmNeighbours(turns.map((turn) => ({ ...turn, ...turn.cpu })));
  return { ...estimate, ratio: (cpu.ratio * ahead.candidate) / ahead.baseline };
};

/** Neighbours in time see the same machine, so their ratio is free of its drift. */
export const neighbours: Estimator = (turns) => paired(turns, median);

/**
 * As `neighbours`, over the calmer half of the turns, since interrupts and page faults only ever add time. If the
 * benchmark's own calls differ far more than those disturbances do, every turn has something to tell and all are used.
 */
export const calmNeighbours: Estimator = (turns) => ({
  ...(isUneven(turns) ? paired(turns, mean) : paired(calmerHalf(turns), median)),
  error: errorOf(turns),
});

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

function logRatios(turns: Turn[]): number[] {
  return turns.map(({ baseline, candidate }) => Math.log(ratioOf(candidate, baseline)));
}

function isUneven(turns: Turn[]): boolean {
  const logs = logRatios(turns);
  const middle = median(logs);
  return turns.length >= 4 && median(logs.map((log) => Math.abs(log - middle))) > UNEVEN;
}

function calmerHalf(turns: Turn[]): Turn[] {
  const cost = ({ baseline, candidate }: Turn): number => baseline * candidate;
  return turns.toSorted((a, b) => cost(a) - cost(b)).slice(0, Math.ceil(turns.length / 2));
}

/** Half the gap between what the first and the second half of the turns say. */
function errorOf(turns: Turn[]): number | undefined {
  if (turns.length < 2) return undefined;
  const half = (from: number, to?: number): number => median(logRatios(calmerHalf(turns.slice(from, to))));
  const middle = turns.length >> 1;
  return Math.abs(half(0, middle) - half(middle)) / 2;
}
