import { EventEmitter, once } from "node:events";
import { secondsSince } from "../system/clock.ts";
import type { BenchmarkRun, Slot } from "./benchmark-run.ts";
import { BenchmarkFailure } from "./failures.ts";
import type { Plan } from "./plan.ts";
import type { Pair, Runner, Runners } from "./runner.ts";
import { Sampler, type Taken } from "./sampler.ts";
import { shuffled } from "./turns.ts";

export interface Schedule extends Pick<Plan, "rules" | "deadline" | "clock" | "random"> {
  /** Whether a benchmark's failure is thrown, and not held against it. */
  tentative: boolean;
  /** Seconds of building that count as part of what each pair took to start. */
  buildSeconds: number;
  onRound(): void;
  /** Called as each benchmark ends its part in a round. */
  onTurn(): void;
  onFailure(run: BenchmarkRun): void;
}

/** How a benchmark fared that a pair has already run. */
type Earlier = "ran" | "failed";

interface Booking {
  run: BenchmarkRun;
  slot: Slot;
}

/** Starts pair after pair, runner by runner, until no benchmark needs another round. False if the deadline came first. */
export async function playRounds(runners: Runners, runs: BenchmarkRun[], schedule: Schedule): Promise<boolean> {
  for (const [kind, runner] of Object.entries(runners)) {
    const own = runs.filter(({ benchmark }) => benchmark.kind === kind);
    // What turns out to use other threads is left for a pair that has every core.
    for (const alone of runner.abilities.parallel ? [false, true] : [true]) {
      if (!(await new Scheduler(runner, own, alone, schedule).play())) return false;
    }
  }
  return true;
}

/** Keeps one runner's lanes busy. A lane has one pair at a time. */
class Scheduler {
  private readonly pairs = new Set<Pair>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  private playing = 0;
  private stopped = false;

  /** @param alone Whether there is one lane, with the machine to itself. */
  constructor(
    private readonly runner: Runner,
    private readonly runs: BenchmarkRun[],
    private readonly alone: boolean,
    private readonly schedule: Schedule,
  ) {}

  async play(): Promise<boolean> {
    const { deadline, clock, rules } = this.schedule;
    if (this.due().length === 0) return true;
    const seconds = (deadline - clock.now()) / 1000;
    if (seconds <= 0) return false;
    const length = this.alone ? 1 : rules.jobs;
    const lanes = Array.from({ length }, async (_, lane) => {
      if (lane === length - 1) await this.trace();
      await this.runLane(lane);
    });
    try {
      return (await clock.within(seconds, Promise.all(lanes))) !== undefined;
    } finally {
      this.stopped = true;
      await Promise.all([...this.pairs].map((pair) => pair.stop()));
      await Promise.allSettled(lanes);
    }
  }

  private fits({ taker }: BenchmarkRun): boolean {
    return this.alone || !taker.sizing?.threaded;
  }

  private due(): BenchmarkRun[] {
    return this.runs.filter((run) => this.fits(run) && run.due);
  }

  /** Tracing needs a core, so it takes the place of a round. */
  private async trace(): Promise<void> {
    const runs = this.runs.filter(({ taker }) => taker.awaitsTrace);
    if (runs.length === 0) return;
    await this.whileBusy(async () => {
      const traces = await this.runner.trace?.(runs.map(({ benchmark }) => benchmark));
      for (const run of runs) run.traced(traces?.get(run.benchmark));
    });
  }

  /** An idle lane waits for the busy ones, as what they find may call for more rounds. */
  private async whileBusy(work: () => Promise<void>): Promise<void> {
    this.playing += 1;
    try {
      await work();
    } finally {
      this.playing -= 1;
      this.events.emit("change");
    }
  }

  private async runLane(lane: number): Promise<void> {
    while (!this.stopped) {
      const due = this.due();
      if (due.length > 0) await this.whileBusy(() => this.playRound(lane, this.forOnePair(due)));
      else if (this.playing > 0) await once(this.events, "change");
      else return;
    }
  }

