import { RUN_RISK } from "../result/across.ts";
import type { Contest } from "./contest.ts";
import type { Ledger } from "./ledger.ts";
import type { Pair } from "./pair.ts";
import { Sampler, Setback } from "./sampler.ts";

/** For each of screening and confirmation. */
const MOST_ROUNDS = 40;

/** Suspects come one at a time here, so each gets a hundredth of the run's risk. */
const RISK = RUN_RISK / 100;

/**
 * Measures a Ruby benchmark's first call in workers of its own: in any other, the heap has already grown. `ledger`
 * judges peak memory alone. Returns false if the deadline came first.
 */
export async function measurePeak(
  contest: Contest,
  ledger: Ledger,
  startPair: () => Promise<Pair>,
  deadline: number,
): Promise<boolean> {
  const play = async (): Promise<boolean> => {
    for (let round = 0; round < MOST_ROUNDS && !contest.ending; round++) {
      if (contest.peakLedger && ledger.pending.length === 0) break;
      if (performance.now() > deadline) return false;
      await playRound(contest, ledger, await startPair());
    }
    return true;
  };
  if (!(await play())) return false;
  ledger.confirm(ledger.suspects, RISK);
  return play();
}

async function playRound(contest: Contest, ledger: Ledger, pair: Pair): Promise<void> {
  try {
    const { samples } = await Sampler.with(pair, contest.benchmark, async (_, first) => first);
    ledger.record({ usual: { n: 1, samples } });
    contest.peakLedger = ledger;
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    contest.fail(error);
  } finally {
    await pair.stop();
  }
}
