import type { BenchmarkResult, Result } from "./result.ts";

/** The name of the benchmark that stands for the tests when none of them could be compared. */
export const ALL_TESTS = "tests";

/**
 * Shards divide the tests by file, so several may report one controller action. This keeps the result that says most
 * about each. An action is not removed if another shard still has it.
 */
export function joinActions({ benchmarks, removed }: Result): Pick<Result, "benchmarks" | "removed"> {
  const kept = new Map<string, BenchmarkResult>();
  for (const found of benchmarks.filter(({ kind }) => kind === "test")) {
    const known = kept.get(found.name);
    const [first, second] = known && weightOf(known) >= weightOf(found) ? [known, found] : [found, known];
    kept.set(found.name, { ...first, reached: second?.reached || first.reached });
  }
  if ([...kept.values()].some(({ skipped }) => skipped === null)) kept.delete(ALL_TESTS);
  return {
    benchmarks: [...benchmarks.filter(({ kind }) => kind !== "test"), ...kept.values()],
    removed: removed.filter((name) => !kept.has(name)),
  };
}

function weightOf({ passed, regressed, noticed, skipped, dropped }: BenchmarkResult): number {
  return [dropped, skipped === null, noticed.length > 0, regressed.length > 0, !passed].lastIndexOf(true);
}
