import { Check, type Series } from "../stats/check.ts";
import type { Noise, ShortcutRule } from "../stats/shortcut.ts";
import { median } from "../stats/spread.ts";
import { totals } from "./estimators.ts";
import type { Measure, Timing } from "./measures.ts";
import { type Observation, observe, ratioToAllowed, type Sampled, sampledAfter } from "./observation.ts";

/** A growth that these rounds cannot tell from `notice` is too near it to matter. */
export const MOST_ROUNDS_TO_NOTICE = 120;

/** Totals are noisier than typical samples. They show a rare cost only if their ratio is this many times the usual one. */
const BEYOND_THE_USUAL = 1.02;
/** The same, for a benchmark whose typical samples already look slower. */
const BEYOND_A_STEADY_COST = 1.06;

/** Totals this far above the limit are kept in reserve, in case the usual rounds lose sight of the cost. */
const BEYOND_THE_LIMIT = 1.04;

/** A slowdown this far along from `notice` to the limit, which is 3% by default, should seldom go unnoticed. */
const NOTICEABLE = 1 / 3;

export interface MeasureRule {
  risk: number;
  /** The fewest rounds behind any verdict, and behind one that their sizes give. */
  fewest: number;
  fewestForShortcut(): number;
  /** Whether rounds cost too much to be played only to rule out what would be noticed. */
  isExpensive(): boolean;
  /** How much this measure varies in the run's other benchmarks. */
  noise: Noise;
}

/** One view of a measure, held against its limit and, if that is lower, against `notice`. */
export interface Checks {
  limit: Check<Observation>;
  notice?: Check<Observation>;
}

export function checksIn(views: Checks[]): Check<Observation>[] {
  return views.flatMap(({ limit, notice }) => (notice ? [limit, notice] : [limit]));
}

/** Both checks see the same rounds, and the one for `notice` may have gone on for longer. */
export function seriesOf({ limit, notice }: Checks): Series<Observation> {
  const isLonger = notice?.regressed && limit.series.verdict === "same" && notice.length > limit.length;
  return isLonger ? { ...notice.series, verdict: "same" } : limit.reported;
}

/** The evidence on one measure of one benchmark, in two views: the usual samples, and the totals of long rounds. */
export class MeasureEvidence {
  readonly usual: Checks;
  readonly rare: Checks | undefined;
  /** Rounds in which the measure was read and above its floor, less those in which it was not. */
  private presence = 0;
  /** The ratio over the later half of the first long round. */
  private late: number | undefined;
  /** The ratio of totals in each round that had no long one. */
  private readonly shortTotals: number[] = [];
  private readonly isExpensive: MeasureRule["isExpensive"];

  constructor(
    readonly measure: Measure,
    { risk, fewest, fewestForShortcut, isExpensive, noise }: MeasureRule,
  ) {
    this.isExpensive = isExpensive;
    const counted = measure.kind === "counted";
    const { limit, notice } = measure;
    const suspecting: ShortcutRule = { fewest: fewestForShortcut };
    const checks = (patience: number, fewest: number, shortcut = suspecting): Checks => ({
      limit: new Check({ limit: counted ? 1 : measure.limit, risk, patience, fewest, shortcut }),
      notice:
        notice !== null && notice < (limit ?? 1)
          ? new Check({
              ...{ limit: counted ? 1 : notice, risk, patience: 0, fewest },
              ...{ most: MOST_ROUNDS_TO_NOTICE, shortcut: { ...suspecting, confirms: true } },
            })
          : undefined,
    });
    const clearing = counted
      ? undefined
      : { noise, noticeable: () => (isExpensive() ? measure.limit : noticeableOf(measure)) };
    this.usual = checks(measure.patience, fewest, { ...suspecting, clearing });
    this.rare = measure.rare === "never" ? undefined : checks(0, 0);
  }

  /** Returns the round's ratio, unless the measure was not to be had. */
  record(sampled: Sampled, long: Sampled | undefined, repeats: Sampled[] = []): number | undefined {
    const { measure, usual, rare } = this;
    const observation = observe(measure, sampled);
    this.presence += observation ? 1 : -1;
    if (!observation) return undefined;
    const again = measure.kind === "counted" ? repeats.flatMap((repeat) => observe(measure, repeat) ?? []) : [];
    this.add(usual, observation, again);
    const total = rare && this.totalOf(long ?? sampled);
    if (total && long) this.add(rare, total);
    else if (total) this.shortTotals.push(total.ratio);
    if (long && long !== sampled)
      this.late ??= observe(measure, sampledAfter(long.samples.candidate.length >> 1, long, long.n))?.ratio;
    return observation.ratio;
  }

  /** Changed native code could be measured in one layout only. */
  widenLimit(): void {
    const { measure } = this;
    if (measure.kind !== "ratio") return;
    measure.limit = measure.oneLayoutLimit;
    for (const { limit } of this.all) limit.rule.limit = measure.limit;
  }

  get isPresent(): boolean {
    return this.presence >= 0;
  }

  /** Whether a count is the same on both sides, or a timing looks neither slower nor worth noticing. */
  get looksUnchanged(): boolean {
    const { measure, usual } = this;
    if (measure.kind === "ratio") {
      return !checksIn([usual]).some((check) => check.aboveLimit) && !(median(this.shortTotals) > measure.limit);
    }
    const gaps = usual.limit.series.observations.map(({ values, n, chance = 0 }) => {
      return Math.abs(values.candidate - values.baseline) - chance - measure.tolerance * n - measure.allowance;
    });
    return !(median(gaps) > 0);
  }

