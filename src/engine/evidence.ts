import type { Sides } from "../sides.ts";
import { Check } from "../stats/check.ts";
import { riskOf } from "../stats/intervals.ts";
import type { Noise } from "../stats/shortcut.ts";
import { AnyTiming } from "./any-timing.ts";
import type { EmptyCacheCalls } from "./empty-cache.ts";
import { totals } from "./estimators.ts";
import { FirstCalls } from "./first-call.ts";
import { type Checks, checksIn, MeasureEvidence, MOST_ROUNDS_TO_NOTICE } from "./measure-evidence.ts";
import { type Measure, PATIENCE_FOR_COUNTS } from "./measures.ts";
import { observe, type Sampled } from "./observation.ts";
import type { Rules } from "./plan.ts";
import type { Trace } from "./runner.ts";
import { isQuiet } from "./trace.ts";

/** What one round gave for one benchmark. */
export interface Round {
  usual: Sampled;
  /** Enough consecutive calls to meet a rare cost, or as many as can be afforded. */
  long?: Sampled;
  /** Further samples in the same workers, each enough for one more observation of a count. */
  repeats?: Sampled[];
  /** Further samples, with the garbage collector running. */
  collected?: Sampled;
  emptyCache?: EmptyCacheCalls;
  /** The nanoseconds of each worker's first call. */
  firstCall?: Sides<number>;
  /** Whether a JIT could not be warmed in time. */
  cold?: boolean;
}

/** What screening leaves to be confirmed. */
export interface Suspects {
  /** These can fail the run, and share its risk. */
  failing: Check[];
  noticing: Check[];
  /** Whether any of them is a timing. */
  timed: boolean;
}

/** The fewest rounds that can clear a timing, and the fewest if the benchmark is untouched by the change. */
const FEWEST_ROUNDS = 4;
const FEWEST_IF_UNTOUCHED = 3;

/** More objects may be excused below this ratio of CPU time. Nearer to 1, the layout of the heap would decide. */
const CLEARLY_FASTER = 0.98;

/** When a benchmark has failed anyway, its other suspects get this many times the fewest rounds. */
const AFTER_FAILING = 1.25;

/** When time runs out, a benchmark whose rounds were all above its limit does not pass if it had this many. */
const TELLING_ROUNDS = 4;
/** With fewer rounds, it does not pass if all were this many times its limit. */
const TELLING_EXCESS = 1.25;

/** All the evidence on one benchmark: a check for each way in which it can regress or be noticed. */
export class Evidence {
  readonly firstCalls = new FirstCalls();
  /** Whether pairs are so slow to start that rounds must be saved. Counts may then be repeated within a round. */
  isExpensive = false;
  private readonly observed = new Map<string, MeasureEvidence>();
  private readonly anyTiming: AnyTiming;
  /** The checks put to fresh rounds, and then those that get a second look. Each is undefined until its stage. */
  private confirming: Check[] | undefined;
  private reviewing: Check[] | undefined;
  /** Those of `confirming` that can fail the benchmark. */
  private failing: Check[] = [];
  private freshRatios: Map<string, number>[] = [];
  /** Whether it got faster with the collector running. Asked only where that would excuse more objects. */
  private speedUp: Check | undefined;
  /** Whether its trace was quiet. */
  private quiet = false;
  private readonly risk: number;

  /** @param noiseOf How much a measure varies in the run's other benchmarks. */
  constructor(
    readonly measures: Measure[],
    private readonly rules: Pick<Rules, "confidence" | "processes">,
    private readonly noiseOf: (measure: string) => Noise,
  ) {
    this.risk = riskOf(rules.confidence);
    this.anyTiming = new AnyTiming({
      risk: this.risk,
      fewest: rules.processes,
      shortcut: { fewest: () => FEWEST_ROUNDS },
    });
  }

  /** One for each measure that most rounds have shown. */
  get byMeasure(): MeasureEvidence[] {
    return [...this.observed.values()].filter(({ isPresent }) => isPresent);
  }

  /** Undefined until a round has tried to read the measure. */
  on(measure: string): MeasureEvidence | undefined {
    return this.observed.get(measure);
  }

  has(measure: string): boolean {
    return this.observed.get(measure)?.isPresent ?? false;
  }

  /** Each timing's ratio in every round since confirmation began. */
  get fresh(): readonly Map<string, number>[] {
    return this.freshRatios;
  }

  traced(trace: Trace): void {
    this.quiet = isQuiet(trace, this.measures);
    for (const { usual } of this.byMeasure) usual.limit.tryShortcut();
  }

