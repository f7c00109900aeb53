import { fewestObservations, type Interval, sequentialInterval } from "./intervals.ts";
import { type ShortcutRule, shortcutFor } from "./shortcut.ts";
import { median } from "./spread.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

/** A ratio, and whatever else its round showed. */
export interface Observed {
  ratio: number;
}

export interface Series<Observation> {
  verdict: Verdict;
  median: number;
  interval: Interval | null;
  observations: Observation[];
}

export interface CheckRule {
  limit: number;
  /** The chance that one end of the interval is wrong. */
  risk: number;
  /** No verdict rests on fewer observations. */
  fewest: number;
  /** For how many observations the check asks while its estimate is within the limit. */
  patience: number;
  /** It asks for no more observations than this in one series. */
  most?: number;
  /** Lets the sizes of a few observations end a series. A check that has one must put its suspicions to fresh rounds. */
  shortcut?: ShortcutRule;
}

/** An estimate beyond 1/limit that the interval has not followed by now is too near to be worth more rounds. */
const PATIENCE_FOR_FASTER = 32;

/** A series is promising if this many times its observations, falling as they have so far, would say `slower`. */
const HORIZON = 4;

/** An estimate this far above the limit is promising too, as only noise can be keeping it undecided. */
const FAR_ABOVE = 1.1;

/** The chance that a second look lets a verdict stand though nothing is slower in it. */
const REVIEW_RISK = 0.002;

/** The risk of a wrong suspicion, for a check with a shortcut. It can be high, as fresh rounds decide. */
const SUSPICION_RISK = 0.05;

/** A fresh series that takes repeats still spans this many rounds. */
const FEWEST_REPEATED_ROUNDS = 2;

/** Rounds agree if the largest excess over the limit is at most this many times the smallest. */
const AGREEING = 1.5;

interface Confirmation<Observation> {
  series: Series<Observation>;
  risk: number;
  /** Whether one round may give it several observations. */
  repeated?: boolean;
}

/**
 * One question, put to round after round: is this ratio above its limit? The first series of observations can clear
 * it or raise a suspicion. Only a second, fresh series can say `slower`.
 */
export class Check<Observation extends Observed = Observed> {
  private readonly screening: Series<Observation> = emptySeries();
  private confirming: Confirmation<Observation> | undefined;
  /** The series that said `slower`, while that gets a second look. */
  private reviewed: { confirmed: Confirmation<Observation>; lead: number } | undefined;
  /** The observations with which the shortcut is expected to end the series in progress. */
  private forecast = Number.POSITIVE_INFINITY;

  constructor(readonly rule: CheckRule) {}

  /** The series in progress, or the one that decided. */
  get series(): Series<Observation> {
    return this.confirmation ?? this.unconfirmed;
  }

  /** As `series`, unless a fresh one ended too soon to have an interval. */
  get reported(): Series<Observation> {
    return this.series.interval || !this.screening.interval ? this.series : this.unconfirmed;
  }

  get confirmation(): Series<Observation> | undefined {
    return this.confirming?.series.observations.length ? this.confirming.series : undefined;
  }

  get suspect(): boolean {
    return this.screening.verdict === "slower";
  }

  /** Whether it is a suspect because every observation was above the limit. */
  get plainSuspect(): boolean {
    return this.suspect && this.screening.observations.every(({ ratio }) => ratio > this.rule.limit);
  }

  /** Whether any observation of the first series was above the limit. */
  get wasEverAbove(): boolean {
    return this.screening.observations.some(({ ratio }) => ratio > this.rule.limit);
  }

  get regressed(): boolean {
    return this.confirming?.series.verdict === "slower";
  }

  /** Observations in the series in progress. */
  get length(): number {
    return this.current.observations.length;
  }

  get aboveLimit(): boolean {
    return this.series.median > this.rule.limit;
  }

  /** The fewest observations with which the series in progress could say `slower`. */
  get shortest(): number {
    return Math.max(this.rule.fewest, fewestObservations(this.confirming?.risk ?? this.rule.risk));
  }

