import { CannotCompare } from "../failure.ts";
import type { Progress } from "../progress.ts";
import type { Settings } from "../settings/settings.ts";
import type { Contest } from "./contest.ts";
import { type Arena, playRounds, secondsSince } from "./rounds.ts";
import { Setback } from "./sampler.ts";

export interface Stages {
  /** Pairs that run the user's checkout. */
  arenas: Arena[];
  /** Pairs that run a clean copy of it. Undefined if none can be made. */
  cleanCopy?(): Promise<Arena[] | undefined>;
  /** Present if native code changed: pairs that run new builds, each with a random layout. Undefined if none can be made. */
  freshLayout?(): Promise<Arena[] | undefined>;
  contests: Contest[];
  settings: Pick<Settings, "confidence" | "warm" | "shard">;
  deadline: number;
  progress: Progress;
}

/**
 * Plays rounds until no benchmark needs another. False if time ran out, and undefined if the rounds cannot be played
 * in that way.
 */
export type Play = () => Promise<boolean | undefined>;

/** The ways in which one run plays its rounds. */
export class Players {
  private rounds = 0;

  constructor(private readonly stages: Stages) {}

  screen(deadline: number): Promise<boolean> {
    return this.play(this.stages.arenas, { stage: "measuring", deadline });
  }

  readonly inCheckout: Play = () => this.play(this.stages.arenas);

  /** As `inCheckout`, for benchmarks that have their verdicts: a failure does not count against them. */
  readonly onTrial: Play = () => this.attempt(this.stages.arenas);

  readonly inCleanCopy: Play = async () => this.attempt(await this.stages.cleanCopy?.());

  /** Rounds of one build share its layout's luck, so each round gets builds of its own. */
  readonly overLayouts: Play = async () => {
    const { contests, deadline, freshLayout } = this.stages;
    while (contests.some(({ needs }) => needs > 0)) {
      const began = performance.now();
      const arenas = (await freshLayout?.())?.map((arena) => startingIn(secondsSince(began), arena));
      if (performance.now() > deadline) return false;
      for (const contest of contests) contest.lastRound = contest.rounds + 1;
      const finished = await this.attempt(arenas);
      for (const contest of contests) contest.lastRound = Number.POSITIVE_INFINITY;
      if (!finished) return finished;
    }
    return true;
  };

  /** A copy may lack something that the benchmarks need, and that is no fault of theirs. */
  private async attempt(arenas: Arena[] | undefined): Promise<boolean | undefined> {
    try {
      return arenas && (await this.play(arenas, { tentative: true }));
    } catch (error) {
      if (error instanceof Setback || error instanceof CannotCompare) return undefined;
      throw error;
    }
  }

  private play(
    arenas: Arena[],
    options: { stage?: "measuring" | "confirming"; deadline?: number; tentative?: boolean } = {},
  ): Promise<boolean> {
    const { contests, settings, progress } = this.stages;
    const { stage = "confirming", deadline = this.stages.deadline, tentative = false } = options;
    const onRound = (): void => {
      this.rounds += 1;
      const settled = contests.filter((contest) => contest.needs === 0).length;
      progress({ type: "round", stage, rounds: this.rounds, settled, total: contests.length });
    };
    return playRounds(arenas, contests, { warm: settings.warm, deadline, tentative, onRound });
  }
}

/** Counts a build as part of what its pairs cost to start, so that expensive rounds get more samples and are fewer. */
function startingIn(startSeconds: number, arena: Arena): Arena {
  return { ...arena, start: async (lane) => ({ ...(await arena.start(lane)), startSeconds }) };
}
