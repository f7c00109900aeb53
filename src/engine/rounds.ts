import { EventEmitter, once } from "node:events";
import { within } from "../system/processes.ts";
import type { Contest, Slot } from "./contest.ts";
import type { Pair } from "./pair.ts";
import { Sampler, Setback } from "./sampler.ts";
import { shuffled } from "./turns.ts";
import { visit } from "./visit.ts";

/** A source of pairs, and the benchmarks that they run. */
export interface Arena {
  /** Pairs at once. */
  lanes: number;
  holds(contest: Contest): boolean;
  /** `startSeconds` is given for a pair that was started ahead of time. */
  start(lane: number): Promise<{ pair: Pair; startSeconds?: number }>;
}

export interface RoundRules {
  /** Seconds that one worker may spend warming a JIT. */
  warm: number;
  /** The `performance.now()` at which to give up. */
  deadline: number;
  onRound(): void;
}

/** Plays rounds, arena by arena, until no benchmark needs another. Returns false if the deadline came first. */
export async function playRounds(arenas: Arena[], contests: Contest[], rules: RoundRules): Promise<boolean> {
  for (const arena of arenas) {
    if (!(await new Lanes(arena, contests, rules).play())) return false;
  }
  return true;
}

class Lanes {
  private readonly pairs = new Set<Pair>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  private playing = 0;
  private stopped = false;

  constructor(
    private readonly arena: Arena,
    private readonly contests: Contest[],
    private readonly rules: RoundRules,
  ) {}

  async play(): Promise<boolean> {
    const seconds = (this.rules.deadline - performance.now()) / 1000;
    if (seconds <= 0) return this.due().length === 0;
    const lanes = Array.from({ length: this.arena.lanes }, (_, lane) => this.runLane(lane));
    try {
      return (await within(seconds, Promise.all(lanes))) !== undefined;
    } finally {
      this.stopped = true;
      await Promise.all([...this.pairs].map((pair) => pair.stop()));
      await Promise.allSettled(lanes);
    }
  }

  private due(): Contest[] {
    return this.contests.filter((contest) => this.arena.holds(contest) && contest.due);
  }

  private async runLane(lane: number): Promise<void> {
    while (!this.stopped) {
      const due = this.due();
      if (due.length > 0) await this.playRound(lane, due);
      else if (this.playing > 0) await once(this.events, "change");
      else return;
    }
  }

  private async playRound(lane: number, due: Contest[]): Promise<void> {
    const entries = forOnePair(due).map((contest) => ({ contest, slot: contest.reserve() }));
    this.playing += 1;
    try {
      const began = performance.now();
      const { pair, startSeconds = secondsSince(began) } = await this.arena.start(lane);
      this.pairs.add(pair);
      await this.visitAll(pair, entries, startSeconds).finally(() => pair.stop());
      this.pairs.delete(pair);
    } finally {
      for (const { contest, slot } of entries) contest.release(slot);
      this.playing -= 1;
      this.events.emit("change");
    }
    this.rules.onRound();
  }

  /**
   * A file that is apart runs when its first benchmark is opened, which is part of what the pair cost to start.
   * @returns The seconds that took, or undefined if it cost a worker.
   */
  private async runUpTo(pair: Pair, first: Contest | undefined): Promise<number | undefined> {
    if (!first || fileApart(first) === null || this.stopped) return 0;
    const began = performance.now();
    try {
      await Sampler.with(pair, first.benchmark, async () => {});
    } catch (error) {
      if (this.stopped) return undefined;
      if (!(error instanceof Setback)) throw error;
      first.fail(error);
      if (error.lostWorker) return undefined;
    }
    return secondsSince(began);
  }

  private async visitAll(pair: Pair, entries: { contest: Contest; slot: Slot }[], startSeconds: number): Promise<void> {
    const running = await this.runUpTo(pair, entries[0]?.contest);
    if (running === undefined) return;
    const share = (startSeconds + running) / entries.length;
    const alone = this.arena.lanes === 1;
    const warm = { milliseconds: this.rules.warm * 1000, benchmarks: 0 };
    for (const [index, { contest, slot }] of entries.entries()) {
      if (this.stopped) return;
      if (contest.needs === 0 || !this.arena.holds(contest)) continue;
      const began = performance.now();
      warm.benchmarks = entries.length - index;
      try {
        slot.round = await visit(pair, contest, { alone, startShare: share * 1e9, warm });
      } catch (error) {
        // Workers that were stopped in mid-sample say nothing about the benchmark.
        if (this.stopped) return;
        if (!(error instanceof Setback)) throw error;
        contest.fail(error);
        if (error.lostWorker) return;
      } finally {
        contest.starting += startSeconds;
        contest.seconds += share + secondsSince(began);
        contest.release(slot);
      }
    }
  }
}

/** Those of `due` that can share workers with the first, in the order to visit them. */
function forOnePair(due: Contest[]): Contest[] {
  const files = due.map(fileApart);
  const together = due.filter((_, index) => files[index] === files[0]);
  return files[0] === null ? shuffled(together) : together;
}

function fileApart({ benchmark }: Contest): string | null {
  return benchmark.kind === "ruby" && benchmark.apart ? benchmark.file : null;
}

export function secondsSince(time: number): number {
  return (performance.now() - time) / 1000;
}
