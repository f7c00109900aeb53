import type { Noise } from "../stats/shortcut.ts";
import { isWorthItAfterFailing, roundsNeeded, type Spent, startsAreExpensive } from "./budget.ts";
import { Evidence, type Round, type Suspects } from "./evidence.ts";
import { type BenchmarkFailure, type Ending, endingAfter } from "./failures.ts";
import type { Measure } from "./measures.ts";
import type { Plan } from "./plan.ts";
import { Remarks } from "./remarks.ts";
import { RoundTaker } from "./round.ts";
import type { Benchmark, Runner, Trace } from "./runner.ts";

/**
 * A runner may doubt its timings, for example when a command leaves work unfinished. More rounds could never clear such
 * a benchmark, so it gets only this many unless it looks slower.
 */
const ROUNDS_UNDER_DOUBT = 3;

const UNCONFIRMED =
  "It looked slower, but the time limit was reached before that could be confirmed. Raise --time-limit, or split the run with --shard.";

/** A position in the order of a benchmark's rounds. */
export interface Slot {
  round?: Round;
  ended: boolean;
}

/** One benchmark's course through a run: which rounds it needs, what it has spent, and how it ended. */
export class BenchmarkRun {
  readonly evidence: Evidence;
  readonly remarks: Remarks;
  readonly taker: RoundTaker;
  /** Whether its measures need workers whose heap nothing has grown yet. Such a run only makes first calls. */
  readonly freshHeap: boolean;

  private ended: Ending | undefined;
  private sharing: "all" | "failed" | "none";
  private readonly spent: Spent = { rounds: 0, seconds: 0, starting: 0 };
  private beforeStage: Spent = { ...this.spent };
  private freshWanted = 0;
  private lastRound = Number.POSITIVE_INFINITY;
  private readonly slots: Slot[] = [];
  private baselineFailures = 0;
  private readonly hasExpensiveRounds: boolean;

  /**
   * @param measures Those of the benchmark's measures that this run judges.
   * @param main The run that judges the others. If that ends without a verdict, so does this one.
   */
  constructor(
    readonly benchmark: Benchmark,
    measures: Measure[],
    { abilities, trace }: Runner,
    private readonly plan: Pick<Plan, "rules" | "baselineMissing"> & { noiseOf(measure: string): Noise },
    private readonly main?: BenchmarkRun,
  ) {
    this.freshHeap = measures.some(({ source }) => source === "fresh heap");
    this.hasExpensiveRounds = abilities.expensiveRounds ?? false;
    this.sharing = this.freshHeap ? "none" : "all";
    this.evidence = new Evidence(measures, plan.rules, plan.noiseOf);
    this.remarks = new Remarks(!abilities.longSamples && !this.freshHeap, abilities);
    this.taker = new RoundTaker(benchmark, this.evidence, abilities, this.freshHeap);
    this.taker.awaitsTrace = trace !== undefined && !this.freshHeap && !plan.baselineMissing;
  }

  get ending(): Ending | undefined {
    return this.ended ?? this.main?.ending;
  }

  /** It shares workers with all benchmarks, with those that also failed after another had run, or with none. */
  get sharesWith(): "all" | "failed" | "none" {
    return this.sharing;
  }

  get rounds(): number {
    return this.spent.rounds;
  }

  get seconds(): number {
    return this.spent.seconds;
  }

  get stageRounds(): number {
    return this.rounds - this.beforeStage.rounds;
  }

  /** The fewest further rounds that could finish this stage; 0 once it is finished. */
  get needs(): number {
    if (this.ending) return 0;
    const { evidence, spent, beforeStage } = this;
    if (this.remarks.doubt && this.rounds >= ROUNDS_UNDER_DOUBT && !evidence.looksSlower) return 0;
    const forChecks = roundsNeeded(evidence.pending, evidence.active, {
      rounds: this.stageRounds,
      seconds: spent.seconds - beforeStage.seconds,
      starting: spent.starting - beforeStage.starting,
    });
    return Math.max(
      evidence.fewestRounds - this.rounds,
      Number(this.taker.owesLongRound),
      this.freshWanted - evidence.fresh.length,
      evidence.firstCalls.needs,
      forChecks > 0 && evidence.isDecided && !isWorthItAfterFailing(forChecks, spent) ? 0 : forChecks,
    );
  }

  /** Whether the rounds under way cannot be enough. */
  get due(): boolean {
    return Math.min(this.needs, this.lastRound - this.rounds) > this.slots.length;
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
    if (this.slots.length === 0) this.taker.allRoundsEnded();
  }

  /** @param starting All that its pair took to start, of which `seconds` has only its share. */
  charge(seconds: number, starting: number): void {
    this.spent.seconds += seconds;
    this.spent.starting += starting;
  }

  /** Undefined if the runner could not trace it. */
  traced(trace: Trace | undefined): void {
    this.taker.awaitsTrace = false;
    this.taker.tracedCalls = trace?.calls ?? 0;
    if (trace) this.evidence.traced(trace);
  }

  /** From now on it gets workers of its own. */
  isolate(): void {
    this.sharing = "none";
  }

  /** Begins no more than so many further rounds, until this is called again. */
  allow(rounds: number): void {
    this.lastRound = this.rounds + rounds;
  }

  /** Asks for so many rounds of confirmation in all, whatever its own checks need. */
  wantFresh(rounds: number): void {
    this.freshWanted = rounds;
  }

  /** From here on, rounds are fresh: they played no part in raising a suspicion. */
  beginConfirmation(suspects: Suspects, risk: number): void {
    this.evidence.confirm(suspects, risk);
    this.wantFresh(0);
    this.beforeStage = { ...this.spent };
  }

  /** Gives what was confirmed a second look. Returns whether there was anything. */
  beginReview(): boolean {
    this.beforeStage = { ...this.spent };
    return !this.ending && this.evidence.review();
  }

  /** @param amongOthers Whether benchmarks that ran before it in the same workers may be to blame. It is then moved. */
  fail(failure: BenchmarkFailure, amongOthers: boolean): void {
    const { baseline, candidate } = failure.replies;
    if (this.ended?.state === "error" || (this.ended && candidate.state === "done")) return;
    if (baseline.state !== "done") this.baselineFailures += 1;
    if (amongOthers && !this.ended) {
      this.sharing = this.sharing === "all" ? "failed" : "none";
      this.remarks.add(
        `It was measured apart, as it failed after other benchmarks in the same worker: ${failure.headline}`,
      );
      return;
    }
    const { baselineFailures, evidence, plan } = this;
    // Rounds that ended may still be waiting for an earlier one to be counted.
    const rounds = this.rounds + this.slots.filter(({ round }) => round).length;
    const { baselineMissing } = plan;
    this.ended = endingAfter(failure, { rounds, baselineFailures, looksSlower: evidence.looksSlower, baselineMissing });
  }

  /** Ends a benchmark that the time limit interrupted while it looked slower. Passing it would hide a regression. */
  abandonIfSlower(): void {
    if (this.evidence.isLeftSlower) this.ended ??= { state: "error", reason: UNCONFIRMED };
  }

  private record(round: Round): void {
    const { baselineMissing } = this.plan;
    if (baselineMissing) this.ended ??= { state: "skipped", reason: baselineMissing };
    this.spent.rounds += 1;
    this.evidence.isExpensive = this.hasExpensiveRounds || startsAreExpensive(this.spent);
    this.evidence.record(round);
    this.remarks.record(round);
    this.taker.record(round);
  }
}
