import { Check } from "../stats/check.ts";
import { fewestObservations, riskOf } from "../stats/intervals.ts";
import { median } from "../stats/spread.ts";
import type { Measure } from "./measures.ts";
import { type Observation, observe, type Sampled, sampledAfter } from "./observation.ts";

/** What one round gave for one benchmark. */
export interface Round {
  usual: Sampled;
  /** Enough consecutive calls to meet a rare cost, or as many as can be afforded. */
  long?: Sampled;
  /** Further samples, with the collector running. */
  collected?: Sampled;
}

export interface Line {
  measure: Measure;
  /** Observed in every round. */
  usual: Check<Observation>;
  /** Observed in long rounds only, on totals. */
  rare?: Check<Observation>;
  /** Rounds in which the measure was read and above its floor, less those in which it was not. */
  presence: number;
  /** The ratio over the later half of the first long round. */
  late?: number;
}

interface Leader {
  ratio: number;
  name: string;
}

/** Rounds for which a measure is pursued while it looks harmless. Other timings are pursued until they settle. */
const PATIENCE: Record<string, number> = { wall: 24, cpu_with_gc: 3 };
const PATIENCE_FOR_COUNTS = 3;

/** Totals are noisier than typical samples by about this much. */
const BEYOND_A_STEADY_COST = 1.04;

/** Pauses are what these measure, so no sample is set aside. */
const JUDGED_ON_TOTALS = ["cpu_with_gc", "request_time"];

