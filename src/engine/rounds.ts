import { CannotCompare } from "../failure.ts";
import { secondsSince } from "../system/clock.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import { BenchmarkFailure } from "./failures.ts";
import type { Plan } from "./plan.ts";
import type { Runners } from "./runner.ts";
import { playRounds, type Schedule } from "./scheduler.ts";

/**
 * Plays rounds until no benchmark needs another. False if time ran out, and undefined if the rounds cannot be played
 * in that way.
 */
export type Play = () => Promise<boolean | undefined>;

/** The ways in which one run plays its rounds. */
export class Rounds {
  private played = 0;

  constructor(
    private readonly plan: Plan,
    private readonly runs: BenchmarkRun[],
  ) {}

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
    const onRound = (): void => {
      const unsettled = new Set(runs.filter(({ needs }) => needs > 0).map(({ benchmark }) => benchmark));
      const total = plan.benchmarks.length;
      plan.progress({ type: "round", stage, rounds: ++this.played, settled: total - unsettled.size, total });
    };
    return playRounds(runners, runs, { ...plan, tentative: false, buildSeconds: 0, onRound, ...changes });
  }
}
