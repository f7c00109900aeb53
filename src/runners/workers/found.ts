import { unmeasured } from "../../engine/benchmark-result.ts";
import type { BenchmarkResult } from "../../result/result.ts";
import type { Definition } from "../definition.ts";
import type { Found } from "../runner.ts";
import type { Loaded } from "./protocol.ts";

/** What the sides' workers said of the suite as they loaded it. */
export function foundIn(kind: Definition["kind"], candidate: Loaded | undefined, baseline?: Loaded): Found {
  return {
    defined: { baseline: baseline?.suite?.benchmarks ?? [], candidate: candidate?.suite?.benchmarks ?? [] },
    unloaded: unloadedFiles(kind, candidate, baseline),
    configured: candidate?.suite?.measures ?? {},
  };
}

/** A file that raises as it loads stands in the result as one benchmark. */
function unloadedFiles(
  kind: Definition["kind"],
  candidate: Loaded | undefined,
  baseline: Loaded | undefined,
): BenchmarkResult[] {
  return (candidate?.failures ?? []).map(({ file, error }) => {
    const benchmark = { name: file, file, line: null, kind };
    const isBroken = baseline?.failures.some((failure) => failure.file === file);
    return isBroken ? { ...unmeasured(benchmark, null), broken: error } : unmeasured(benchmark, error);
  });
}