  /** The most observations that the next round may give. Above 1 only while all rounds so far have agreed. */
  get perRound(): number {
    if (!this.confirming?.repeated || !this.agree(this.confirming.series.observations)) return 1;
    return Math.ceil(this.shortest / Math.max(FEWEST_REPEATED_ROUNDS, this.rule.fewest));
  }

  /** The fewest further rounds that could end the series in progress; 0 once it has ended. */
  get needs(): number {
    const { observations, verdict } = this.current;
    const { limit, fewest, patience, most = Number.POSITIVE_INFINITY } = this.rule;
    if (!this.open || observations.length >= most) return 0;
    if (this.reviewed && this.lead >= 0) return Math.max(1, Math.min(this.reviewed.lead, this.shortest) - this.lead);
    const bound = verdict === "same" ? 1 / limit : limit;
    const above = observations.filter(({ ratio }) => ratio > bound).length;
    const risk = this.aboveLimit ? this.slowerRisk : this.rule.risk;
    const settling = fewestObservations(risk, Math.min(above, observations.length - above));
    const toSettle = Math.max(1, Math.max(Math.min(settling, this.forecast), fewest) - observations.length);
    if (this.aboveLimit) return Math.ceil(toSettle / this.perRound);
    // A suspect's estimate may dip below the limit by chance, so one that stays near gets twice as long to recover.
    const fresh = this.shortest * (this.current.median > Math.sqrt(limit) ? 2 : 1);
    const wanted = Math.max(patience, fewest, this.confirming ? fresh : 0);
    return Math.max(0, Math.min(toSettle, wanted - observations.length));
  }

  /** Whether `more` observations could end the series in progress, or lift its estimate above the limit. */
  couldChange(more: number): boolean {
    return this.needs <= more || this.lead + more >= 0;
  }

  /** Whether more observations can be expected to say `slower`. */
  get promising(): boolean {
    const below = (this.length - this.lead) / 2;
    if (this.lead <= 0) return false;
    const isFar = this.current.median > FAR_ABOVE * this.rule.limit;
    return isFar || fewestObservations(this.slowerRisk, HORIZON * below) <= HORIZON * this.length;
  }

  /**
   * Starts the fresh series, which wrongly says `slower` with a chance of at most `risk`.
   * @param repeated Whether a round may give it several observations.
   */
  confirm(risk: number, repeated = false): void {
    this.confirming = { series: emptySeries(), risk: Math.min(risk, this.rule.risk), repeated };
    this.forecast = this.shortcut?.fewest() ?? Number.POSITIVE_INFINITY;
  }

  /** Lets the first series stand for a fresh one. That guarantees nothing, so it is only for what cannot fail a run. */
  confirmAsItIs(): void {
    this.confirming = { series: this.screening, risk: this.rule.risk };
  }

  /**
   * Puts a confirmed `slower` to one more series. The verdict stands once that has `lead` more observations above the
   * limit than below it. Otherwise the new series replaces it.
   */
  review(lead = this.tellingLead): void {
    if (!this.confirming) return;
    this.reviewed = { confirmed: this.confirming, lead };
    this.confirm(this.confirming.risk);
  }

  /**
   * A second look that was cut short overturns only what it speaks against. It does that if its own estimate is less than
   * halfway to the limit, since a slowdown that was not the change's doing would be gone altogether.
   */
  endReview(): void {
    const earlier = this.reviewed?.confirmed;
    const { verdict, median } = this.current;
    const isOpen = verdict === "unsettled" || earlier?.series.verdict === "unsettled";
    const agrees = isOpen && median > Math.sqrt(this.rule.limit);
    if (earlier && (this.lead >= 0 || agrees) && !this.regressed) this.confirming = earlier;
    this.reviewed = undefined;
  }

  /**
   * Takes what one round showed. `repeats` are further observations from the same workers, and so share their luck.
   * They count only if that luck has made no difference in any round, and if each of them is above the limit too.
   */
  add(observation: Observation, repeats: Observation[] = []): void {
    this.take(observation);
    if (repeats.some(({ ratio }) => ratio <= this.rule.limit)) return;
    // Only a repeat's side of the limit matters. Its own figures are rougher than the round's.
    for (let more = Math.min(repeats.length, this.perRound - 1); more > 0; more--) this.take(observation);
  }

