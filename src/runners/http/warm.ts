import { SIDES, type Sides } from "../../sides.ts";
import type { Trial } from "./window.ts";

/**
 * A trial is short so that both sides see the same machine load, but long compared with its unmeasured start and end.
 */
const TRIAL_MS = 20;
const WARMING_MS = 10;

/** A server behind a pool answers in waves, and a trial with only one or two of them cannot tell its rate. */
export const LEAST_WAVES = 4;

/** YJIT compiles a method at its 30th call. */
const LEAST_REQUESTS = 40;

/**
 * Node's HTTP server gets about six times as fast over its first 5,000 requests, with plateaus on the way. That
 * matters, and is affordable, only where a request takes very little time.
 */
const LEAST_QUICK_REQUESTS = 6000;
const QUICK_MS = 0.15;

/** Warm-up ends once neither side has beaten its best time by `GAIN` for this long. */
const QUIET_MS = 30;
const GAIN = 0.9;

export interface Warmed {
  /** In a trial of the right length for the slower side. A multiple of the concurrency. */
  requests: number;
  /** About how long such a trial takes, with its unmeasured start and end. */
  milliseconds: number;
}

/** The warm-up of two servers, one for each side, over all the benchmarks that share them. */
export class Warming {
  private served = 0;

  constructor(private millisecondsLeft: number) {}

  /**
   * Loads both servers with the same requests until they stop getting faster. There is always one trial.
   * @param trials Runs a trial on each side at once. Undefined if one failed.
   */
  async run(trials: (requests: number) => Promise<Sides<Trial> | undefined>, concurrency: number): Promise<Warmed> {
    let deadline: number | undefined;
    const best = { baseline: Number.POSITIVE_INFINITY, candidate: Number.POSITIVE_INFINITY };
    const slower = (): number => Math.max(best.baseline, best.candidate);
    let [requests, sent, quiet] = [concurrency, 0, 0];
    // The cap keeps one freak reading of a tiny trial from setting the size.
    const lasting = (ms: number): number =>
      concurrency * Math.max(1, Math.round(Math.min(ms / slower(), requests * 8) / concurrency));
    const cold = (): boolean =>
      quiet < QUIET_MS || sent < LEAST_REQUESTS || (slower() < QUICK_MS && this.served + sent < LEAST_QUICK_REQUESTS);
    do {
      const both = await trials(requests);
      // The first trial may have waited for a server to get ready.
      deadline ??= performance.now() + this.millisecondsLeft;
      if (!both) break;
      sent += requests + concurrency;
      quiet += Math.max(both.baseline.elapsed, both.candidate.elapsed);
      for (const side of SIDES) {
        const each = both[side].duration / requests;
        if (each < best[side] * GAIN) quiet = 0;
        best[side] = Math.min(best[side], each);
      }
      requests = lasting(WARMING_MS);
    } while (cold() && performance.now() < deadline);
    this.served += sent;
    this.millisecondsLeft = deadline - performance.now();
    const sized = Math.max(lasting(TRIAL_MS), concurrency === 1 ? 1 : LEAST_WAVES * concurrency);
    return { requests: sized, milliseconds: (sized + 2 * concurrency - 1) * slower() };
  }
}
