import { sum } from "../stats/spread.ts";
import type { Account } from "./account.ts";
import type { ScopedLine } from "./change.ts";
import type { Charges, Suspect } from "./charges.ts";
import type { Regression } from "./regression.ts";
import { clearestGrowth, timeGrowth } from "./time.ts";

/** What grew in a suspect beyond doubt, per iteration. Zero where the evidence is weak. */
export interface CostGrowth {
  time: number;
  objects: number;
  bytes: number;
  steps: number;
}

export interface RankedSuspect {
  suspect: Suspect;
  growth: CostGrowth;
  /** The line to show. */
  place: ScopedLine;
  /** The line where most of the growth arose, if one has most of it. */
  origin: ScopedLine | undefined;
  /** Whether most of the growth is under changed lines. */
  underChange: boolean;
  /** About the share of the regression that it explains, summed over the kinds of evidence. */
  score: number;
}

/**
 * To be named, a method must explain a share of the regression, and its time must have grown by some standard errors. A
 * run has a few changed methods and hundreds of others. For either kind, these values keep the chance that noise
 * singles one out near 1%.
 */
const BAR = { changed: { share: 0.15, errors: 3, weight: 1 }, same: { share: 0.25, errors: 4, weight: 0.4 } };
/** A count of executed steps is weak evidence, as one step may take a nanosecond or a second. */
const STEPS_WEIGHT = 0.5;
const MOST_FINDINGS = 3;

/** The suspects that explain a fair part of the regression and are `credible`, the likeliest first. */
export function rank(
  charges: Charges,
  regression: Regression,
  credible: (found: RankedSuspect) => boolean = () => true,
): RankedSuspect[] {
  const targets = targetsOf(charges, regression);
  const findings = charges.suspects
    .flatMap((suspect) => examine(suspect, charges.whole, regression, targets) ?? [])
    .filter(credible)
    .sort((a, b) => b.score - a.score);
  const best = findings[0]?.score ?? 0;
  return findings.filter((finding) => finding.score >= best / 4).slice(0, MOST_FINDINGS);
}

/**
 * For each kind of cost, the growth that would explain the whole regression. It is infinite if that kind cannot explain
 * it.
 */
function targetsOf({ whole, suspects }: Charges, { time, objects, allocations, bytes, other }: Regression): CostGrowth {
  const target = (wanted: boolean, amount: number): number => (wanted && amount > 0 ? amount : Infinity);
  const addedSteps = sum(suspects.map((suspect) => Math.max(0, suspect.all.growth("steps"))));
  const slowdown = time ? time.candidate / time.baseline - 1 : 0;
  return {
    time: target(true, time ? time.candidate - time.baseline : 0),
    objects: objects
      ? target(allocations, objects.candidate - objects.baseline)
      : target(true, whole.growth("objects")),
    bytes: target(bytes !== null, Math.max(bytes ?? 0, whole.growth("bytes"))),
    steps: other ? target(true, addedSteps) : target(true, whole.total("steps").baseline * slowdown),
  };
}

function examine(
  suspect: Suspect,
  whole: Account,
  regression: Regression,
  targets: CostGrowth,
): RankedSuspect | undefined {
  const bar = suspect.scope.state === "same" ? BAR.same : BAR.changed;
  const time = clearestGrowth(suspect, whole, regression.time);
  const seen = { ...countsOf(suspect.all), time: time.growth };
  const fair = (kind: keyof CostGrowth): number => (seen[kind] >= bar.share * targets[kind] ? seen[kind] : 0);
  const timeAgrees = time.error === Infinity || time.growth > Math.max(time.error, bar.share * targets.time);
  const growth = {
    time: time.growth > bar.errors * time.error ? Math.min(fair("time"), targets.time) : 0,
    objects: fair("objects"),
    bytes: fair("bytes"),
    steps: regression.other || timeAgrees ? fair("steps") : 0,
  };
  const score = bar.weight * sum(shares(growth, growth, targets).map((share) => Math.min(1, share)));
  if (score === 0) return undefined;

  const weigh = (account: Account): number => {
    // The error is subtracted, so that noise in an expensive line does not outweigh a real cost in a cheap one.
    const { growth: more, error } = timeGrowth([account], whole, regression.time);
    return sum(shares({ ...countsOf(account), time: more - 2 * error }, growth, targets));
  };
  const heaviest = (accounts: Map<ScopedLine, Account>): [ScopedLine, number][] =>
    [...accounts].map(([place, account]): [ScopedLine, number] => [place, weigh(account)]).sort((a, b) => b[1] - a[1]);
  const total = sum(shares(growth, growth, targets));
  const lines = heaviest(suspect.lines);
  const place = lineToShow(lines, total);
  const gained = (some: typeof lines): number => sum(some.map(([, weight]) => Math.max(0, weight)));
  const underChange = gained(lines.filter(([line]) => line.change)) > gained(lines) / 2;
  const origin = heaviest(suspect.origins).find(([, weight]) => weight > total / 2)?.[0];
  return place && { suspect, growth, place, origin, underChange, score };
}

/** `amounts` as shares of the regression, in those kinds that are `proven`. */
function shares(amounts: CostGrowth, proven: CostGrowth, targets: CostGrowth): number[] {
  return (["time", "objects", "bytes", "steps"] as const)
    .filter((kind) => proven[kind] > 0)
    .map((kind) => (amounts[kind] / targets[kind]) * (kind === "steps" ? STEPS_WEIGHT : 1));
}

function countsOf(account: Account): Omit<CostGrowth, "time"> {
  return { objects: account.growth("objects"), bytes: account.growth("bytes"), steps: account.growth("steps") };
}

/**
 * Picks a changed line that grew by a fair part of `total`, or else the nearest changed line above the one that grew
 * most.
 */
function lineToShow(lines: [ScopedLine, number][], total: number): ScopedLine | undefined {
  const grown = lines.find(([place, weight]) => place.change && weight >= total / 8)?.[0];
  const heaviest = lines[0]?.[0];
  if (grown || !heaviest) return grown;
  const changed = heaviest.scope.places.filter((place) => place.change);
  return changed.findLast((place) => place.number <= heaviest.number) ?? changed[0] ?? heaviest;
}
