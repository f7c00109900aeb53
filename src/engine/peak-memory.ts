import { bySide, type Sides } from "../sides.ts";
import type { Contest } from "./contest.ts";
import type { Pair } from "./pair.ts";
import { Sampler, Setback } from "./sampler.ts";

const LIMIT = 1.1;
const LEAST_GROWTH = 2 ** 20;

/** Fresh workers a side, of which the least peak counts. A growth is put to as many again. */
const WORKERS = 3;

export function peakRegressed({ baseline, candidate }: Sides<number>): boolean {
  return candidate > baseline * LIMIT && candidate > baseline + LEAST_GROWTH;
}

/** Measures a Ruby benchmark's first call in workers of its own: in any other, the heap has already grown. */
export async function measurePeak(contest: Contest, startPair: () => Promise<Pair>): Promise<void> {
  for (
    let round = 0;
    round < WORKERS || (round < 2 * WORKERS && contest.peaks && peakRegressed(contest.peaks));
    round++
  ) {
    if (contest.ending) return;
    const pair = await startPair();
    try {
      const { samples } = await Sampler.with(pair, contest.benchmark, async (_, first) => first);
      contest.notePeaks(bySide((side) => samples[side].flatMap(({ totals }) => totals.peak_memory ?? [])));
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      contest.fail(error);
    } finally {
      await pair.stop();
    }
  }
}
