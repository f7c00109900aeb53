import type { Sides } from "../sides.ts";
import { Check } from "../stats/check.ts";
import { fewestObservations, riskOf } from "../stats/intervals.ts";
import { median } from "../stats/spread.ts";
import { type Checks, checksIn, Line, MOST_ROUNDS_TO_NOTICE, PATIENCE_FOR_COUNTS } from "./line.ts";
import type { Measure } from "./measures.ts";
import { type Observation, observe, type Sampled, sampledAfter } from "./observation.ts";

/** What one round gave for one benchmark. */
export interface Round {
  usual: Sampled;
  /** Enough consecutive calls to meet a rare cost, or as many as can be afforded. */
  long?: Sampled;
  /** Further samples, with the collector running. */
  collected?: Sampled;
  /** The nanoseconds of each worker's first call. */
  first?: Sides<number>;
}

interface Leader {
  ratio: number;
  name: string;
}

/** What screening leaves to be confirmed. */
export interface Suspects {
  /** These can fail the run, and share its risk. */
  failing: Check[];
  noticing: Check[];
  /** Whether any of them is a timing. */
  timed: boolean;
}

/** Pauses are what these measure, so no sample is set aside. */
const JUDGED_ON_TOTALS = ["cpu_with_gc", "request_time"];

/** More objects may be excused below this ratio of CPU time. Nearer to 1, the layout of the heap would decide. */
const CLEARLY_FASTER = 0.98;

/** The evidence on one benchmark: a check for each way in which it can regress. */
export class Ledger {
  /** By measure. One that most rounds do not show is left out. */
  lines = new Map<string, Line>();
  private readonly observed = new Map<string, Line>();
  /** Above its limit in a round where some timing, whichever it is, was slower by more than any was faster. */
  readonly anyTiming: Check<Leader>;
  /** The checks put to fresh rounds; undefined until screening has ended. */
  confirming: Check[] | undefined;
  /** The checks that are getting a second look. */
  private reviewing: Check[] | undefined;
  /** Whether it got faster with the collector running. Asked only where that would excuse more objects. */
  private speedUp: Check | undefined;
  private readonly risk: number;

  constructor(
    readonly measures: Measure[],
    private readonly rules: { confidence: number; processes: number },
  ) {
    this.risk = riskOf(rules.confidence);
    this.anyTiming = new Check({ limit: 1, risk: this.risk, fewest: rules.processes, patience: 0 });
  }

  /** Returns the round's ratio for each timing. */
  record(round: Round): Map<string, number> {
    const ratios = new Map<string, number>();
    for (const measure of this.measures) {
      const collector = measure.name === "cpu_with_gc";
      const sampled = collector ? round.collected : round.usual;
      if (!sampled) continue;
      const observation = observe(measure, JUDGED_ON_TOTALS.includes(measure.name) ? "total" : "typical", sampled);
      const line = this.lineOf(measure);
      line.presence += observation ? 1 : -1;
      if (!observation) continue;
      line.add(line.usual, observation);
      if (round.long) recordLong(line, round.long, round.usual);
      if (measure.kind === "ratio" && !collector) ratios.set(measure.name, observation.ratio);
    }
    this.lines = new Map([...this.observed].filter(([, { presence }]) => presence >= 0));
    if (ratios.size > 1) this.anyTiming.add(this.leaderOf(ratios));
    const cpu = this.lines.get("cpu")?.measure;
    const collected = this.speedUp && cpu && round.collected && observe(cpu, "total", round.collected);
    if (collected) this.speedUp?.add({ ratio: 1 / collected.ratio });
    return ratios;
  }

  /** The fewest rounds that could clear the benchmark. */
  get fewestRounds(): number {
    const timed = this.measures.some(({ kind }) => kind === "ratio");
    return timed ? fewestObservations(this.risk) : PATIENCE_FOR_COUNTS;
  }

