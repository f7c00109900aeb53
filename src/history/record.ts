import * as z from "zod";
import { CPU_WITH_GC } from "../engine/method.ts";
import { growthsOf } from "../result/growth.ts";
import type { BenchmarkResult } from "../result/result.ts";

// The stored format. A commit's note has one record on each line, as JSON, and the order of the lines means nothing.
// A reader ignores keys that it does not know, so FORMAT changes only if the meaning of a key does.

export const FORMAT = 1;

const entry = z.object({
  name: z.string(),
  /** For each measure, the commit's value divided by that of `base`. It is empty if the two could not be compared. */
  ratios: z.record(z.string(), z.number().positive()),
  /** The measures that were past their limits, and were reported as a regression or as drift. */
  reported: z.array(z.string()).optional(),
});

const record = z.object({
  format: z.literal(FORMAT),
  /** A `push` is compared with its usual baseline. A `check` is compared with an older commit, to test for drift. */
  kind: z.enum(["push", "check"]),
  /** Tells apart the projects of one repository, and the legs of a matrix. It is usually empty. */
  series: z.string(),
  base: z.string(),
  benchmarks: z.array(entry),
});

export type Entry = z.output<typeof entry>;
export type HistoryRecord = z.output<typeof record>;

/** A result has these only when they look bad, so a chain of them could only ever rise. */
const OCCASIONAL = [CPU_WITH_GC.name, "first_call"];

/** Five digits keep a hundredth of a percent, which is far less than a timing's error. */
const DIGITS = 5;

/** A count that is zero on either side has no ratio, and is left out. */
export function entryOf(benchmark: BenchmarkResult, reported = benchmark.regressed): Entry {
  const isUnused = (measure: string): boolean => benchmark.counted[measure]?.baseline === 0;
  const ratios = [...growthsOf(benchmark)]
    .filter(([measure]) => !OCCASIONAL.includes(measure) && !isUnused(measure))
    .filter(([, { ratio }]) => ratio > 0 && Number.isFinite(ratio))
    .map(([measure, { ratio }]) => [measure, Number(ratio.toPrecision(DIGITS))]);
  return { name: benchmark.name, ratios: Object.fromEntries(ratios), ...(reported.length > 0 && { reported }) };
}

/** The record of a push's benchmarks, or undefined if none of them was compared. */
export function pushRecord(series: string, base: string, results: BenchmarkResult[]): HistoryRecord | undefined {
  const benchmarks = results
    .map((benchmark) => entryOf(benchmark))
    .filter(({ ratios, reported }) => reported || Object.keys(ratios).length > 0);
  return benchmarks.length > 0 ? { format: FORMAT, kind: "push", series, base, benchmarks } : undefined;
}

const versioned = z.object({ format: z.int() });

/** Reads one line of a note, or says why it cannot. */
export function parseRecord(line: string): HistoryRecord | "damaged" | "newer" {
  try {
    const data: unknown = JSON.parse(line.trim());
    return versioned.parse(data).format > FORMAT ? "newer" : record.parse(data);
  } catch {
    return "damaged";
  }
}
