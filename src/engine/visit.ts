import { bySide } from "../sides.ts";
import type { Contest } from "./contest.ts";
import type { Round } from "./ledger.ts";
import type { Pair } from "./pair.ts";
import { Sampler, type Taken } from "./sampler.ts";
import { type Sizing, size } from "./sizing.ts";
import { WarmUp } from "./warm-up.ts";

export interface Visit {
  /** Whether this pair has the machine to itself. */
  alone: boolean;
  /** This benchmark's share, in nanoseconds, of what it cost to start the pair. */
  startShare: number;
  /** The `performance.now()` at which warming a JIT must end. */
  warmUntil: number;
}

/** Samples a side in an ordinary round, where they fit in the time below. */
const SAMPLES = 6;
const SAMPLING_NS = 30_000_000;
const MOST_SAMPLES = 48;
const LOAD_TRIALS = 5;
/** An undecided benchmark gets that many more samples a round after every so many rounds. */
const ROUNDS_PER_STEP = 12;
const MOST_STEPS = 4;
/** A sample longer than this is not worth repeating just to warm caches. */
const LONGEST_WARMING_NS = 50_000_000;

/** Enough to meet, twice, a cost that comes once in 200 calls; owed wherever they take no longer than this. */
const LONG_CALLS = 400;
const LONG_NS = 250_000_000;

/** Samples with the collector running must be long enough for it to run. */
const COLLECTED_NS = 15_000_000;
const COLLECTED_SAMPLES = 4;

/**
 * Takes one round's samples of one benchmark in `pair`. Undefined if it turns out to need the machine to itself, and
 * does not have it.
 */
export function visit(pair: Pair, contest: Contest, circumstances: Visit): Promise<Round | undefined> {
  return Sampler.with(pair, contest.benchmark, async (sampler, first) => {
    const warmUp = new WarmUp(sampler, first, circumstances.warmUntil);
    await warmUp.passThreshold();
    const sizing = contest.sizing ?? (await size(sampler, contest.ledger.measures, first));
    // Another pair may have sized it meanwhile.
    contest.sizing ??= sizing;
    if (contest.sizing.threaded && !circumstances.alone) return undefined;
    await warmUp.untilQuiet(contest.sizing);
    return await measure(sampler, contest, contest.sizing, circumstances);
  });
}

async function measure(sampler: Sampler, contest: Contest, sizing: Sizing, { startShare }: Visit): Promise<Round> {
  const { n, collector } = sizing;
  const ruby = contest.benchmark.kind === "ruby";
  const forLong = Math.ceil(LONG_CALLS / n);
  const affordable = ruby && forLong * sizing.length <= LONG_NS && forLong * sizing.elapsed <= 2 * LONG_NS;
  if (!affordable) contest.longRound = "done";
  const owed = contest.longRound === "owed";
  if (owed) contest.longRound = "running";
  const long = affordable && (owed || contest.ledger.wantsLongRound);
  const count = Math.max(usualSamples(contest, sizing, startShare), long ? forLong : 0);
  const warming = ruby && sizing.elapsed < LONGEST_WARMING_NS ? 1 : 0;
  try {
    const taken = await sampler.take(n, warming + count, collector);
    const sampled = { n, samples: bySide((side) => taken.samples[side].slice(warming)) };
    contest.calls = Math.max(contest.calls, n * count);
    contest.memoryGrew ||= collector === "held" && memoryGrew(taken, n);
    const round = { sampled, long: !affordable || count >= forLong };
    return contest.memoryGrew && contest.ledger.wantsCollector ? { ...round, collected: await collect(sampler, sizing) } : round;
  } catch (error) {
    if (owed) contest.longRound = "owed";
    throw error;
  }
}

/** More samples make a round's one observation sharper, which pays where rounds are dear or have not been enough. */
function usualSamples(contest: Contest, { elapsed }: Sizing, startShare: number): number {
  const steps = Math.min(1 + Math.floor(contest.stageRounds / ROUNDS_PER_STEP), MOST_STEPS);
  if (contest.benchmark.kind === "load") return LOAD_TRIALS * Math.min(steps, 2);
  const fitting = Math.min(SAMPLES, SAMPLING_NS / (2 * elapsed));
  return Math.max(1, Math.floor(Math.min(Math.max(fitting * steps, startShare / (4 * elapsed)), MOST_SAMPLES)));
}

function memoryGrew({ runtimes: { baseline, candidate } }: Taken, n: number): boolean {
  if (!baseline || !candidate || candidate.objects < n) return false;
  const grew = (before: number, after: number, noticeable: number): boolean => after > 1.25 * before + noticeable;
  return grew(baseline.liveObjects, candidate.liveObjects, 50_000) || grew(baseline.mallocBytes / n, candidate.mallocBytes / n, 4096);
}

async function collect(sampler: Sampler, sizing: Sizing): Promise<Round["sampled"]> {
  const n = Math.ceil((sizing.n * COLLECTED_NS) / Math.max(sizing.length, sizing.elapsed / 2));
  const { samples } = await sampler.take(n, 1 + COLLECTED_SAMPLES, "on");
  return { n, samples: bySide((side) => samples[side].slice(1)) };
}
