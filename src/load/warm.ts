import { SIDES, type Sides } from "../sides.ts";
import type { Trial } from "./window.ts";

/** Short enough for both sides to meet the same host, and long enough to be worth a trial's unmeasured start and end. */
const TRIAL_MS = 20;
const WARMING_MS = 10;

/** YJIT compiles a method at its 30th call. */
const LEAST_REQUESTS = 40;

/** Warm-up ends after this many trials in a row in which neither side beat its best time by `GAIN`. */
const QUIET_TRIALS = 3;
const GAIN = 0.9;

/**
 * Loads both servers with the same requests until they stop getting faster.
 * @param trials Runs a trial on each side at once. Undefined if one failed.
 * @param deadline The `performance.now()` after which no more trials start.
 * @returns The requests in a trial of the right length for the slower side, a multiple of `concurrency`.
 */
export async function warm(
  trials: (requests: number) => Promise<Sides<Trial> | undefined>,
  concurrency: number,
  deadline: number,
): Promise<number> {
  const best = { baseline: Number.POSITIVE_INFINITY, candidate: Number.POSITIVE_INFINITY };
  let requests = concurrency;
  // The cap keeps one freak reading of a tiny trial from setting the size.
  const lasting = (ms: number): number => {
    const fitting = Math.min(ms / Math.max(best.baseline, best.candidate), requests * 8);
    return concurrency * Math.max(1, Math.round(fitting / concurrency));
  };
  let sent = 0;
  let quiet = 0;
  do {
    const both = await trials(requests);
    if (!both) break;
    sent += requests + concurrency;
    quiet++;
    for (const side of SIDES) {
      const each = both[side].duration / requests;
      if (each < best[side] * GAIN) quiet = 0;
      best[side] = Math.min(best[side], each);
    }
    requests = lasting(WARMING_MS);
  } while ((quiet < QUIET_TRIALS || sent < LEAST_REQUESTS) && performance.now() < deadline);
  return lasting(TRIAL_MS);
}
