import { EventEmitter, once } from "node:events";
import { within } from "../system/processes.ts";
import type { Contest, Slot } from "./contest.ts";
import { headlineOf } from "./ending.ts";
import type { Pair } from "./pair.ts";
import { Sampler, Setback, type Taken } from "./sampler.ts";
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
  /** Whether a benchmark's failure is thrown, as a Setback, and not held against it. */
  tentative: boolean;
  onRound(): void;
}

/** How a benchmark fared that a pair has already visited. */
type Earlier = "ran" | "failed";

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

  private async visitAll(pair: Pair, entries: { contest: Contest; slot: Slot }[], startSeconds: number): Promise<void> {
    const began = performance.now();
    const lead = entries[0]?.contest;
    let first: Taken | undefined;
    // A file that is apart runs when its first benchmark is opened, which is part of what the pair cost to start.
    if (lead && fileApart(lead) !== null && !this.stopped) {
      try {
        first = await Sampler.with(pair, lead.benchmark, async (_, taken) => taken);
      } catch (error) {
        if (!this.survives(error, lead, [])) return;
      }
    }
    const share = (startSeconds + secondsSince(began)) / entries.length;
    const alone = this.arena.lanes === 1;
    const warm = { milliseconds: this.rules.warm * 1000, benchmarks: 0 };
    const earlier: Earlier[] = [];
    for (const [index, { contest, slot }] of entries.entries()) {
      if (this.stopped) return;
      if (contest.needs === 0 || !this.arena.holds(contest)) continue;
      const began = performance.now();
      warm.benchmarks = entries.length - index;
      try {
        slot.round = await visit(pair, contest, {
          alone,
          startShare: share * 1e9,
          warm,
          first: index === 0 ? first : undefined,
        });
        earlier.push("ran");
      } catch (error) {
        if (!this.survives(error, contest, earlier)) return;
        earlier.push("failed");
      } finally {
        contest.starting += startSeconds;
        contest.seconds += share + secondsSince(began);
        contest.release(slot);
      }
    }
  }

  /** Notes a benchmark's failure, and says whether its pair can go on. */
  private survives(error: unknown, contest: Contest, earlier: Earlier[]): boolean {
    // Workers that were stopped in mid-sample say nothing about the benchmark.
    if (this.stopped) return false;
    if (!(error instanceof Setback) || this.rules.tentative) throw error;
    contest.fail(error, contest.benchmark.kind !== "process" && this.mayBeSpoilt(error, earlier));
    return !error.lostWorker;
  }

  /** Trying a failure apart costs a pair, so that is left out where others have already failed alone in the same words. */
  private mayBeSpoilt(setback: Setback, earlier: Earlier[]): boolean {
    // New benchmarks fail on the baseline one after another, and leave nothing behind there.
    const suspects = setback.outcomes.candidate.state === "done" ? earlier.filter((it) => it === "ran") : earlier;
    const headline = headlineOf(setback);
    return suspects.length > 0 && !this.contests.some(({ failure }) => failure === headline);
  }
}

/** Those of `due` that can share workers with the first, in the order to visit them. */
function forOnePair([first, ...others]: Contest[]): Contest[] {
  if (!first) return [];
  const { company } = first;
  const shares = (other: Contest): boolean => other.company === company && fileApart(other) === fileApart(first);
  const together = [first, ...(company === "none" ? [] : others.filter(shares))];
  return fileApart(first) === null ? shuffled(together) : together;
}

function fileApart({ benchmark }: Contest): string | null {
  return benchmark.kind === "ruby" && benchmark.apart ? benchmark.file : null;
}

export function secondsSince(time: number): number {
  return (performance.now() - time) / 1000;
}
