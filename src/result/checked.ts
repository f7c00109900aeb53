import type { BenchmarkResult } from "./result.ts";

/** What `duel check` found. Its `--json` writes this. */
export interface Checked {
  /** `failed` if a benchmark or a file of them has an error, and `error` if nothing could be run. */
  status: "passed" | "failed" | "error";
  /** Why nothing could be run. */
  message: string | null;
  seconds: number;
  warnings: string[];
  benchmarks: CheckedBenchmark[];
}

export interface CheckedBenchmark
  extends Pick<BenchmarkResult, "name" | "file" | "line" | "kind" | "error" | "notes" | "response"> {
  /** What its first call says that it did, such as `status 200`. */
  outcome: string | null;
  /** The nanoseconds of its first call, where later calls find the worker warmer. */
  first_call: number | null;
  measures: CheckedMeasure[];
}

export interface CheckedMeasure {
  name: string;
  kind: "ratio" | "counted";
  /** For one iteration. Times are in nanoseconds, and peak memory is in bytes. */
  value: number;
  unit: string | null;
}

/** A benchmark's entry, with nothing found yet. */
export function unchecked({
  name,
  file,
  line,
  kind,
}: Pick<CheckedBenchmark, "name" | "file" | "line" | "kind">): CheckedBenchmark {
  return {
    name,
    file,
    line,
    kind,
    error: null,
    outcome: null,
    response: null,
    first_call: null,
    measures: [],
    notes: [],
  };
}
