import { memoryGrew, takeCollected } from "./collector.ts";
import type { Contest } from "./contest.ts";
import { firstCallOf } from "./first-call.ts";
import type { Round } from "./ledger.ts";
import { runIn, takeLong } from "./long-round.ts";
import { callsOf, type Sampled, sampledAfter } from "./observation.ts";
import type { Pair } from "./pair.ts";
import { Sampler, type Taken } from "./sampler.ts";
import { quicken, type Sizing, size } from "./sizing.ts";
import { type WarmBudget, WarmUp } from "./warm-up.ts";

export interface Visit {
  /** Whether this pair has the machine to itself. */
  alone: boolean;
  /** This benchmark's share, in nanoseconds, of what it cost to start the pair. */
  startShare: number;
  warm: WarmBudget;
  /** Its first call, if these workers have made that already. */
  first?: Taken;
}

/** Samples a side in an ordinary round, where they fit in the time below. */
const SAMPLES = 6;
const SAMPLING_NS = 30_000_000;
const MOST_SAMPLES = 48;
/** Servers are far noisier, and their samples longer. */
const LOAD_SAMPLING_NS = 500_000_000;
const MOST_LOAD_STEPS = 2;
/** An undecided benchmark gets that many more samples a round after every so many rounds. */
const ROUNDS_PER_STEP = 14;
const MOST_STEPS = 4;
/** A sample longer than this is not worth repeating just to warm caches; or, past the second, to see two calls. */
const LONGEST_WARMING_NS = 50_000_000;
const LONGEST_PAIRED_NS = 1_000_000_000;

/**
 * Takes one round's samples of one benchmark in `pair`. Undefined if it turns out to need the machine to itself, and
 * does not have it.
 */
export function visit(pair: Pair, contest: Contest, circumstances: Visit): Promise<Round | undefined> {
  const began = performance.now();
  return Sampler.with(pair, contest.benchmark, async (sampler, first) => {
    // Servers start as a benchmark is opened.
    const starting = contest.benchmark.kind === "load" ? (performance.now() - began) * 1e6 : circumstances.startShare;
    const warmUp = new WarmUp(sampler, first, circumstances.warm);
    await warmUp.passThreshold();
    const own = contest.sizing ?? (await size(sampler, contest.ledger.measures, first));
    // Another pair may have sized it meanwhile.
    const sizing = contest.sizing ?? own;
    contest.sizing = sizing;
    if (sizing.threaded && !circumstances.alone) return undefined;
    await runIn(sampler, contest, sizing);
    await warmUp.untilQuiet(sizing);
    const usual = await takeUsual(sampler, contest, sizing, starting);
    if (contest.rounds === 0) quicken(sizing, contest.ledger.measures, usual);
    const long = await takeLong(sampler, contest, sizing, usual);
    const collected = contest.ledger.wantsCollector(contest.memoryGrew)
      ? await takeCollected(sampler, sizing)
      : undefined;
    contest.calls = Math.max(contest.calls, callsOf(long ?? usual));
    contest.coldRounds += Number(warmUp.cutShort);
    return {
      usual,
      long,
      collected,
      first: contest.benchmark.kind === "ruby" ? firstCallOf(circumstances.first ?? first) : undefined,
    };
  });
}

async function takeUsual(sampler: Sampler, contest: Contest, sizing: Sizing, startShare: number): Promise<Sampled> {
  const { n, collector } = sizing;
  const warming = contest.benchmark.kind === "ruby" && sizing.elapsed < LONGEST_WARMING_NS ? 1 : 0;
  const taken = await sampler.take(n, warming + usualSamples(contest, sizing, startShare), collector);
  contest.memoryGrew ||= collector === "held" && memoryGrew(taken, n);
  return sampledAfter(warming, taken, n);
}

/** More samples make a round's one observation sharper, which pays where rounds are dear or have not been enough. */
function usualSamples({ benchmark, ledger, stageRounds }: Contest, { elapsed }: Sizing, startShare: number): number {
  const [sampling, mostSteps] =
    benchmark.kind === "load" ? [LOAD_SAMPLING_NS, MOST_LOAD_STEPS] : [SAMPLING_NS, MOST_STEPS];
  const steps = Math.min(1 + Math.floor(stageRounds / ROUNDS_PER_STEP), mostSteps);
  const fitting = Math.min(SAMPLES, sampling / (2 * elapsed));
  const wanted = ledger.luckDominates ? fitting : Math.max(fitting * steps, startShare / (6 * elapsed));
  // An even number of calls sees what happens on every other one.
  const step = benchmark.kind === "ruby" && elapsed < LONGEST_PAIRED_NS ? 2 : 1;
  return step * Math.max(1, Math.floor(Math.min(wanted, MOST_SAMPLES) / step));
}
