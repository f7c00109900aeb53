import { bySide, SIDES } from "../sides.ts";
import type { Contest } from "./contest.ts";
import type { Round } from "./ledger.ts";
import type { Sampled } from "./observation.ts";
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
const ROUNDS_PER_STEP = 14;
const MOST_STEPS = 4;
/** A sample longer than this is not worth repeating just to warm caches. */
const LONGEST_WARMING_NS = 50_000_000;

/** Enough to meet, twice, a cost that comes once in 200 calls; owed wherever they take no longer than this. */
const LONG_CALLS = 400;
const LONG_NS = 250_000_000;
/** Only their total matters, so they are made in longer samples, which waste less on taking turns. */
const LONG_SAMPLE_NS = 2_000_000;

/** Samples with the collector running must be long enough for it to run. */
const COLLECTED_NS = 15_000_000;
const COLLECTED_SAMPLES = 4;
/** Until it has run a few times the heap is still growing, and page faults cost more than collections. */
const WARM_COLLECTIONS = 4;
const MOST_WARMING = 8;

/**
 * Takes one round's samples of one benchmark in `pair`. Undefined if it turns out to need the machine to itself, and
 * does not have it.
 */
export function visit(pair: Pair, contest: Contest, circumstances: Visit): Promise<Round | undefined> {
  return Sampler.with(pair, contest.benchmark, async (sampler, first) => {
    const warmUp = new WarmUp(sampler, first, circumstances.warmUntil);
    await warmUp.passThreshold();
    const own = contest.sizing ?? (await size(sampler, contest.ledger.measures, first));
    // Another pair may have sized it meanwhile.
    const sizing = contest.sizing ?? own;
    contest.sizing = sizing;
    if (sizing.threaded && !circumstances.alone) return undefined;
    await warmUp.untilQuiet(sizing);
    const usual = await takeUsual(sampler, contest, sizing, circumstances.startShare);
    const long = await takeLong(sampler, contest, sizing, usual);
    const collected =
      contest.memoryGrew && contest.ledger.wantsCollector ? await takeCollected(sampler, sizing) : undefined;
    contest.calls = Math.max(contest.calls, callsOf(long ?? usual));
    return { usual, long, collected };
  });
}

async function takeUsual(sampler: Sampler, contest: Contest, sizing: Sizing, startShare: number): Promise<Sampled> {
  const { n, collector } = sizing;
  const warming = contest.benchmark.kind === "ruby" && sizing.elapsed < LONGEST_WARMING_NS ? 1 : 0;
  const taken = await sampler.take(n, warming + usualSamples(contest, sizing, startShare), collector);
  contest.memoryGrew ||= collector === "held" && memoryGrew(taken, n);
  return after(warming, taken, n);
}

/** More samples make a round's one observation sharper, which pays where rounds are dear or have not been enough. */
function usualSamples(contest: Contest, { elapsed }: Sizing, startShare: number): number {
  const steps = Math.min(1 + Math.floor(contest.stageRounds / ROUNDS_PER_STEP), MOST_STEPS);
  if (contest.benchmark.kind === "load") return LOAD_TRIALS * Math.min(steps, 2);
  const fitting = Math.min(SAMPLES, SAMPLING_NS / (2 * elapsed));
  const wanted = contest.ledger.luckDominates ? fitting : Math.max(fitting * steps, startShare / (6 * elapsed));
  return Math.max(1, Math.floor(Math.min(wanted, MOST_SAMPLES)));
}

/** The samples on whose total a rare cost is looked for: the usual ones, if they have the calls or more cost too much. */
async function takeLong(
  sampler: Sampler,
  contest: Contest,
  sizing: Sizing,
  usual: Sampled,
): Promise<Sampled | undefined> {
  const asSamples = Math.ceil(LONG_CALLS / sizing.n);
  const affordable = asSamples * sizing.length <= LONG_NS && asSamples * sizing.elapsed <= 2 * LONG_NS;
  if (contest.benchmark.kind !== "ruby" || !affordable || callsOf(usual) >= LONG_CALLS) return usual;
  const owed = contest.longRound === "owed";
  if (!owed && !contest.ledger.wantsLongRound) return undefined;
  if (owed) contest.longRound = "running";
  try {
    const count = Math.min(asSamples, Math.max(SAMPLES, Math.ceil((asSamples * sizing.length) / LONG_SAMPLE_NS)));
    const n = Math.ceil(LONG_CALLS / count);
    // The heap grows to fit the first of them.
    return after(1, await sampler.take(n, 1 + Math.ceil(LONG_CALLS / n), sizing.collector), n);
  } catch (error) {
    if (owed) contest.longRound = "owed";
    throw error;
  }
}

function memoryGrew({ runtimes: { baseline, candidate } }: Taken, n: number): boolean {
  if (!baseline || !candidate || candidate.objects < n) return false;
  const grew = (before: number, now: number, noticeable: number): boolean => now > 1.25 * before + noticeable;
  return (
    grew(baseline.liveObjects, candidate.liveObjects, 50_000) ||
    grew(baseline.mallocBytes / n, candidate.mallocBytes / n, 4096)
  );
}

async function takeCollected(sampler: Sampler, sizing: Sizing): Promise<Sampled> {
  const n = Math.ceil((sizing.n * COLLECTED_NS) / Math.max(sizing.length, sizing.elapsed / 2));
  const collections = bySide(() => 0);
  for (
    let warming = 0;
    warming < MOST_WARMING && SIDES.some((side) => collections[side] < WARM_COLLECTIONS);
    warming++
  ) {
    const { runtimes } = await sampler.take(n, 1, "on");
    for (const side of SIDES) collections[side] += runtimes[side]?.collections ?? 0;
  }
  return after(0, await sampler.take(n, COLLECTED_SAMPLES, "on"), n);
}

function after(warming: number, { samples }: Taken, n: number): Sampled {
  return { n, samples: bySide((side) => samples[side].slice(warming)) };
}

function callsOf({ n, samples }: Sampled): number {
  return n * samples.candidate.length;
}
