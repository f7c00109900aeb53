import { bySide, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import type { Account } from "./account.ts";
import type { ScopedLine } from "./change.ts";
import type { Suspect } from "./charges.ts";

/** Nanoseconds more per iteration, and their standard error. */
export interface TimeEstimate {
  growth: number;
  error: number;
}

/** Two processes spend their time a little differently, however long they are sampled. */
const PROCESS_ERROR = 0.04;

/**
 * Estimates how much some parts of the `whole` profile grew. The profile gives only shares, which are scaled to the
 * `measured` totals, so it does not matter if a worker ran slowly while it was profiled. The error is that of a ratio
 * of weighted counts on each side.
 */
export function timeGrowth(parts: Account[], whole: Account, measured: Sides<number> | null): TimeEstimate {
  if (!measured || whole.total("time").candidate === 0) return { growth: 0, error: Infinity };
  const { baseline, candidate } = bySide((side) => {
    // Where a slowdown is huge, the baseline may be over too soon to be sampled. Any share of it is then possible.
    if (whole.total("time")[side] === 0) return { time: 0, error: measured[side] };
    const share = sum(parts.map((part) => part.total("time")[side]));
    const inside = sum(parts.map((part) => part.total("squares")[side]));
    const outside = Math.max(0, whole.total("squares")[side] - inside);
    const sampling = Math.sqrt((1 - share) ** 2 * inside + share ** 2 * outside);
    const error = Math.hypot(sampling, PROCESS_ERROR * share * (1 - share));
    return { time: share * measured[side], error: error * measured[side] };
  });
  return { growth: candidate.time - baseline.time, error: Math.hypot(baseline.error, candidate.error) };
}

/**
 * Finds the clearest evidence that a suspect takes longer. A small cost is lost in the noise of a large method, but may
 * stand out on the changed lines alone. Those are used unless the method's total suggests that work only moved to them.
 */
export function clearestGrowth(suspect: Suspect, whole: Account, measured: Sides<number> | null): TimeEstimate {
  const method = timeGrowth([suspect.all], whole, measured);
  const most = Math.min(method.growth + 2 * method.error, measured ? 2 * (measured.candidate - measured.baseline) : 0);
  const clarity = ({ growth, error }: TimeEstimate): number => growth / error;
  return changedRuns(suspect.scope.places)
    .map((run) => run.flatMap((place) => suspect.origins.get(place) ?? []))
    .map((accounts) => timeGrowth(accounts, whole, measured))
    .filter((run) => run.growth <= most && run.error < method.error / 2)
    .reduce((best, run) => (clarity(run) > clarity(best) ? run : best), method);
}

function changedRuns(places: ScopedLine[]): ScopedLine[][] {
  const runs: ScopedLine[][] = [];
  for (const [index, place] of places.entries()) {
    if (!place.change) continue;
    if (!places[index - 1]?.change) runs.push([]);
    runs.at(-1)?.push(place);
  }
  return runs;
}