  get all(): Checks[] {
    return this.rare ? [this.usual, this.rare] : [this.usual];
  }

  /** The views that have something to say. Totals are worth their long rounds only where they may show more. */
  get views(): Checks[] {
    const { usual, rare } = this;
    if (!rare || rare.limit.series.observations.length === 0) return [usual];
    const inReserve = rare.limit.series.median > rare.limit.rule.limit * BEYOND_THE_LIMIT;
    // The total of a few calls often reads a little high by chance, which is not worth expensive rounds.
    const isWorthRounds = this.measure.kind === "counted" || !this.isExpensive() || rare.limit.aboveLimit;
    return inReserve || (this.totalsShowMore && isWorthRounds) ? [usual, rare] : [usual];
  }

  /** The checks of totals, while those show nothing that every usual round has not shown too. */
  get resting(): Check[] {
    const { rare } = this;
    const { limit } = this.usual;
    const isShown = limit.regressed || limit.series.observations.every(({ ratio }) => ratio > limit.rule.limit);
    return rare && isShown && !this.totalsShowMore ? checksIn([rare]) : [];
  }

  /** The view that was confirmed above the limit, if one was. */
  get exceeded(): Checks | undefined {
    return this.all.find(({ limit }) => limit.regressed);
  }

  /** The view that was confirmed above `notice`, or that is surely slower and sits on the limit. */
  get noticed(): Checks | undefined {
    const sitsOnLimit = ({ limit: { reported: series, rule } }: Checks): boolean =>
      this.measure.kind === "ratio" &&
      series.verdict === "unsettled" &&
      series.median > Math.sqrt(rule.limit) &&
      (series.interval?.[0] ?? 0) > 1;
    return this.all.find(({ notice }) => notice?.regressed) ?? this.views.find(sitsOnLimit);
  }

  /**
   * The view to report. It is the usual one, unless the totals found more: for example when most calls are unchanged
   * and one call in 200 is far slower.
   */
  get shown(): Checks {
    const { usual, rare } = this;
    const suggests = rare?.limit.aboveLimit && this.views.includes(rare) && !this.resting.includes(rare.limit);
    return this.exceeded ?? (suggests ? rare : undefined) ?? this.noticed ?? usual;
  }

  /** Whether the view to report shows a cost that typical samples lack. Totals may just have confirmed a steady one first. */
  get showsRareCost(): boolean {
    const { usual, rare, shown } = this;
    return shown === rare && rare.limit.series.median > usual.limit.series.median * BEYOND_THE_USUAL;
  }

  /** Whether a suspected cost was halfway gone by the end of a long round. Any less, and chance could do it. */
  get fades(): boolean {
    const { usual, late, measure } = this;
    // A count's `late` is held against its limit, and says nothing of its notice.
    const checks = measure.kind === "counted" ? [usual.limit] : checksIn([usual]);
    return late !== undefined && checks.some((check) => check.suspect && late <= Math.sqrt(check.rule.limit));
  }

  /** Whether rounds differ by much more than their samples can explain. */
  get luckDominates(): boolean {
    const { observations, median: estimate } = this.usual.limit.series;
    const errors = observations.flatMap(({ error }) => error ?? []);
    const scatter = median(observations.map(({ ratio }) => Math.abs(Math.log(ratio / estimate))));
    return errors.length >= 4 && median(errors) < scatter / 2;
  }

  private totalOf(sampled: Sampled): Observation | undefined {
    const total = observe(this.measure, sampled, totals);
    // Unless the candidate waited for something, its time on the clock only adds what other programs took.
    return total && this.measure.rare === "if it waited" && !sampled.waited.candidate ? { ...total, ratio: 1 } : total;
  }

  private get totalsShowMore(): boolean {
    const { measure, usual, rare } = this;
    if (!rare) return false;
    const leaning = usual.limit.aboveLimit;
    if (measure.kind === "counted") return !leaning && (rare.limit.aboveLimit || !usual.notice?.aboveLimit);
    // A steady cost near the limit may never settle, and must not hide a larger rare one.
    return rare.limit.series.median > usual.limit.series.median * (leaning ? BEYOND_A_STEADY_COST : BEYOND_THE_USUAL);
  }

  private add({ limit, notice }: Checks, observation: Observation, repeats: Observation[] = []): void {
    const { measure } = this;
    const forNotice = (seen: Observation): Observation =>
      measure.kind === "ratio" ? seen : { ...seen, ratio: ratioToAllowed(measure, measure.notice, lessNoise(seen)) };
    limit.add(observation, repeats);
    notice?.add(forNotice(observation), repeats.map(forNotice));
  }
}

function noticeableOf({ limit, notice }: Timing): number {
  return notice === null ? limit : notice + (limit - notice) * NOTICEABLE;
}

/** A count that varies from call to call, as with a random cookie, is not noticed for what chance alone adds. */
function lessNoise({ values, n, chance = 0 }: Observation): Pick<Observation, "values" | "n"> {
  return { values: { ...values, candidate: values.candidate - chance }, n };
}
