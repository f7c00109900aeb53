import { bySide, SIDES } from "../sides.ts";
import { type Sampled, sampledAfter } from "./observation.ts";
import type { Sampler, Taken } from "./sampler.ts";
import type { Sizing } from "./sizing.ts";

// Holding the collector hides what a larger heap or larger buffers cost. Where memory grew, it is also let run.

/** Samples must be long enough for it to run. */
const SAMPLE_NS = 15_000_000;
const SAMPLES = 4;

/** Until it has run a few times the heap is still growing, and page faults cost more than collections. */
const WARM_COLLECTIONS = 4;
const MOST_WARMING = 8;

/** Whether a candidate that allocates keeps far more objects, or takes far more from malloc in each iteration. */
export function memoryGrew({ runtimes: { baseline, candidate } }: Taken, n: number): boolean {
  if (!baseline || !candidate || candidate.objects < n) return false;
  const grew = (before: number, now: number, noticeable: number): boolean => now > 1.25 * before + noticeable;
  return (
    grew(baseline.liveObjects, candidate.liveObjects, 50_000) ||
    grew(baseline.mallocBytes, candidate.mallocBytes, 4096 * n)
  );
}

export async function takeCollected(sampler: Sampler, sizing: Sizing): Promise<Sampled> {
  const n = Math.ceil((sizing.n * SAMPLE_NS) / Math.max(sizing.length, sizing.elapsed / 2));
  const collections = bySide(() => 0);
  const cold = (): boolean => SIDES.some((side) => collections[side] < WARM_COLLECTIONS);
  for (let warming = 0; warming < MOST_WARMING && cold(); warming++) {
    const { runtimes } = await sampler.take(n, 1, "on");
    for (const side of SIDES) collections[side] += runtimes[side]?.collections ?? 0;
  }
  return sampledAfter(0, await sampler.take(n, SAMPLES, "on"), n);
}