  /** Starts a fresh series for each suspect. Each that can fail the run may wrongly do so with a chance of `risk`. */
  confirm({ failing, noticing }: Suspects, risk: number): void {
    for (const check of failing) check.confirm(risk);
    for (const check of noticing) check.confirm(this.risk);
    this.confirming = [...failing, ...noticing];
    const excusable = [...this.lines.values()].some(
      ({ measure, all }) =>
        measure.kind === "counted" &&
        measure.excusable &&
        all.some(({ limit }) => limit.aboveLimit && failing.includes(limit)),
    );
    if (!excusable || (this.lines.get("cpu")?.usual.limit.evidence.median ?? 1) >= CLEARLY_FASTER) return;
    this.speedUp = new Check({ limit: 1, risk: this.risk, fewest: 0, patience: 3, most: MOST_ROUNDS_TO_NOTICE });
    this.confirming.push(this.speedUp);
  }

  /** Gives what was confirmed a second look. Returns whether there was anything. */
  review(): boolean {
    const counts = [...this.lines.values()].flatMap(({ measure, all }) =>
      measure.kind === "counted" ? checksIn(all) : [],
    );
    this.reviewing = this.confirming?.filter((check) => check.regressed) ?? [];
    // A count hardly varies, so one round tells.
    for (const check of this.reviewing) check.review(counts.some((it) => it === check) ? 1 : undefined);
    if (this.reviewing.length === 0) return false;
    // What is still open must not be settled by the sum of both looks. It only watches the second.
    for (const check of this.confirming ?? []) {
      if (check.confirmation?.verdict === "unsettled" && check !== this.speedUp) check.review(Number.POSITIVE_INFINITY);
    }
    return true;
  }

  /** Returns whether the second look overturned anything. */
  endReview(): boolean {
    for (const check of this.confirming ?? []) check.endReview();
    return this.reviewing?.some((check) => !check.regressed) ?? false;
  }

  /** Whether a cost under confirmation was gone by the end of a long round. */
  get fades(): boolean {
    return [...this.lines.values()].some(({ usual, late, measure }) => {
      // Halfway back, so that a slowdown near its limit does not fade by chance.
      const faded = (check: Check): boolean =>
        check.suspect && late !== undefined && late <= Math.sqrt(check.rule.limit);
      // A count's `late` is held against its limit, and says nothing of its notice.
      return measure.kind === "counted" ? faded(usual.limit) : checksIn([usual]).some(faded);
    });
  }

  /** The checks that could fail the benchmark, and whose answers matter now. */
  get active(): Check[] {
    const checks = this.views(canFail).map(({ limit }) => limit);
    const { observations } = this.anyTiming.evidence;
    const unanimous = observations.length > 0 && observations.every(({ ratio }) => ratio > 1);
    const unexplained = unanimous && !checks.some((check) => check.suspect);
    return unexplained ? [...checks, this.anyTiming] : checks;
  }

  /**
   * What is surely above `notice` is held against its limit on fresh rounds too. Once one check is surely above its
   * limit, those that lean the same way go with it.
   */
  get suspects(): Suspects {
    const { active } = this;
    const alarmed = active.some((check) => check.suspect);
    const isSuspect = (check: Check): boolean => check.suspect || (alarmed && check.aboveLimit);
    const suspected = (wanted: (measure: Measure) => boolean): Checks[] =>
      this.views(wanted).filter((view) => checksIn([view]).some(isSuspect));
    const wandering = active.includes(this.anyTiming) && isSuspect(this.anyTiming) ? [this.anyTiming] : [];
    const failing = [...suspected(canFail).map(({ limit }) => limit), ...wandering];
    return {
      failing,
      noticing: checksIn(suspected(() => true)).filter((check) => !failing.includes(check)),
      timed: wandering.length + suspected(({ kind }) => kind === "ratio").length > 0,
    };
  }

  /** The checks that ask for more rounds. */
  get pending(): Check[] {
    const resting = [...this.lines.values()].flatMap((line) => line.resting);
    return this.asking.filter((check) => !resting.includes(check));
  }

