import { bySide, type Sides } from "../sides.ts";
import { Check } from "../stats/check.ts";
import { median, sum } from "../stats/spread.ts";
import type { Taken } from "./sampler.ts";

// Work that is done once and remembered, such as building a table, shows in a fresh worker's first call alone.

/** A first call is noticed if it is this many times as long as the baseline's, and this many nanoseconds longer. */
const RATIO = 2;
const MORE_NS = 1_000_000;

/** A benchmark's own work shows in nearly every round. */
const OWN_SHARE = 0.75;
const MOST_OWN = 20;

/**
 * Work that benchmarks share shows in whichever comes first, so each of them has it in few rounds. A few are then tried
 * alone, provided that it showed as often as the shortest screening has rounds.
 */
const MOST_SHARING = 2;
const FEWEST_SIGHTINGS = 3;

/** A benchmark that is this much slower in every call says nothing more in its first. */
const SLOWER_ANYWAY = 1.5;

const MOST_ROUNDS = 24;

/** Nanoseconds by side. Collections are left out, as is the time for which other programs had the core. */
export function firstCallOf({ samples, runtimes }: Taken): Sides<number> {
  return bySide((side) => {
    const { totals, collecting = 0 } = samples[side][0] ?? {};
    return Math.max(0, ((runtimes[side]?.waits === 0 ? totals?.cpu : totals?.wall) ?? 0) - collecting);
  });
}

/** The evidence on one benchmark's first calls. */
export class FirstCalls {
  private rounds = 0;
  private sightings = 0;
  private check: Check<{ ratio: number; values: Sides<number> }> | undefined;

  add(values: Sides<number>): void {
    const ratio = values.candidate / Math.max(RATIO * values.baseline, values.baseline + MORE_NS);
    this.rounds += 1;
    this.sightings += Number(ratio > 1);
    this.check?.add({ ratio, values });
  }

  /** The fewest further rounds that could decide a suspicion. They must be played in workers of its own. */
  get needs(): number {
    return this.check?.needs ?? 0;
  }

  /** Null unless fresh rounds showed that it grew. */
  get noticed(): Sides<number> | null {
    const { check } = this;
    return check?.suspect
      ? bySide((side) => median(check.series.observations.map(({ values }) => values[side])))
      : null;
  }

  /** Puts the likeliest to fresh rounds. `usual` is the ratio of a benchmark's later calls. */
  static confirmLikeliest(all: { firstCalls: FirstCalls; usual: number }[], risk: number): void {
    const seen = all
      .filter(({ firstCalls, usual }) => firstCalls.sightings > 0 && usual < SLOWER_ANYWAY)
      .map(({ firstCalls }) => firstCalls)
      .sort((a, b) => b.sightings - a.sightings);
    const own = seen.filter(({ sightings, rounds }) => sightings >= OWN_SHARE * rounds);
    const sharing = seen.filter((it) => !own.includes(it));
    const isShared = sum(sharing.map(({ sightings }) => sightings)) >= FEWEST_SIGHTINGS;
    for (const suspect of [...own.slice(0, MOST_OWN), ...(isShared ? sharing.slice(0, MOST_SHARING) : [])]) {
      suspect.check = new Check({ limit: 1, risk, fewest: 0, patience: 1, most: MOST_ROUNDS });
    }
  }
}