  /** Those of `due` that can share workers with the first, in the order to run them. */
  private forOnePair(due: BenchmarkRun[]): BenchmarkRun[] {
    // One that failed among others is tried apart before anything else, so that its error is known early.
    const first = due.find((run) => run.sharesWith !== "all" && run.rounds === 0 && !run.freshHeap) ?? due[0];
    if (!first) return [];
    const { sharesWith, benchmark } = first;
    const shares = (other: BenchmarkRun): boolean =>
      other.sharesWith === sharesWith && other.benchmark.sequence === benchmark.sequence;
    const together = sharesWith === "none" ? [first] : due.filter(shares);
    return benchmark.sequence === undefined ? shuffled(together, this.schedule.random) : together;
  }

  private async playRound(lane: number, runs: BenchmarkRun[]): Promise<void> {
    const { clock, buildSeconds } = this.schedule;
    const entries = runs.map((run) => ({ run, slot: run.reserve() }));
    try {
      const began = clock.now();
      const hurried = runs.every(({ taker }) => taker.mayHurry);
      const screening = runs.every(({ evidence }) => evidence.isScreening);
      const use = { screening, lane: this.alone ? null : lane, peak: runs.some(({ freshHeap }) => freshHeap), hurried };
      const { pair, startSeconds = secondsSince(began, clock) } = await this.runner.start(use);
      this.pairs.add(pair);
      await this.takeAll(pair, entries, startSeconds + buildSeconds, hurried).finally(() => pair.stop());
      this.pairs.delete(pair);
    } finally {
      for (const { run, slot } of entries) run.release(slot);
    }
    this.schedule.onRound();
  }

  private async takeAll(pair: Pair, entries: Booking[], startSeconds: number, hurried: boolean): Promise<void> {
    const { clock, random, rules } = this.schedule;
    const began = clock.now();
    const lead = entries[0]?.run;
    let first: Taken | undefined;
    // A sequence runs up to its first benchmark when that is opened, which is part of what the pair cost to start.
    if (lead?.benchmark.sequence !== undefined && !lead.freshHeap && !this.stopped) {
      try {
        first = await new Sampler(pair, lead.benchmark, random).whileOpen(async (taken) => taken);
      } catch (error) {
        if (!this.survives(error, lead, [])) return;
      }
    }
    const share = (startSeconds + secondsSince(began, clock)) / entries.length;
    const warm = { milliseconds: rules.warm * 1000, benchmarks: 0 };
    const occasion = { alone: this.alone, startShare: share * 1e9, warm, hurried, clock };
    const earlier: Earlier[] = [];
    for (const [index, { run, slot }] of entries.entries()) {
      if (this.stopped) return;
      if (run.needs === 0 || !this.fits(run)) continue;
      const began = clock.now();
      warm.benchmarks = entries.length - index;
      try {
        const own = { stageRounds: run.stageRounds, first: run === lead ? first : undefined };
        slot.round = await run.taker.take(new Sampler(pair, run.benchmark, random), { ...occasion, ...own });
        earlier.push("ran");
      } catch (error) {
        if (!this.survives(error, run, earlier)) return;
        earlier.push("failed");
      } finally {
        run.charge(share + secondsSince(began, clock), startSeconds);
        run.release(slot);
      }
      this.schedule.onTurn();
    }
  }

  /** Notes a benchmark's failure, and says whether its pair can go on. */
  private survives(error: unknown, run: BenchmarkRun, earlier: Earlier[]): boolean {
    // Workers that were stopped in mid-sample say nothing about the benchmark.
    if (this.stopped) return false;
    if (error instanceof BenchmarkFailure && error.isBlameless) return false;
    if (!(error instanceof BenchmarkFailure) || this.schedule.tentative) throw error;
    run.fail(error, this.runner.abilities.sharesProcesses && this.mayComeFromNeighbour(error, earlier));
    this.schedule.onFailure(run);
    return !error.lostWorker;
  }

  /** Trying a benchmark apart costs a pair. That is skipped if another has already failed alone with the same message. */
  private mayComeFromNeighbour({ replies, headline }: BenchmarkFailure, earlier: Earlier[]): boolean {
    // New benchmarks fail on the baseline one after another, and leave nothing behind there.
    const suspects = replies.candidate.state === "done" ? earlier.filter((it) => it === "ran") : earlier;
    return suspects.length > 0 && !this.runs.some(({ ending }) => ending?.headline === headline);
  }
}
