import type { BenchmarkResult } from "../result/result.ts";

/**
 * The notes that several benchmarks carry, each with their names, so that a report can say them once. A merged run may
 * have several benchmarks of one name, and a note that tells those apart stays with its benchmark.
 */
export function sharedNotes(benchmarks: BenchmarkResult[]): Map<string, string[]> {
  const namesakes = new Map<string, number>();
  const carriers = new Map<string, Map<string, number>>();
  for (const { name, notes } of benchmarks) {
    tally(namesakes, name);
    for (const note of new Set(notes)) carriers.set(note, tally(carriers.get(note) ?? new Map(), name));
  }
  const shared = [...carriers].filter(
    ([, counts]) => counts.size > 1 && [...counts].every(([name, count]) => count === namesakes.get(name)),
  );
  return new Map(shared.map(([note, counts]) => [note, [...counts.keys()]]));
}

function tally(counts: Map<string, number>, name: string): Map<string, number> {
  return counts.set(name, (counts.get(name) ?? 0) + 1);
}
