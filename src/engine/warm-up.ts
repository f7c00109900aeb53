import type { Clock } from "../system/clock.ts";
import type { Sampler, Taken } from "./sampler.ts";
import { runtimesOf, type Sizing, slower } from "./sizing.ts";

/** Calls past the threshold, since a method is compiled on the call after it and its branches later still. */
const MARGIN = 4;

/** Keeps each request well within the timeout. */
const LONGEST_TURN_MS = 200;

/** Samples in a row during which the JIT must compile nothing. */
const QUIET_SAMPLES = 2;

/** Most benchmarks need little, so one may take this share of what is left though many are still to come. */
const LEAST_SHARE = 1 / 3;

/** What one pair may still spend on warming, and how many benchmarks are left to share it, this one included. */
export interface WarmBudget {
  milliseconds: number;
  benchmarks: number;
}

/** Warms one benchmark's code in a pair whose runtime has a JIT. Without one it does nothing. */
export class WarmUp {
  /** Whether the budget ran out before the JIT's threshold was passed. */
  cutShort = false;
  private allowed: number;

  constructor(
    private readonly sampler: Sampler,
    private last: Taken,
    private readonly budget: WarmBudget,
    private readonly clock: Clock,
  ) {
    this.allowed = budget.milliseconds * Math.max(1 / budget.benchmarks, LEAST_SHARE);
  }

  /** Takes samples of one iteration until everything that a sample calls has passed the JIT's threshold. */
  async passThreshold(): Promise<void> {
    if (!this.compiled) return;
    let calls = Math.max(...runtimesOf(this.last).map(({ jitThreshold }) => jitThreshold)) + MARGIN;
    while (calls > 0 && this.allowed > 0) {
      const each = slower(this.last, ({ elapsed }) => elapsed) / 1e6;
      const count = Math.min(calls, Math.max(1, Math.floor(Math.min(LONGEST_TURN_MS, this.allowed / 2) / each)));
      await this.spend(this.sampler.take(1, 1, "on", count - 1));
      calls -= count;
    }
    this.cutShort = calls > 0;
  }

  /** Takes samples like those that will count, until they leave the JIT with nothing to do. */
  async untilQuiet({ n, collector }: Sizing): Promise<void> {
    for (let before = ""; this.compiled !== before && this.allowed > 0; ) {
      before = this.compiled;
      await this.spend(this.sampler.take(n, QUIET_SAMPLES, collector));
    }
  }

  private async spend(taking: Promise<Taken>): Promise<void> {
    const began = this.clock.now();
    this.last = await taking;
    const spent = this.clock.now() - began;
    this.allowed -= spent;
    this.budget.milliseconds -= spent;
  }

  /** The state of both sides' counters; empty without a JIT. */
  private get compiled(): string {
    return runtimesOf(this.last)
      .flatMap(({ compiled }) => compiled ?? [])
      .join();
  }
}