  record(round: Round): void {
    const timings = new Map<Measure & { kind: "ratio" }, number>();
    for (const measure of this.measures) {
      const taken: Partial<Round> | undefined = measure.source === "empty cache" ? round.emptyCache : round;
      const sampled = measure.source === "collected" ? round.collected : taken?.usual;
      const ratio = sampled && this.evidenceOn(measure).record(sampled, taken?.long, taken?.repeats);
      if (ratio !== undefined && measure.kind === "ratio" && sampled === round.usual) timings.set(measure, ratio);
    }
    this.anyTiming.record(timings);
    if (this.confirming) this.freshRatios.push(new Map([...timings].map(([{ name }, ratio]) => [name, ratio])));
    if (round.firstCall) this.firstCalls.add(round.firstCall);
    const main = this.speedUp && this.main;
    const collected = main && round.collected && observe(main.measure, round.collected, totals);
    if (collected) this.speedUp?.add({ ratio: 1 / collected.ratio });
  }

  /**
   * What is surely above `notice` is held against its limit on fresh rounds too, unless it is a count that was within
   * it in every round. Once one check is surely above its limit, those that lean the same way go with it.
   */
  get suspects(): Suspects {
    const { active, counts } = this;
    const isOpen = (check: Check): boolean => check.wasEverAbove || !counts.includes(check);
    const alarmed = active.some((check) => check.suspect);
    const isSuspect = (check: Check): boolean => check.suspect || (alarmed && check.aboveLimit);
    const suspected = (wanted: (measure: Measure) => boolean): Checks[] =>
      this.views(wanted).filter((view) => checksIn([view]).some(isSuspect));
    const wandering = active.filter((check) => check === this.anyTiming.check && isSuspect(check));
    const failing = [
      ...suspected(canFail)
        .map(({ limit }) => limit)
        .filter(isOpen),
      ...wandering,
    ];
    return {
      failing,
      noticing: checksIn(suspected(() => true)).filter((check) => isOpen(check) && !failing.includes(check)),
      timed: wandering.length + suspected(({ kind }) => kind === "ratio").length > 0,
    };
  }

  /** Starts a fresh series for each suspect. Each that can fail the run may wrongly do so with a chance of `risk`. */
  confirm({ failing, noticing }: Suspects, risk: number): void {
    const counts = this.byMeasure.filter(
      ({ measure }) => measure.kind === "counted" && measure.source !== "fresh heap",
    );
    const repeated: Check[] = this.isExpensive ? checksIn(counts.map(({ usual }) => usual)) : [];
    for (const check of failing) check.confirm(risk, repeated.includes(check));
    for (const check of noticing) {
      // Rounds are too expensive for a count that cannot fail. It still gets a second look.
      if (repeated.includes(check) && check.plainSuspect) check.confirmAsItIs();
      else check.confirm(this.risk, repeated.includes(check));
    }
    this.failing = failing;
    this.confirming = [...failing, ...noticing];
    this.freshRatios = [];
    const excusable = this.views(isExcusable).some(({ limit }) => limit.aboveLimit && failing.includes(limit));
    if (!excusable || (this.main?.usual.limit.series.median ?? 1) >= CLEARLY_FASTER) return;
    const patience = PATIENCE_FOR_COUNTS;
    this.speedUp = new Check({ limit: 1, risk: this.risk, fewest: 0, patience, most: MOST_ROUNDS_TO_NOTICE });
    this.confirming.push(this.speedUp);
  }

  /** Changed native code could be measured in one layout only. */
  widenLimits(): void {
    for (const measured of this.byMeasure) measured.widenLimit();
  }

  /** Gives what was confirmed a second look. Returns whether there was anything. */
  review(): boolean {
    const confirming = this.confirming ?? [];
    const { counts } = this;
    const open = confirming.filter((check) => check.confirmation?.verdict === "unsettled" && check !== this.speedUp);
    this.reviewing = confirming.filter((check) => check.regressed);
    if (this.reviewing.length === 0) return false;
    // A count hardly varies, so one round tells.
    for (const check of this.reviewing) check.review(counts.includes(check) ? 1 : undefined);
    // An undecided check must not add these rounds to those that it has, as they measure another copy. It starts a new
    // series, and asks for rounds of its own only if all else is overturned.
    for (const check of open) check.review(Number.POSITIVE_INFINITY);
    return true;
  }

  /** Returns whether the second look overturned anything. */
  endReview(): boolean {
    for (const check of this.confirming ?? []) check.endReview();
    return this.reviewing?.some((check) => !check.regressed) ?? false;
  }

  // What the rounds are for.

  /** The fewest rounds that could clear the benchmark. */
  get fewestRounds(): number {
    if (!this.measures.some(({ kind }) => kind === "ratio")) return PATIENCE_FOR_COUNTS;
    return this.isUntouched ? FEWEST_IF_UNTOUCHED : FEWEST_ROUNDS;
  }

  /** Whether its trace was quiet and its counts are equal. */
  get isUntouched(): boolean {
    return this.quiet && this.byMeasure.every((it) => it.measure.kind === "ratio" || it.looksUnchanged);
  }

  /** Whether it has failed, so that its other suspects could only add to the report. */
  get isDecided(): boolean {
    return !this.reviewing && this.regressed && !this.awaitsSpeedUp;
  }

