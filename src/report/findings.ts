import { FOLLOW_CPU } from "../result/growth.ts";
import type { Across, BenchmarkResult, Result } from "../result/result.ts";
import { type Reading, readingsOf } from "./readings.ts";

/** In the order of their importance to a reader. */
export const OUTCOMES = ["regressed", "error", "accepted", "improved", "unsettled", "skipped", "same"] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface Finding {
  benchmark: BenchmarkResult;
  outcome: Outcome;
  readings: Reading[];
}

/** A run's benchmarks by outcome, with the largest changes first. */
export type Findings = Record<Outcome, Finding[]>;

export function findingsOf({ benchmarks }: Result): Findings {
  const found: Findings = {
    regressed: [],
    error: [],
    accepted: [],
    improved: [],
    unsettled: [],
    skipped: [],
    same: [],
  };
  for (const benchmark of benchmarks) {
    const readings = readingsOf(benchmark);
    const outcome = outcomeOf(benchmark, readings);
    found[outcome].push({ benchmark, outcome, readings });
  }
  for (const changed of [found.regressed, found.accepted, found.improved]) {
    changed.sort((one, other) => magnitude(other) - magnitude(one) || 0);
  }
  return found;
}

export function allOf(findings: Findings, outcomes: readonly Outcome[] = OUTCOMES): Finding[] {
  return outcomes.flatMap((outcome) => findings[outcome]);
}

/** The readings that gave a benchmark its outcome. */
export function decisive({ outcome, readings }: Finding): Reading[] {
  return readings.filter(({ state }) => state === (outcome === "accepted" ? "regressed" : outcome));
}

/** A benchmark's main timing, then its others, less those that only repeat it. */
export function listedTimings({ readings }: Finding): Reading[] {
  const timings = readings.filter(({ timed }) => timed);
  const main = timings.find(({ measure }) => measure === "cpu") ?? timings[0];
  const adds = (it: Reading): boolean => it !== main && (it.state !== "same" || !FOLLOW_CPU.includes(it.measure));
  return main ? [main, ...timings.filter(adds)] : [];
}

/** Its counts and peak memory, less the counts of a plugin that it makes no use of. */
export function listedCounts({ readings, benchmark }: Finding): Reading[] {
  return readings.filter(({ measure, timed }) => {
    const count = benchmark.counted[measure];
    return !timed && (measure === "allocations" || count?.baseline !== 0 || count.candidate !== 0);
  });
}

/** The measures on which the run as a whole got slower. */
export function slowerAcross({ across }: Result): [measure: string, across: Across][] {
  return Object.entries(across).filter(([, { verdict }]) => verdict === "slower");
}

/** A slowdown across the board counts as one regression, on however many measures. */
export function countsOf(result: Result): Record<"regressions" | "accepted" | "errors" | "improvements", number> {
  const { regressed, accepted, error, improved } = findingsOf(result);
  const across = slowerAcross(result).map(([, found]) => found.accepted);
  return {
    regressions: regressed.length + Number(across.includes(false)),
    accepted: accepted.length + Number(across.length > 0 && !across.includes(false)),
    errors: error.length,
    improvements: improved.length,
  };
}

function outcomeOf(benchmark: BenchmarkResult, readings: Reading[]): Outcome {
  if (benchmark.error !== null) return "error";
  if (benchmark.regressed.length > 0) return benchmark.passed ? "accepted" : "regressed";
  if (!benchmark.passed) return "error";
  if (benchmark.skipped !== null) return "skipped";
  const states = readings.map(({ state }) => state);
  return (["unsettled", "improved"] as const).find((state) => states.includes(state)) ?? "same";
}

function magnitude(finding: Finding): number {
  return decisive(finding).reduce((most, { ratio }) => Math.max(most, Math.abs(Math.log(ratio))), 0);
}
