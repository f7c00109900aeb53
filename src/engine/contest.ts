import type { Cause } from "../result/result.ts";
import { SIDES } from "../sides.ts";
import { roundsNeeded, type Spent } from "./budget.ts";
import type { Definition } from "./definition.ts";
import { type Ending, endingAfter, headlineOf } from "./ending.ts";
import { FirstCalls } from "./first-call.ts";
import type { Ledger, Round, Suspects } from "./ledger.ts";
import type { Setback } from "./sampler.ts";
import type { Sizing } from "./sizing.ts";

/** So many rounds, all above the limit, are not to be waved through. Nor are fewer, if all are this far above it. */
const TELLING_ROUNDS = 4;
const TELLING_EXCESS = 1.25;

const UNCONFIRMED =
  "It looked slower, but the time limit was reached before that could be confirmed. Raise --time-limit, or split the run with --shard.";

/** A place in the order of a benchmark's rounds. */
export interface Slot {
  round?: Round;
  ended: boolean;
}

/** One benchmark's course through a run. */
export class Contest {
  ending: Ending | undefined;
  /** The first line of the failure that ended it. */
  failure: string | undefined;
  sizing: Sizing | undefined;
  /** With whom it shares workers: with all, with those that failed among all, or with none. */
  company: "all" | "spoilt" | "none" = "all";
  /** Whether a round of many consecutive calls is still owed, under way, or behind it. */
  longRound: "owed" | "running" | "done" = "owed";
  /** Whether the candidate keeps or takes so much more memory that a held collector could hide a cost. */
  memoryGrew = false;
  /** For a Ruby benchmark whose peak memory has been measured. */
  peakLedger: Ledger | undefined;
  readonly firstCalls = new FirstCalls();
  /** Rounds in which a JIT could not be warmed in time. */
  coldRounds = 0;
  readonly notes = new Set<string>();
  doubt: string | undefined;
  causes: Cause[] = [];
  calls = 0;
  rounds = 0;
  seconds = 0;
  /** Seconds spent starting the pairs that it ran in. */
  starting = 0;
  /** Each timing's ratio in every round since confirmation began, and how many such rounds are asked for. */
  fresh: Map<string, number>[] = [];
  freshWanted = 0;
  /** No round beyond this one is begun. */
  lastRound = Number.POSITIVE_INFINITY;

  private stage: Spent = { rounds: 0, seconds: 0, starting: 0 };
  private readonly slots: Slot[] = [];
  private doubtful = 0;
  private baselineFailures = 0;

  constructor(
    readonly benchmark: Definition,
    readonly ledger: Ledger,
    /** The reason to skip it, once the candidate has shown that it can run it. */
    private readonly skipping?: string,
  ) {}

  /** The fewest further rounds that could finish this stage; 0 once it is finished. */
  get needs(): number {
    if (this.ending) return 0;
    const { pending, active, fewestRounds } = this.ledger;
    // What is under doubt cannot be cleared, however many rounds it gets.
    if (this.doubt && this.rounds >= 3 && !active.some((check) => check.aboveLimit)) return 0;
    const spent = {
      rounds: this.stageRounds,
      seconds: this.seconds - this.stage.seconds,
      starting: this.starting - this.stage.starting,
    };
    return Math.max(
      fewestRounds - this.rounds,
      Number(this.longRound !== "done"),
      this.freshWanted - this.fresh.length,
      this.firstCalls.needs,
      roundsNeeded(pending, active, spent),
    );
  }

  /** Whether the rounds under way cannot be enough. */
  get due(): boolean {
    return Math.min(this.needs, this.lastRound - this.rounds) > this.slots.length;
  }

  get stageRounds(): number {
    return this.rounds - this.stage.rounds;
  }

  /** Rounds count in the order they began. The order in which they end could depend on what they saw. */
  reserve(): Slot {
    const slot = { ended: false };
    this.slots.push(slot);
    return slot;
  }

  release(slot: Slot): void {
    slot.ended = true;
    while (this.slots[0]?.ended) {
      const round = this.slots.shift()?.round;
      if (round) this.record(round);
    }
    if (this.slots.length === 0 && this.longRound === "running") this.longRound = "owed";
  }

  /** From here on, rounds are fresh: they played no part in raising a suspicion. */
  beginConfirmation(suspects: Suspects, risk: number): void {
    this.ledger.confirm(suspects, risk);
    this.fresh = [];
    this.freshWanted = 0;
    this.beginStage();
  }

  /** Gives what was confirmed a second look. Returns whether there was anything. */
  beginReview(): boolean {
    this.beginStage();
    return !this.ending && this.ledger.review();
  }

  /** @param amongOthers Whether benchmarks that ran before it in the same workers may be to blame. It is then moved. */
  fail(setback: Setback, amongOthers = false): void {
    if (this.ending?.state === "error") return;
    const { baseline, candidate } = setback.outcomes;
    if (baseline.state !== "done") this.baselineFailures += 1;
    if (amongOthers && !this.ending) {
      this.company = this.company === "all" ? "spoilt" : "none";
      this.notes.add(
        `It was measured apart, as it failed after other benchmarks in the same worker: ${headlineOf(setback)}`,
      );
      return;
    }
    if (this.ending && candidate.state === "done") return;
    const { rounds, baselineFailures, skipping } = this;
    const looksSlower = this.ledger.active.some((check) => check.aboveLimit);
    this.ending = endingAfter(setback, { rounds, baselineFailures, looksSlower, skipping });
    this.failure = this.ending && headlineOf(setback);
  }

  /** Ends a benchmark that the time limit interrupted while it looked slower. Passing it would hide a regression. */
  abandonIfSlower(): void {
    if (this.ending || this.ledger.regressed) return;
    const slower = this.ledger.active.some((check) => {
      const { observations, verdict } = check.evidence;
      if (verdict !== "unsettled") return false;
      const bar = check.rule.limit * (observations.length >= TELLING_ROUNDS ? 1 : TELLING_EXCESS);
      return check.aboveLimit && (check.suspect || observations.every(({ ratio }) => ratio > bar));
    });
    if (slower) this.ending = { state: "error", reason: UNCONFIRMED };
  }

  private beginStage(): void {
    this.stage = { rounds: this.rounds, seconds: this.seconds, starting: this.starting };
  }

  private record(round: Round): void {
    if (this.skipping) this.ending ??= { state: "skipped", reason: this.skipping };
    const ratios = this.ledger.record(round);
    this.rounds += 1;
    if (this.ledger.confirming) this.fresh.push(ratios);
    if (round.long) this.longRound = "done";
    if (round.first) this.firstCalls.add(round.first);
    const samples = SIDES.flatMap((side) => round.usual.samples[side]);
    for (const note of samples.flatMap(({ notes }) => notes ?? [])) this.notes.add(note);
    const doubts = samples.flatMap(({ doubt }) => doubt ?? []);
    if (doubts.length > samples.length / 4) this.doubtful += 1;
    this.doubt = this.doubtful > this.rounds / 2 ? (doubts[0] ?? this.doubt) : undefined;
  }
}
