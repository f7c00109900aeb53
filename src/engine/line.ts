import { Check } from "../stats/check.ts";
import type { Measure } from "./measures.ts";
import { type Observation, ratioToAllowed } from "./observation.ts";

/** Rounds for which a measure is pursued while it looks harmless. Other timings are pursued until they settle. */
const PATIENCE: Record<string, number> = { wall: 24, cpu_with_gc: 3 };
export const PATIENCE_FOR_COUNTS = 3;

/** A growth that these rounds cannot tell from `notice` is too near it to matter. */
export const MOST_ROUNDS_TO_NOTICE = 120;

/** Totals are noisier than typical samples, so they must exceed them by this much; or the second, if both look slower. */
const BEYOND_THE_USUAL = 1.02;
const BEYOND_A_STEADY_COST = 1.06;

/** Totals this far above the limit are kept in reserve, in case the usual rounds lose sight of the cost. */
const BEYOND_THE_LIMIT = 1.04;

/** Rare costs are looked for in these timings, and in every count but peak memory. */
const TOTALLED = ["cpu", "wall"];

export interface Rules {
  risk: number;
  /** The fewest rounds behind a verdict. */
  processes: number;
}

/** One view of a measure, held against its limit and, if that is lower, against `notice`. */
export interface Checks {
  limit: Check<Observation>;
  notice?: Check<Observation>;
}

/** The evidence on one measure of one benchmark. */
export class Line {
  /** Observed in every round. */
  readonly usual: Checks;
  /** Observed in long rounds only, on totals. */
  readonly rare: Checks | undefined;
  /** Rounds in which the measure was read and above its floor, less those in which it was not. */
  presence = 0;
  /** The ratio over the later half of the first long round. */
  late: number | undefined;

  constructor(
    readonly measure: Measure,
    { risk, processes }: Rules,
  ) {
    const counted = measure.kind === "counted";
    const { limit, notice } = measure;
    const checks = (patience: number, fewest: number): Checks => ({
      limit: new Check({ limit: counted ? 1 : measure.limit, risk, patience, fewest }),
      notice:
        notice !== null && notice < (limit ?? 1)
          ? new Check({ limit: counted ? 1 : notice, risk, patience: 0, fewest, most: MOST_ROUNDS_TO_NOTICE })
          : undefined,
    });
    this.usual = checks(
      counted ? PATIENCE_FOR_COUNTS : (PATIENCE[measure.name] ?? Number.POSITIVE_INFINITY),
      processes,
    );
    const totalled = counted ? measure.name !== "peak_memory" : TOTALLED.includes(measure.name);
    this.rare = totalled ? checks(0, 0) : undefined;
  }

  add(checks: Checks, observation: Observation): void {
    const { measure } = this;
    checks.limit.add(observation);
    checks.notice?.add(
      measure.kind === "counted"
        ? { ...observation, ratio: ratioToAllowed(measure, measure.notice, observation) }
        : observation,
    );
  }

  /** The views that have something to say. Totals are worth their long rounds only where they may show more. */
  get views(): Checks[] {
    const { usual, rare } = this;
    if (!rare || rare.limit.evidence.observations.length === 0) return [usual];
    const inReserve = rare.limit.evidence.median > rare.limit.rule.limit * BEYOND_THE_LIMIT;
    return inReserve || this.totalsShowMore ? [usual, rare] : [usual];
  }

  /** The checks of totals, while those show nothing that every usual round has not shown too. */
  get resting(): Check[] {
    const { usual, rare } = this;
    const { observations } = usual.limit.evidence;
    const unanimous = observations.every(({ ratio }) => ratio > usual.limit.rule.limit);
    return rare && (usual.limit.regressed || unanimous) && !this.totalsShowMore ? checksIn([rare]) : [];
  }

  private get totalsShowMore(): boolean {
    const { measure, usual, rare } = this;
    if (!rare) return false;
    const leaning = usual.limit.aboveLimit;
    if (measure.kind === "counted") return !leaning && (rare.limit.aboveLimit || !usual.notice?.aboveLimit);
    // A steady cost near the limit may never settle, and must not hide a larger rare one.
    return (
      rare.limit.evidence.median > usual.limit.evidence.median * (leaning ? BEYOND_A_STEADY_COST : BEYOND_THE_USUAL)
    );
  }

  /** Every view, whether or not it has anything to add. */
  get all(): Checks[] {
    return this.rare ? [this.usual, this.rare] : [this.usual];
  }

  /** The view that was confirmed above the limit, if one was. */
  get exceeded(): Checks | undefined {
    return this.all.find(({ limit }) => limit.regressed);
  }

  /** The view that was confirmed above `notice`, or that is surely slower and sits on the limit. */
  get noticed(): Checks | undefined {
    const { measure } = this;
    const sitsOnLimit = ({ limit: { evidence, rule } }: Checks): boolean =>
      measure.kind === "ratio" &&
      evidence.verdict === "unsettled" &&
      evidence.median > Math.sqrt(rule.limit) &&
      (evidence.interval?.[0] ?? 0) > 1;
    return this.all.find(({ notice }) => notice?.regressed) ?? this.views.find(sitsOnLimit);
  }

  /** Changed native code could be measured in one layout only. */
  widenLimit(): void {
    const { measure } = this;
    if (measure.kind !== "ratio") return;
    measure.limit = measure.oneLayoutLimit;
    for (const { limit } of this.all) limit.rule.limit = measure.limit;
  }
}

export function checksIn(views: Checks[]): Check<Observation>[] {
  return views.flatMap(({ limit, notice }) => (notice ? [limit, notice] : [limit]));
}
