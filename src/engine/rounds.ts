import { CannotCompare } from "../failure.ts";
import { secondsSince } from "../system/clock.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import { BenchmarkFailure } from "./failures.ts";
import type { Plan } from "./plan.ts";
import type { Runners } from "./runner.ts";
import { playRounds, type Schedule } from "./scheduler.ts";
import { type Phase, Standings } from "./standings.ts";

/**
 * Plays rounds until no benchmark needs another. False if time ran out, and undefined if the rounds cannot be played
 * in that way.
 */
export type Play = () => Promise<boolean | undefined>;

/** A round of many benchmarks can take minutes, so progress is also told within one after this long. */
const QUIET_SECONDS = 10;

/** The ways in which one run plays its rounds. */
export class Rounds {
  private readonly standings: Standings;
  private stage: "measuring" | "confirming" = "measuring";
  private played = 0;
  private toldAt: number;

  constructor(
    private readonly plan: Plan,
    private readonly runs: BenchmarkRun[],
  ) {
    this.standings = new Standings(runs);
    this.toldAt = plan.clock.now();
  }

  screen(deadline: number): Promise<boolean> {
    return this.play(this.plan.runners, { deadline }, "measuring");
  }

  readonly inPlace: Play = () => this.play(this.plan.runners, {});

  /** For benchmarks that have their verdicts: a failure does not count against them. */
  readonly tentativelyInPlace: Play = () => this.attempt(this.plan.runners);

  readonly inCleanCopy: Play = async () => this.attempt(await this.plan.cleanCopy());

  /** Rounds of one build share its layout's luck, so each round gets builds of its own. */
  readonly overLayouts: Play = async () => {
    const { deadline, freshLayout, clock } = this.plan;
    while (this.runs.some(({ needs }) => needs > 0)) {
      const began = clock.now();
      const runners = await freshLayout?.();
      if (clock.now() > deadline) return false;
      for (const run of this.runs) run.allow(1);
      const finished = await this.attempt(runners, secondsSince(began, clock));
      for (const run of this.runs) run.allow(Number.POSITIVE_INFINITY);
      if (!finished) return finished;
    }
    return true;
  };

  /** Tells where the benchmarks stand once no round is left to play. */
  finish(): void {
    this.tell("over");
  }

  /** A copy may lack something that the benchmarks need, and that is no fault of theirs. */
  private async attempt(runners: Runners | undefined, buildSeconds = 0): Promise<boolean | undefined> {
    try {
      return runners && (await this.play(runners, { tentative: true, buildSeconds }));
    } catch (error) {
      if (error instanceof BenchmarkFailure || error instanceof CannotCompare) return undefined;
      throw error;
    }
  }

  private play(
    runners: Runners,
    changes: Partial<Schedule>,
    stage: "measuring" | "confirming" = "confirming",
  ): Promise<boolean> {
    const { plan, runs } = this;
    this.standings.forget();
    const onRound = (): void => {
      this.stage = stage;
      this.played += 1;
      this.tell(stage);
    };
    const onTurn = (): void => {
      if (secondsSince(this.toldAt, plan.clock) < QUIET_SECONDS) return;
      this.stage = stage;
      this.tell(stage, this.played + 1);
    };
    const listeners = { onRound, onTurn, onFailure: (run: BenchmarkRun): void => this.tellFailure(run) };
    return playRounds(runners, runs, { ...plan, tentative: false, buildSeconds: 0, ...listeners, ...changes });
  }

  private tell(phase: Phase, rounds = this.played): void {
    this.toldAt = this.plan.clock.now();
    this.plan.progress({ type: "round", stage: this.stage, rounds, ...this.standings.tally(phase) });
  }

  /**
   * Tells only of a failure that stands. One that will be tried apart has no ending yet, a skipped benchmark may be run
   * again with other files, and a failure on a fresh heap may end as no more than a note.
   */
  private tellFailure({ benchmark: { name }, ending, freshHeap }: BenchmarkRun): void {
    if (!ending || ending.state === "skipped" || freshHeap) return;
    this.plan.progress({ type: "failure", name, reason: ending.reason, onBothSides: ending.state === "broken" });
  }
}
