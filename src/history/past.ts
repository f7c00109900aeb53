import type { BenchmarkResult } from "../result/result.ts";
import type { History } from "./course.ts";

/** A chart of this many bars fits on a phone's screen. */
const MOST_PUSHES = 24;

/** Whether a report has a section on the benchmark, in which its past would be shown. */
export function hasFinding({ regressed, noticed, drift }: BenchmarkResult): boolean {
  return regressed.length + noticed.length > 0 || drift !== undefined;
}

/** Adds the recent course of the first measure that gave the benchmark a finding and that has been recorded. */
export function withPast(benchmark: BenchmarkResult, history: History): BenchmarkResult {
  const { name, drift, regressed, noticed } = benchmark;
  for (const measure of [...(drift ? [drift.measure] : []), ...regressed, ...noticed]) {
    const { points } = history.courseOf(name, measure);
    const levels = points.filter(({ step }, index) => step !== undefined || index === 0).slice(-MOST_PUSHES - 1);
    const [first, second] = levels;
    if (!first || !second) continue;
    const ratios = levels.map(({ level }) => Number(Math.exp(level - first.level).toPrecision(5)));
    return { ...benchmark, past: { measure, ratios } };
  }
  return benchmark;
}
