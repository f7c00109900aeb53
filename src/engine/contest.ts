import type { Cause } from "../result/result.ts";
import { SIDES } from "../sides.ts";
import type { Check } from "../stats/check.ts";
import type { Definition } from "./definition.ts";
import type { Ledger, Round } from "./ledger.ts";
import type { Setback } from "./sampler.ts";
import type { Sizing } from "./sizing.ts";

/**
 * What each stage may spend on a benchmark, by whether it looks slower. `seconds` counts its samples and its share of
 * starting workers, and `starting` all of their starting. However slow those are, it gets `least` times the fewest
 * rounds that could settle it, or just the fewest once `MOST_SECONDS` are gone.
 */
const BUDGETS = {
  harmless: { seconds: 12, starting: 12, least: 1.25 },
  suspicious: { seconds: 36, starting: 120, least: 3 },
};
const MOST_ROUNDS = 240;
const MOST_SECONDS = 120;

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
  ending: { state: "skipped" | "error"; reason: string } | undefined;
  sizing: Sizing | undefined;
  /** Whether a round of many consecutive calls is still owed, under way, or behind it. */
  longRound: "owed" | "running" | "done" = "owed";
  /** Whether the candidate keeps or takes so much more memory that a held collector could hide a cost. */
  memoryGrew = false;
  /** For a Ruby benchmark whose peak memory has been measured. */
  peakLedger: Ledger | undefined;
  /** Rounds in which a JIT could not be warmed in time. */
  coldRounds = 0;
  readonly notes: string[] = [];
  doubt: string | undefined;
  causes: Cause[] = [];
  calls = 0;
  rounds = 0;
  seconds = 0;
  /** Seconds spent starting the pairs that it ran in. */
  starting = 0;
  /** Each timing's ratio in every round since confirmation began, and how many such rounds are asked for. */
  readonly fresh: Map<string, number>[] = [];
  freshWanted = 0;

  /** Where `rounds`, `seconds` and `starting` stood when this stage began. */
  private stage = { rounds: 0, seconds: 0, starting: 0 };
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
    // What is under doubt cannot settle, however many rounds it gets.
    if (this.doubt && this.rounds >= 3) return 0;
    const { pending } = this.ledger;
    const allowance = this.allowance(pending);
    const forChecks = pending.map((check) => (check.couldChange(allowance) ? Math.min(check.needs, allowance) : 0));
    const owed = Math.max(this.ledger.fewestRounds - this.rounds, Number(this.longRound !== "done"));
    return Math.max(owed, this.freshWanted - this.fresh.length, ...forChecks);
  }

  /** Whether the rounds under way cannot be enough. */
  get due(): boolean {
    return this.needs > this.slots.length;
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
  beginConfirmation(suspects: Check[], risk: number): void {
    this.ledger.confirm(suspects, risk);
    this.stage = { rounds: this.rounds, seconds: this.seconds, starting: this.starting };
  }

  /**
   * The candidate's failure is an error. The baseline's is a reason to skip, but only when it repeats, and not once the
   * candidate looks slower: an accident must not let a regression through.
   */
  fail({ outcomes: { baseline, candidate } }: Setback): void {
    if (this.ending?.state === "error") return;
    if (candidate.state !== "done") this.ending = { state: "error", reason: candidate.error };
    if (baseline.state === "done" || this.ending || ++this.baselineFailures <= 1 + this.rounds / 4) return;
    const suspicious = baseline.state === "lost" || this.ledger.active.some((check) => check.aboveLimit);
    this.ending =
      suspicious && this.rounds >= 3
        ? { state: "error", reason: `On the baseline, which had run it before: ${baseline.error}` }
        : { state: "skipped", reason: this.skipping ?? baseline.error };
  }

  /** Ends a benchmark that the time limit interrupted while it looked slower. Passing it would hide a regression. */
  abandonIfSlower(): void {
    if (this.ending || this.doubt || this.ledger.regressed) return;
    const slower = this.ledger.active.some((check) => {
      const { observations, verdict } = check.evidence;
      if (verdict !== "unsettled") return false;
      const bar = check.rule.limit * (observations.length >= TELLING_ROUNDS ? 1 : TELLING_EXCESS);
      return check.aboveLimit && (check.suspect || observations.every(({ ratio }) => ratio > bar));
    });
    if (slower) this.ending = { state: "error", reason: UNCONFIRMED };
  }

  private record(round: Round): void {
    if (this.skipping) this.ending ??= { state: "skipped", reason: this.skipping };
    const { samples } = round.usual;
    const ratios = this.ledger.record(round);
    this.rounds += 1;
    if (this.ledger.confirming) this.fresh.push(ratios);
    if (round.long) this.longRound = "done";
    const doubts = SIDES.flatMap((side) => samples[side]).flatMap(({ doubt }) => doubt ?? []);
    if (doubts.length > samples.candidate.length / 2) this.doubtful += 1;
    this.doubt = this.doubtful > this.rounds / 2 ? (doubts[0] ?? this.doubt) : undefined;
  }

  /** How many more rounds the budget is known to allow. */
  private allowance(pending: Check[]): number {
    const seconds = this.seconds - this.stage.seconds;
    const shortest = Math.max(...pending.map((check) => check.shortest));
    const budget = BUDGETS[pending.some((check) => check.aboveLimit) ? "suspicious" : "harmless"];
    const dear = seconds >= budget.seconds || this.starting - this.stage.starting >= budget.starting;
    const most = seconds >= MOST_SECONDS ? shortest : dear ? Math.ceil(budget.least * shortest) : MOST_ROUNDS;
    return Math.max(most, shortest) - this.stageRounds;
  }
}
