import { unmeasured } from "../engine/benchmark-result.ts";
import type { BenchmarkResult } from "../result/result.ts";
import type { FileFailure } from "./language.ts";

/** A file that does not load stands in the result as one benchmark. It is broken if the baseline cannot load it either. */
export function unloadedFiles(
  kind: BenchmarkResult["kind"],
  candidate: FileFailure[] = [],
  baseline: FileFailure[] = [],
): BenchmarkResult[] {
  return candidate.map(({ file, error }) => {
    const benchmark = { name: file, file, line: null, kind };
    const isBroken = baseline.some((failure) => failure.file === file);
    return isBroken ? { ...unmeasured(benchmark, null), broken: error } : unmeasured(benchmark, error);
  });
}
