import { bySide, SIDES, type Sides } from "../sides.ts";
import { mean, median, quantile } from "../stats/spread.ts";
import { ratioOf } from "../stats/verdict.ts";
import type { Count, Measure, Timing } from "./measures.ts";
import type { Sample } from "./pair.ts";

/** What one round showed of one measure. Samples of a pair share its luck, so they make only this one observation. */
export interface Observation {
  /** Candidate over baseline. For a count: over the most that the candidate may have, so its limit is 1. */
  ratio: number;
  /** For `n` iterations, in the measure's own unit. */
  values: Sides<number>;
  n: number;
  details: Sides<string | null>;
  /** For a timing, roughly how far the logarithm of `ratio` is from what endless samples of this pair would give. */
  blur?: number;
}

/** Both sides' samples of `n` iterations, in the order taken, so that equal indices are neighbours in time. */
export interface Sampled {
  n: number;
  samples: Sides<Sample[]>;
  /** Whether the candidate may have slept, or waited for a lock or an answer. */
  waited?: boolean;
}

export function sampledAfter(warming: number, { samples, waited }: Omit<Sampled, "n">, n: number): Sampled {
  return { n, samples: bySide((side) => samples[side].slice(warming)), waited };
}

export function callsOf({ n, samples }: Sampled): number {
  return n * samples.candidate.length;
}

/** `typical` sets aside disturbed samples, and rare costs with them. `total` keeps everything. */
export type Basis = "typical" | "total";

/** Wall time is judged here, below the samples in which another process had the core. */
const UNDISTURBED = 0.2;

/** The median deviation of the logarithm of a turn's ratio. A busy machine gives a few hundredths. */
const UNEVEN = 0.2;

/** Undefined if the measure could not be read, or is too small to judge. */
export function observe(measure: Measure, basis: Basis, sampled: Sampled): Observation | undefined {
  const turns = readable(measure.name, sampled.samples);
  if (turns.length === 0) return undefined;
  const { n } = sampled;
  const observed = measure.kind === "counted" ? observeCount(measure, n, turns) : observeTiming(measure, basis, turns);
  return observed && { ...observed, n };
}

type Turn = Sides<{ total: number; sample: Sample }>;

function readable(name: string, samples: Sides<Sample[]>): Turn[] {
  const key = name === "cpu_with_gc" ? "cpu" : name;
  return samples.baseline.flatMap((before, index) => {
    const after = samples.candidate[index];
    const [baseline, candidate] = [before.totals[key], after?.totals[key]];
    if (!after || baseline == null || candidate == null) return [];
    return [{ baseline: { total: baseline, sample: before }, candidate: { total: candidate, sample: after } }];
  });
}

function observeTiming(measure: Timing, basis: Basis, all: Turn[]): Omit<Observation, "n"> | undefined {
  const uneven = basis === "typical" && measure.name === "cpu" && isUneven(all);
  const turns = basis === "typical" && measure.name === "cpu" && !uneven ? calmerHalf(all) : all;
  const totals = bySide((side) => turns.map((turn) => turn[side].total));
  const values = bySide((side) => {
    if (basis === "total") return mean(totals[side]);
    return measure.name === "wall" ? quantile(totals[side], UNDISTURBED) : median(totals[side]);
  });
  if (SIDES.every((side) => values[side] < floorOf(measure, turns, side))) return undefined;
  const paired = basis === "typical" && measure.name !== "wall";
  return {
    ratio: paired ? pairedRatio(turns, uneven ? mean : median) : ratioOf(values.candidate, values.baseline),
    blur: paired ? blurOf(all) : undefined,
    values,
    details: bySide((side) => all.at(-1)?.[side].sample.details?.[measure.name] ?? null),
  };
}

/** Whether the benchmark's own calls differ far more than disturbances do. Every sample then has something to tell. */
function isUneven(turns: Turn[]): boolean {
  const logs = logRatios(turns);
  const middle = median(logs);
  return turns.length >= 4 && median(logs.map((log) => Math.abs(log - middle))) > UNEVEN;
}

/** Interrupts and page faults only ever add time. The choice treats both sides alike, so it favours neither. */
function calmerHalf(turns: Turn[]): Turn[] {
  const cost = ({ baseline, candidate }: Turn): number => baseline.total * candidate.total;
  return turns.toSorted((a, b) => cost(a) - cost(b)).slice(0, Math.ceil(turns.length / 2));
}

/** Neighbours in time see the same machine, so their ratio is free of its drift. */
function pairedRatio(turns: Turn[], average = median): number {
  return Math.exp(average(logRatios(turns)));
}

function logRatios(turns: Turn[]): number[] {
  return turns.map(({ baseline, candidate }) => Math.log(ratioOf(candidate.total, baseline.total)));
}

/** Half the gap between what the first and the second half of the turns say. */
function blurOf(turns: Turn[]): number | undefined {
  if (turns.length < 2) return undefined;
  const half = (from: number, to?: number): number => Math.log(pairedRatio(calmerHalf(turns.slice(from, to))));
  const middle = turns.length >> 1;
  return Math.abs(half(0, middle) - half(middle)) / 2;
}

function floorOf(measure: Timing, turns: Turn[], side: keyof Turn): number {
  if (measure.cpuFloor === 0) return measure.floor;
  const cpu = median(turns.map((turn) => turn[side].sample.totals.cpu ?? 0));
  return Math.max(measure.floor, (measure.cpuFloor * cpu) / (measure.lengthNs || measure.scale));
}

function observeCount(measure: Count, n: number, turns: Turn[]): Omit<Observation, "n"> {
  const values = bySide((side) => mean(turns.map((turn) => turn[side].total)));
  const details = bySide((side) => {
    const distance = (turn: Turn): number => Math.abs(turn[side].total - values[side]);
    const nearest = turns.reduce((best, turn) => (distance(turn) <= distance(best) ? turn : best));
    return nearest[side].sample.details?.[measure.name] ?? null;
  });
  return { ratio: ratioToAllowed(measure, measure.limit, { values, n }), values, details };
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
