import type { Evidence } from "./evidence.ts";
import { observe, type Sampled } from "./observation.ts";
import { wantsOnlyCounts, wantsTiming } from "./round-parts.ts";
import type { Abilities } from "./runner.ts";

// How many samples a side takes in one round. More of them make the round's one observation sharper, which pays where
// rounds are expensive or have not been enough.

/** Samples a side in an ordinary round, where they fit in `ns`. An undecided benchmark gets up to `steps` times as many. */
const SAMPLES = 6;
const SAMPLING = { short: { ns: 30_000_000, steps: 4 }, long: { ns: 500_000_000, steps: 2 } };
const ROUNDS_PER_STEP = 14;
const MOST_SAMPLES = 48;
/** Short samples cost far less than the further round that a noisy one would need, so up to this many may fill `ns`. */
const CHEAP = { samples: 12, ns: 12_000_000 };
/** A round takes an even number of samples, unless they are longer than this. */
const LONGEST_PAIRED_NS = 1_000_000_000;

/** Where a pair is expensive to start, samples take the first share of that time again, and a blurred round the second. */
const SHARE_OF_START = { usual: 0.5, blurred: 2 };
/** A round is blurred if its standard error is above this share of the limit's margin. Three sharper ones can clear it. */
const BLURRED = 1 / 4;
/** Fewer samples than this may agree by chance, so a round takes this many if there is time. */
const FEWEST_TELLING = 10;
/** A round whose error is above the whole margin tells nothing. Its samples may take this long, however cheap pairs are. */
const ROUGH_NS = 200_000_000;

export interface Circumstances {
  /** Nanoseconds that one sample takes in all. */
  elapsed: number;
  /** This benchmark's share, in nanoseconds, of what it cost to start the pair. */
  startShare: number;
  /** The rounds that the benchmark has had in this stage. */
  stageRounds: number;
  hasJit: boolean;
  abilities: Abilities;
}

export function usualSamples(evidence: Evidence, circumstances: Circumstances): number {
  const { elapsed, startShare, stageRounds, hasJit, abilities } = circumstances;
  const sampling = SAMPLING[abilities.longSamples ? "long" : "short"];
  const steps = Math.min(1 + Math.floor(stageRounds / ROUNDS_PER_STEP), sampling.steps);
  const within = (ns: number): number => ns / (2 * elapsed);
  const fitting = Math.max(Math.min(SAMPLES, within(sampling.ns)), Math.min(CHEAP.samples, within(CHEAP.ns)));
  // Under a JIT, samples cost too little beside the compiling to save on them.
  const few = wantsOnlyCounts(evidence) || (evidence.main?.luckDominates && !hasJit);
  const wanted = few ? fitting : Math.max(fitting * steps, within(SHARE_OF_START.usual * startShare));
  return Math.max(stepOf(circumstances), whole(wanted, circumstances));
}

/**
 * How many samples to add to those `taken`. It depends on how they scatter and never on their ratio, so it favours
 * neither side.
 */
export function furtherSamples(evidence: Evidence, taken: Sampled, circumstances: Circumstances): number {
  const main = evidence.measures.find((measure) => measure.kind === "ratio" && measure.main);
  const error = main?.kind === "ratio" && wantsTiming(evidence) ? observe(main, taken)?.error : undefined;
  if (error === undefined) return 0;
  const count = taken.samples.candidate.length;
  const blur = error / Math.log(main?.limit ?? 1);
  const wanted = Math.max(count * (blur / BLURRED) ** 2, FEWEST_TELLING);
  const ns = Math.max(SHARE_OF_START.blurred * circumstances.startShare, blur > 1 ? ROUGH_NS : 0);
  return Math.max(0, whole(Math.min(wanted, ns / (2 * circumstances.elapsed)), circumstances) - count);
}

function whole(samples: number, circumstances: Circumstances): number {
  const step = stepOf(circumstances);
  return step * Math.floor(Math.min(samples, MOST_SAMPLES) / step);
}

/** An even number of calls sees what happens on every other one. */
function stepOf({ abilities, elapsed }: Circumstances): number {
  return abilities.repeatsCalls && elapsed < LONGEST_PAIRED_NS ? 2 : 1;
}
