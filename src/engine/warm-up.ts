import type { Clock } from "../system/clock.ts";
import type { Sampler, Taken } from "./sampler.ts";
import { runtimesOf, slower } from "./sizing.ts";

/** Keeps each request well within the timeout. */
const LONGEST_TURN_MS = 200;

/** The share of samples in which the JIT may still compile. A round's estimate leaves out so few disturbed ones. */
const MOST_COMPILING = 1 / 3;
const MOST_RETAKES = 4;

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
  /** Whether the JIT never came to rest, as when each call evaluates new code. */
  restless = false;
  private allowed: number;

  constructor(
    private readonly sampler: Sampler,
    private readonly first: Taken,
    private readonly budget: WarmBudget,
    private readonly clock: Clock,
  ) {
    this.allowed = budget.milliseconds * Math.max(1 / budget.benchmarks, LEAST_SHARE);
  }

  get hasJit(): boolean {
    return runtimesOf(this.first).some(({ jitThreshold }) => jitThreshold > 0);
  }

  /** Takes samples of one iteration until all that they call has passed the JIT's threshold, and returns the last. */
  async passThreshold(): Promise<Taken> {
    let last = this.first;
    // The first call does not count, as it may take other paths than the later ones.
    let calls = Math.max(0, ...runtimesOf(last).map(({ jitThreshold }) => jitThreshold));
    while (calls > 0 && this.allowed > 0) {
      const each = slower(last, ({ elapsed }) => elapsed) / 1e6;
      const count = Math.min(calls, Math.max(1, Math.floor(Math.min(LONGEST_TURN_MS, this.allowed / 2) / each)));
      last = await this.spend(this.sampler.take(1, 1, "on", count - 1));
      calls -= count;
    }
    this.cutShort = calls > 0;
    return last;
  }

  /** Takes the samples that will count, and takes them again while the JIT compiles in too many of them. */
  async quietly(take: () => Promise<Taken>): Promise<Taken> {
    let taken = await take();
    for (let retakes = 0; retakes < MOST_RETAKES && isCompiling(taken) && this.allowed > 0; retakes++) {
      taken = await this.spend(take());
    }
    this.restless = isCompiling(taken) && this.allowed > 0;
    return taken;
  }

  private async spend(taking: Promise<Taken>): Promise<Taken> {
    const began = this.clock.now();
    const taken = await taking;
    const spent = this.clock.now() - began;
    this.allowed -= spent;
    this.budget.milliseconds -= spent;
    return taken;
  }
}

function isCompiling(taken: Taken): boolean {
  return runtimesOf(taken).some(({ compiling }) => compiling > MOST_COMPILING * taken.samples.candidate.length);
}