  private get asking(): Check[] {
    if (!this.confirming) {
      const { active } = this;
      if (active.some((check) => check.suspect)) return [];
      const open = checksIn(this.views(() => true).filter(({ notice }) => !notice?.suspect));
      return [...open, ...(active.includes(this.anyTiming) ? [this.anyTiming] : [])].filter((check) => check.needs > 0);
    }
    if (this.reviewing) return this.reviewing.filter((check) => check.needs > 0);
    // When the benchmark has failed anyway, its other suspects get only a little longer.
    const failed = this.regressed && !this.speedUp?.needs;
    return this.confirming.filter((check) => check.needs > 0 && !(failed && check.length >= 1.5 * check.shortest));
  }

  get regressed(): boolean {
    return [...this.lines.values()].some((line) => this.fails(line));
  }

  fails(line: Line): boolean {
    return line.exceeded !== undefined && canFail(line.measure) && !this.excuses(line);
  }

  /** Whether a count that is past its limit is only noticed, as the benchmark got faster. */
  excuses({ measure, exceeded }: Line): boolean {
    return exceeded !== undefined && measure.kind === "counted" && measure.excusable && this.speedUp?.suspect === true;
  }

  get wantsLongRound(): boolean {
    const { pending } = this;
    return [...this.lines.values()].some(
      ({ rare }) => rare && checksIn([rare]).some((check) => pending.includes(check)),
    );
  }

  /** Whether pairs differ by much more than their samples do, so that only more pairs will help. */
  get luckDominates(): boolean {
    const { observations = [], median: estimate = 1 } = this.lines.get("cpu")?.usual.limit.evidence ?? {};
    const blurs = observations.flatMap(({ blur }) => blur ?? []);
    const scatter = median(observations.map(({ ratio }) => Math.abs(Math.log(ratio / estimate))));
    return blurs.length >= 4 && median(blurs) < scatter / 3;
  }

  /** Whether samples with the collector running could still tell something new. */
  wantsCollector(memoryGrew: boolean): boolean {
    if (this.speedUp?.needs) return true;
    if (!memoryGrew) return false;
    const line = this.lines.get("cpu_with_gc");
    if (line) return this.pending.includes(line.usual.limit);
    const judged = this.measures.some(({ name }) => name === "cpu_with_gc");
    return judged && !this.confirming && !this.active.some((check) => check.aboveLimit);
  }

  private views(wanted: (measure: Measure) => boolean): Checks[] {
    return [...this.lines.values()].flatMap((line) => (wanted(line.measure) ? line.views : []));
  }

  private lineOf(measure: Measure): Line {
    const line = this.observed.get(measure.name) ?? new Line(measure, { ...this.rules, risk: this.risk });
    this.observed.set(measure.name, line);
    return line;
  }

  /** On identical code the largest rise is as likely to be the larger as the largest fall, so this is a fair coin at worst. */
  private leaderOf(ratios: Map<string, number>): Leader {
    let [leader, fall] = [{ ratio: 0, name: "" }, 1];
    for (const [name, ratio] of ratios) {
      const limit = this.observed.get(name)?.usual.limit.rule.limit ?? 1;
      if (ratio / limit > leader.ratio) leader = { ratio: ratio / limit, name };
      fall = Math.max(fall, 1 / ratio / limit);
    }
    return { ...leader, ratio: leader.ratio / fall };
  }
}

function canFail(measure: Measure): boolean {
  return measure.kind === "ratio" || measure.fails;
}

function recordLong(line: Line, long: Sampled, usual: Sampled): void {
  const { measure, rare } = line;
  const total = rare && observe(measure, "total", long);
  // Unless the candidate waited for something, its wall time only adds the time that other programs had the core.
  if (total) line.add(rare, measure.name === "wall" && !long.waited ? unchanged(total) : total);
  if (long === usual) return;
  line.late ??= observe(measure, "typical", sampledAfter(long.samples.candidate.length >> 1, long, long.n))?.ratio;
}

function unchanged(observation: Observation): Observation {
  return { ...observation, ratio: 1 };
}