/** The evidence on one benchmark: a check for each way in which it can regress. */
export class Ledger {
  /** By measure. One that most rounds do not show is left out. */
  lines = new Map<string, Line>();
  private readonly observed = new Map<string, Line>();
  /** Above its limit in a round where some timing, whichever it is, was slower by more than any was faster. */
  readonly anyTiming: Check<Leader>;
  /** The checks put to fresh rounds; undefined until screening has ended. */
  confirming: Check[] | undefined;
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
      const observation =
        sampled && observe(measure, JUDGED_ON_TOTALS.includes(measure.name) ? "total" : "typical", sampled);
      if (!sampled) continue;
      const line = this.lineOf(measure);
      line.presence += observation ? 1 : -1;
      if (!observation) continue;
      line.usual.add(observation);
      const total = line.rare && round.long && observe(measure, "total", round.long);
      if (total) line.rare?.add(total);
      if (round.long && round.long !== round.usual)
        line.late ??= observe(measure, "typical", laterHalf(round.long))?.ratio;
      if (measure.kind === "ratio" && !collector) ratios.set(measure.name, observation.ratio);
    }
    this.lines = new Map([...this.observed].filter(([, { presence }]) => presence >= 0));
    if (ratios.size > 1) this.anyTiming.add(this.leaderOf(ratios));
    return ratios;
  }

  /** The fewest rounds that could clear the benchmark. */
  get fewestRounds(): number {
    const timed = this.measures.some(({ kind }) => kind === "ratio");
    return timed ? fewestObservations(this.risk) : PATIENCE_FOR_COUNTS;
  }

  /** Starts the fresh series of each of `suspects`, which may wrongly say `slower` with a chance of `risk`. */
  confirm(suspects: Check[], risk: number): void {
    for (const check of suspects) check.confirm(risk);
    this.confirming = suspects;
  }

  /** Whether a cost under confirmation was gone by the end of a long round. */
  get fades(): boolean {
    return [...this.lines.values()].some(({ usual, late }) => {
      // Halfway back, so that a slowdown near its limit does not fade by chance.
      const halfway = Math.sqrt(usual.rule.limit);
      return usual.suspect && late !== undefined && late <= halfway;
    });
  }

  /** The checks whose answers matter now. */
  get active(): Check[] {
    const checks = [...this.lines.values()].flatMap((line) => [line.usual, ...(this.rareCheckOf(line) ?? [])]);
    const { observations } = this.anyTiming.evidence;
    const unanimous = observations.length > 0 && observations.every(({ ratio }) => ratio > 1);
    const unexplained = unanimous && !checks.some((check) => check.suspect);
    return unexplained ? [...checks, this.anyTiming] : checks;
  }

  /** Once one check has raised a suspicion, those that lean the same way go to confirmation with it. */
  get suspects(): Check[] {
    const { active } = this;
    return active.some((check) => check.suspect) ? active.filter((check) => check.aboveLimit) : [];
  }

  /** The checks that ask for more rounds. */
  get pending(): Check[] {
    if (!this.confirming) {
      const { active } = this;
      return active.some((check) => check.suspect) ? [] : active.filter((check) => check.needs > 0);
    }
    // When the benchmark has failed anyway, its other suspects get only a little longer.
    const { regressed } = this;
    return this.confirming.filter((check) => check.needs > 0 && !(regressed && check.length >= 1.5 * check.shortest));
  }

  get regressed(): boolean {
    return this.confirming?.some((check) => check.regressed && check !== this.anyTiming) ?? false;
  }

  get wantsLongRound(): boolean {
    const { pending } = this;
    return [...this.lines.values()].some(({ rare }) => rare && pending.includes(rare));
  }

  /** Whether pairs differ by much more than their samples do, so that only more pairs will help. */
  get luckDominates(): boolean {
    const { observations = [], median: estimate = 1 } = this.lines.get("cpu")?.usual.evidence ?? {};
    const blurs = observations.flatMap(({ blur }) => blur ?? []);
    const scatter = median(observations.map(({ ratio }) => Math.abs(Math.log(ratio / estimate))));
    return blurs.length >= 4 && median(blurs) < scatter / 3;
  }

  /** Whether samples with the collector running could still tell something new. */
  get wantsCollector(): boolean {
    const line = this.lines.get("cpu_with_gc");
    if (line) return this.pending.includes(line.usual);
    const judged = this.measures.some(({ name }) => name === "cpu_with_gc");
    return judged && !this.confirming && !this.active.some((check) => check.aboveLimit);
  }

  /** Totals are worth their long rounds only where they show a cost that the usual rounds do not. */
  private rareCheckOf({ measure, usual, rare }: Line): [Check] | undefined {
    if (!rare || rare.length === 0) return undefined;
    const leaning = usual.suspect || usual.aboveLimit;
    if (measure.kind === "counted") return leaning ? undefined : [rare];
    // A steady cost near the limit may never settle, and must not hide a larger rare one.
    const margin = rare.rule.limit * (leaning ? BEYOND_A_STEADY_COST : 1);
    return rare.evidence.median > usual.evidence.median * margin ? [rare] : undefined;
  }

  private lineOf(measure: Measure): Line {
    const known = this.observed.get(measure.name);
    if (known) return known;
    const counted = measure.kind === "counted";
    const rule = { limit: counted ? 1 : measure.limit, risk: this.risk };
    const patience = counted ? PATIENCE_FOR_COUNTS : (PATIENCE[measure.name] ?? Number.POSITIVE_INFINITY);
    const line: Line = { measure, usual: new Check({ ...rule, patience, fewest: this.rules.processes }), presence: 0 };
    if (counted ? measure.name !== "peak_memory" : measure.name === "cpu")
      line.rare = new Check({ ...rule, patience: 0, fewest: 0 });
    this.observed.set(measure.name, line);
    return line;
  }

  /** On identical code the largest rise is as likely to be the larger as the largest fall, so this is a fair coin at worst. */
  private leaderOf(ratios: Map<string, number>): Leader {
    let [leader, fall] = [{ ratio: 0, name: "" }, 1];
    for (const [name, ratio] of ratios) {
      const limit = this.observed.get(name)?.usual.rule.limit ?? 1;
      if (ratio / limit > leader.ratio) leader = { ratio: ratio / limit, name };
      fall = Math.max(fall, 1 / ratio / limit);
    }
    return { ...leader, ratio: leader.ratio / fall };
  }
}

function laterHalf(sampled: Sampled): Sampled {
  return sampledAfter(sampled.samples.candidate.length >> 1, sampled, sampled.n);
}