  /** Ends the series in progress if the sizes of its observations allow. Call it again when the shortcut's rule changes. */
  tryShortcut(): void {
    const { current, rule, shortcut } = this;
    if (!shortcut || current.verdict !== "unsettled") return;
    const ratios = current.observations.map(({ ratio }) => ratio);
    const { verdict, interval, forecast } = shortcutFor(this, ratios, { ...rule, ...shortcut }, this.slowerRisk);
    this.forecast = forecast;
    if (verdict !== "unsettled" && ratios.length >= rule.fewest) Object.assign(current, { verdict, interval });
  }

  /** A settled check takes no more, so that its interval stays the one that settled it. */
  private take(observation: Observation): void {
    if (!this.open) return;
    const series = this.current;
    series.observations.push(observation);
    const ratios = series.observations.map(({ ratio }) => ratio);
    series.median = median(ratios);
    series.interval = sequentialInterval(ratios, this.rule.risk);
    const forSlower = sequentialInterval(ratios, this.slowerRisk);
    const verdict = verdictOf(series.interval, this.rule.limit);
    if (ratios.length < this.rule.fewest) series.verdict = "unsettled";
    else if (verdictOf(forSlower, this.rule.limit) === "slower") series.verdict = "slower";
    // What keeps it from failing is then the interval to show.
    else if (verdict === "slower") Object.assign(series, { verdict: "unsettled", interval: forSlower });
    else series.verdict = verdict;
    this.tryShortcut();
    if (this.reviewed && this.lead >= this.reviewed.lead) this.endReview();
  }

  /** The chance with which the series in progress may wrongly say `slower`. */
  private get slowerRisk(): number {
    return this.confirming?.risk ?? Math.max(this.rule.risk, this.rule.shortcut ? SUSPICION_RISK : 0);
  }

  /** The shortcut, if it may end the series in progress. */
  private get shortcut(): ShortcutRule | undefined {
    const { shortcut } = this.rule;
    const { confirming } = this;
    // Repeats have no sizes of their own.
    return !confirming || (shortcut?.confirms && !confirming.repeated) ? shortcut : undefined;
  }

  /** Whether the first series and `fresh` are all above the limit, and far nearer to each other than to it. */
  private agree(fresh: Observation[]): boolean {
    const excesses = [...this.screening.observations, ...fresh].map(({ ratio }) => ratio - this.rule.limit);
    return Math.min(...excesses) > 0 && Math.max(...excesses) <= AGREEING * Math.min(...excesses);
  }

  private get unconfirmed(): Series<Observation> {
    return this.screening.verdict === "slower" ? { ...this.screening, verdict: "unsettled" } : this.screening;
  }

  /**
   * A lead that unchanged code, as noisy as this, would reach only by `REVIEW_RISK`. A walk that steps up with the odds
   * `odds` ever gets `k` ahead with a chance of `odds` to the power `k` (the gambler's ruin).
   */
  private get tellingLead(): number {
    const { observations, median } = this.current;
    const far =
      observations.filter(({ ratio }) => Math.max(ratio / median, median / ratio) > this.rule.limit).length / 2;
    // So few rounds may understate the noise, so the count is taken a standard error higher.
    const up = far + Math.sqrt(far) + 0.5;
    const odds = up / (observations.length + 1 - up);
    return odds < 1 ? Math.ceil(Math.log(REVIEW_RISK) / Math.log(odds)) : Number.POSITIVE_INFINITY;
  }

  /** How many more observations of the series in progress are above the limit than not. */
  private get lead(): number {
    return 2 * this.current.observations.filter(({ ratio }) => ratio > this.rule.limit).length - this.length;
  }

  private get current(): Series<Observation> {
    return this.confirming?.series ?? this.screening;
  }

  private get open(): boolean {
    const { verdict, median, observations } = this.current;
    if (verdict !== "same") return verdict === "unsettled";
    return median < 1 / this.rule.limit && observations.length < PATIENCE_FOR_FASTER;
  }
}

function emptySeries<Observation>(): Series<Observation> {
  return { verdict: "unsettled", median: 1, interval: null, observations: [] };
}
