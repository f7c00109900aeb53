import type { Sampler, Taken } from "./sampler.ts";
import { runtimesOf, type Sizing, slower } from "./sizing.ts";

/** Calls past the threshold, since a method is compiled on the call after it and its branches later still. */
const MARGIN = 4;

/** Keeps each request well within the timeout. */
const LONGEST_TURN_MS = 200;

/** Samples in a row during which the JIT must compile nothing. */
const QUIET_SAMPLES = 2;

/** Warms one benchmark's code in a pair whose Ruby has a JIT, until `deadline` at the latest. Without one it does nothing. */
export class WarmUp {
  private last: Taken;

  constructor(
    private readonly sampler: Sampler,
    first: Taken,
    private readonly deadline: number,
  ) {
    this.last = first;
  }

  /** Takes samples of one iteration until everything that a sample calls has passed the JIT's threshold. */
  async passThreshold(): Promise<void> {
    if (!this.compiled) return;
    let calls = Math.max(...runtimesOf(this.last).map(({ jitThreshold }) => jitThreshold)) + MARGIN;
    while (calls > 0 && performance.now() < this.deadline) {
      const each = slower(this.last, ({ elapsed }) => elapsed) / 1e6;
      const turn = Math.min(LONGEST_TURN_MS, (this.deadline - performance.now()) / 2);
      const count = Math.min(calls, Math.max(1, Math.floor(turn / each)));
      this.last = await this.sampler.take(1, 1, "on", count - 1);
      calls -= count;
    }
  }

  /** Takes samples like those that will count, until they leave the JIT with nothing to do. */
  async untilQuiet({ n, collector }: Sizing): Promise<void> {
    for (let before = ""; this.compiled !== before && performance.now() < this.deadline; ) {
      before = this.compiled;
      this.last = await this.sampler.take(n, QUIET_SAMPLES, collector);
    }
  }

  /** The state of both sides' counters; empty without a JIT. */
  private get compiled(): string {
    return runtimesOf(this.last)
      .flatMap(({ compiled }) => compiled ?? [])
      .join();
  }
}