  /** The checks that could fail the benchmark, and whose answers matter now. */
  get active(): Check[] {
    const checks = this.views(canFail).map(({ limit }) => limit);
    const unexplained = this.anyTiming.isUnanimous && !checks.some((check) => check.plainSuspect);
    return unexplained ? [...checks, this.anyTiming.check] : checks;
  }

  /** The checks of all that is counted. */
  get counts(): Check[] {
    return this.byMeasure.flatMap(({ measure, all }) => (measure.kind === "counted" ? checksIn(all) : []));
  }

  /** The checks that ask for more rounds. */
  get pending(): Check[] {
    const resting = this.byMeasure.flatMap((measured) => measured.resting);
    return this.inQuestion.filter((check) => check.needs > 0 && !resting.includes(check));
  }

  get isScreening(): boolean {
    return this.confirming === undefined;
  }

  get isConfirming(): boolean {
    return Boolean(this.confirming?.length);
  }

  /** Whether rounds with the collector running must still tell if it got faster. */
  get awaitsSpeedUp(): boolean {
    return Boolean(this.speedUp?.needs);
  }

  // What the rounds have shown.

  get looksSlower(): boolean {
    return this.active.some((check) => check.aboveLimit);
  }

  /** The highest estimate among the timings that cover a whole call, such as CPU time. */
  get worstTiming(): number | undefined {
    const ratios = this.byMeasure.flatMap(({ measure, usual }) =>
      measure.kind === "ratio" && measure.rare !== "never" ? usual.limit.series.median : [],
    );
    return ratios.length > 0 ? Math.max(...ratios) : undefined;
  }

  get regressed(): boolean {
    return this.byMeasure.some((measured) => this.fails(measured));
  }

  /** Whether it has no verdict, and looks too much slower to pass without one. */
  get isLeftSlower(): boolean {
    const isSlower = (check: Check): boolean => {
      const { observations, verdict } = check.series;
      const bar = check.rule.limit * (observations.length >= TELLING_ROUNDS ? 1 : TELLING_EXCESS);
      return (
        verdict === "unsettled" && check.aboveLimit && (check.suspect || observations.every(({ ratio }) => ratio > bar))
      );
    };
    return !this.regressed && this.active.some(isSlower);
  }

  /** The timings that took turns at being slower, where that is all that can be said against the benchmark. */
  get wandering(): string[] {
    return this.regressed ? [] : this.anyTiming.slowerInTurn;
  }

  fails(measured: MeasureEvidence): boolean {
    return measured.exceeded !== undefined && canFail(measured.measure) && !this.excuses(measured);
  }

  /** Whether a count that is past its limit is only noticed, as the benchmark got faster. */
  excuses({ measure, exceeded }: MeasureEvidence): boolean {
    return exceeded !== undefined && isExcusable(measure) && this.speedUp?.suspect === true;
  }

  /** Whether the second look has cleared all that failed. What is only noticed may stand. */
  private get isOverturned(): boolean {
    const { failing, reviewing = [] } = this;
    const failed = reviewing.filter((check) => failing.includes(check));
    return failed.length > 0 && failed.every((check) => !check.regressed && check.needs === 0);
  }

  private get inQuestion(): Check[] {
    const { confirming, reviewing } = this;
    if (reviewing && !this.isOverturned) return reviewing;
    if (confirming) {
      // Repeated counts come first, as they may soon make the other rounds needless.
      const repeated = confirming.filter((check) => check.perRound > 1 && check.needs > 0);
      if (repeated.length > 0) return repeated;
      const { isDecided } = this;
      return confirming.filter((check) => !isDecided || check.length < AFTER_FAILING * check.shortest);
    }
    const { active } = this;
    // What leans the same way goes on with the suspect. The rest must be settled now, in case that is not confirmed.
    if (active.some((check) => check.suspect))
      return active.filter((check) => !check.aboveLimit && check.length < check.shortest);
    const unsuspected = checksIn(this.views(() => true).filter(({ notice }) => !notice?.suspect));
    return [...unsuspected, ...active.filter((check) => check === this.anyTiming.check)];
  }

  get main(): MeasureEvidence | undefined {
    return this.byMeasure.find(({ measure }) => measure.kind === "ratio" && measure.main);
  }

  private views(wanted: (measure: Measure) => boolean): Checks[] {
    return this.byMeasure.flatMap(({ measure, views }) => (wanted(measure) ? views : []));
  }

  private evidenceOn(measure: Measure): MeasureEvidence {
    const measured =
      this.observed.get(measure.name) ??
      new MeasureEvidence(measure, {
        ...{ risk: this.risk, fewest: this.rules.processes, noise: this.noiseOf(measure.name) },
        fewestForShortcut: () => this.fewestRounds,
        isExpensive: () => this.isExpensive,
      });
    this.observed.set(measure.name, measured);
    return measured;
  }
}

function canFail(measure: Measure): boolean {
  return measure.kind === "ratio" || measure.fails;
}

function isExcusable(measure: Measure): boolean {
  return measure.kind === "counted" && measure.excusable;
}
