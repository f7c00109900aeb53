import { countGrowth } from "../result/growth.ts";
import type { BenchmarkResult } from "../result/result.ts";
import { SIDES } from "../sides.ts";
import type { Evidence } from "./evidence.ts";
import { BenchmarkFailure } from "./failures.ts";
import { EMPTY_CACHE } from "./measures.ts";
import { partOf, type Sampled, sampledAfter } from "./observation.ts";
import { emptyCacheCalls } from "./round-parts.ts";
import type { Sampler } from "./sampler.ts";

// A warm cache hides the queries that fill it. So a benchmark that uses a cache is also called with that empty, after
// its timings, and only until its counts are settled.

export interface EmptyCacheCalls {
  usual: Sampled;
  /** As in `Round`. */
  repeats: Sampled[];
  /** Why there are no samples. */
  note?: string;
}

/** Both sides make the calls if either uses a cache, as the change may add or remove one. */
export async function takeWithEmptyCache(
  sampler: Sampler,
  evidence: Evidence,
  warm: Sampled,
): Promise<EmptyCacheCalls | undefined> {
  const length = emptyCacheCalls(
    evidence,
    SIDES.some((side) => warm.samples[side].some(({ cached }) => cached)),
  );
  if (length === 0) return undefined;
  try {
    const calls = sampledAfter(0, await sampler.takeWithEmptyCache(length), 1);
    const call = (at: number): Sampled => partOf(calls, at, at + 1);
    return { usual: call(0), repeats: Array.from({ length: length - 1 }, (_, at) => call(at + 1)) };
  } catch (error) {
    // A benchmark may rely on what its setup put in the cache.
    if (!(error instanceof BenchmarkFailure) || error.lostWorker) throw error;
    const note = `It was not judged with an empty cache, where it failed: ${error.headline}`;
    return { usual: partOf(warm, 0, 0), repeats: [], note };
  }
}

/** Removes the counts with an empty cache that say no more than the ordinary ones do. */
export function dropRepeatedCounts(result: BenchmarkResult): void {
  for (const [name, empty] of Object.entries(result.counted)) {
    const ordinary = name.endsWith(EMPTY_CACHE) ? name.slice(0, -EMPTY_CACHE.length) : "";
    const warm = result.counted[ordinary];
    if (!warm) continue;
    const list = [result.regressed, result.noticed].find((names) => names.includes(name));
    const repeats = list
      ? list.includes(ordinary) && countGrowth(empty).extra === countGrowth(warm).extra
      : SIDES.every((side) => empty[side] / empty.n === warm[side] / warm.n);
    if (!repeats) continue;
    list?.splice(list.indexOf(name), 1);
    delete result.counted[name];
    delete result.details[name];
    result.confirmations = result.confirmations.filter(({ measure }) => measure !== name);
  }
}
