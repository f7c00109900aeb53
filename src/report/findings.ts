import { FOLLOW_CPU } from "../result/growth.ts";
import type { Across, BenchmarkResult, Result } from "../result/result.ts";
import { standingOf } from "../result/status.ts";
import { sharedNotes } from "./notes.ts";
import { type Reading, readingsOf } from "./readings.ts";

/** The outcomes that a benchmark can have, most important first. */
export const OUTCOMES = [
  "regressed",
  "error",
  "accepted",
  "noticed",
  "broken",
  "dropped",
  "improved",
  "unsettled",
  "skipped",
  "same",
] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface Finding {
  benchmark: BenchmarkResult;
  outcome: Outcome;
  readings: Reading[];
  /** The benchmark's notes, less those that a report says once for several benchmarks. */
  notes: string[];
}

/** A run's benchmarks by outcome, with the largest changes first. */
export type Findings = Record<Outcome, Finding[]>;

export function findingsOf({ benchmarks }: Pick<Result, "benchmarks">): Findings {
  const found: Findings = {
    regressed: [],
    error: [],
    accepted: [],
    noticed: [],
    broken: [],
    dropped: [],
    improved: [],
    unsettled: [],
    skipped: [],
    same: [],
  };
  const shared = sharedNotes(benchmarks);
  for (const benchmark of benchmarks) {
    const readings = readingsOf(benchmark);
    const outcome = outcomeOf(benchmark, readings);
    found[outcome].push({ benchmark, outcome, readings, notes: benchmark.notes.filter((note) => !shared.has(note)) });
  }
  for (const changed of [found.regressed, found.accepted, found.noticed, found.improved]) {
    changed.sort((one, other) => magnitude(other) - magnitude(one) || 0);
  }
  return found;
}

export function allOf(findings: Findings, outcomes: readonly Outcome[] = OUTCOMES): Finding[] {
  return outcomes.flatMap((outcome) => findings[outcome]);
}

/** The readings that gave a benchmark its outcome. */
function decisive({ outcome, readings }: Finding): Reading[] {
  return readings.filter(({ state }) => state === (outcome === "accepted" ? "regressed" : outcome));
}

/**
 * The readings that gave the outcome, then any others that were noticed. A noticed benchmark also shows what improved,
 * because the growth may be the price of that improvement.
 */
export function changedReadings(finding: Finding): Reading[] {
  const { outcome, readings } = finding;
  if (outcome === "same") return [];
  const also = outcome === "noticed" ? "improved" : "noticed";
  return [...decisive(finding), ...readings.filter(({ state }) => state === also)];
}

/** Whether the measure regressed or was noticed. */
export function grew({ regressed, noticed }: BenchmarkResult, measure: string): boolean {
  return regressed.includes(measure) || noticed.includes(measure);
}

/** Whether a benchmark, or the run as a whole, regressed or was noticed. */
export function anythingGrew(result: Result): boolean {
  const across = [...slowerAcross(result), ...noticedAcross(result)];
  return across.length > 0 || result.benchmarks.some(({ regressed, noticed }) => regressed.length + noticed.length > 0);
}

/** A benchmark's main timing, followed by those of its other timings that add something. */
export function listedTimings({ readings }: Finding): Reading[] {
  const timings = readings.filter(({ timed }) => timed);
  const main = timings.find(({ measure }) => measure === "cpu") ?? timings[0];
  const adds = (it: Reading): boolean => it !== main && (it.state !== "same" || !FOLLOW_CPU.includes(it.measure));
  return main ? [main, ...timings.filter(adds)] : [];
}

/** A benchmark's counts and peak memory, without the counts of plugins that it does not use. */
export function listedCounts({ readings, benchmark }: Finding): Reading[] {
  return readings.filter(({ measure, timed }) => {
    const count = benchmark.counted[measure];
    return !timed && (measure === "allocations" || count?.baseline !== 0 || count.candidate !== 0);
  });
}

/** A Rails request has a dozen counts. The first two are its allocations and its queries. */
const ALWAYS_LISTED = 2;

/** The first of `listedCounts`, and any others that differ between the sides. A short list stays whole. */
export function briefCounts(finding: Finding): Reading[] {
  const all = listedCounts(finding);
  const brief = all.filter(
    ({ state, values }, index) => index < ALWAYS_LISTED || state !== "same" || values.baseline !== values.candidate,
  );
  return all.length - brief.length > 1 ? brief : all;
}

/** `5 other counts unchanged`, or nothing if `shown` has all of the benchmark's counts. */
export function countsLeftOut(finding: Finding, shown: Reading[]): string[] {
  const { length } = listedCounts(finding);
  return length > shown.length ? [`${length - shown.length} other counts unchanged`] : [];
}

/** The measures on which the run as a whole got slower. */
export function slowerAcross({ across }: Result): [measure: string, across: Across][] {
  return Object.entries(across).filter(([, { verdict }]) => verdict === "slower");
}

/** The measures on which the run as a whole got slower, but not by enough to fail. */
export function noticedAcross({ across }: Result): [measure: string, across: Across][] {
  return Object.entries(across).filter(([, { verdict, noticed }]) => noticed && verdict !== "slower");
}

type Counts = Record<"regressions" | "accepted" | "noticed" | "errors" | "improvements", number>;

/**
 * Counts each benchmark once, under its outcome. A slowdown across the board counts once, however many measures show
 * it.
 */
export function countsOf(result: Result): Counts {
  const { regressed, accepted, noticed, error, improved } = findingsOf(result);
  const across = slowerAcross(result).map(([, found]) => found.accepted);
  return {
    regressions: regressed.length + Number(across.includes(false)),
    accepted: accepted.length + Number(across.length > 0 && !across.includes(false)),
    noticed: noticed.length + Number(noticedAcross(result).length > 0),
    errors: error.length,
    improvements: improved.length,
  };
}

function outcomeOf(benchmark: BenchmarkResult, readings: Reading[]): Outcome {
  if (benchmark.error !== null) return "error";
  if (benchmark.regressed.length > 0) return benchmark.passed ? "accepted" : "regressed";
  if (!benchmark.passed) return "error";
  if (benchmark.broken !== null) return "broken";
  if (benchmark.skipped !== null) return benchmark.dropped ? "dropped" : "skipped";
  if (standingOf(benchmark) === "unsettled") return "unsettled";
  const states = readings.map(({ state }) => state);
  return (["noticed", "improved"] as const).find((state) => states.includes(state)) ?? "same";
}

function magnitude(finding: Finding): number {
  return decisive(finding).reduce((most, { ratio }) => Math.max(most, Math.abs(Math.log(ratio))), 0);
}
