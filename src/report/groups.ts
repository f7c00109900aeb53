import type { BenchmarkResult } from "../result/result.ts";
import { linesOf } from "../text/plain.ts";
import { allOf, type Finding, type Findings, type Outcome } from "./findings.ts";
import { placeText } from "./links.ts";

/** Benchmarks that are reported as one finding. The first is the most serious, and gives the group its outcome. */
export type Group = [Finding, ...Finding[]];

const FRAME = /^\s+\S+:\d+(:in .*)?$/;

/** Groups the benchmarks of one outcome. Changes are grouped by their likeliest cause, and errors by their message. */
export function groupsOf(findings: Findings, outcome: Outcome): Group[] {
  // A benchmark that was only noticed joins the group of a regression with the same cause.
  const together: Outcome[] = outcome === "regressed" || outcome === "noticed" ? ["regressed", "noticed"] : [outcome];
  return groupBy(allOf(findings, together), causeOf).filter(([first]) => first.outcome === outcome);
}

/** Groups keep the order of their first members. An item with no key is a group by itself. */
export function groupBy<T extends object>(items: T[], keyOf: (item: T) => string | undefined): [T, ...T[]][] {
  const groups = new Map<string | T, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item) ?? item;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function namesOf(findings: Finding[]): string[] {
  return [...new Set(findings.map(({ benchmark }) => benchmark.name))];
}

/** Why a benchmark has no figures. */
export function failureOf({ error, broken, skipped }: BenchmarkResult): string | null {
  return error ?? broken ?? skipped;
}

/** The first line of the reason why a benchmark has no figures. */
export function gistOf(benchmark: BenchmarkResult): string {
  return firstLineOf(failureOf(benchmark) ?? "");
}

export function firstLineOf(reason: string): string {
  return linesOf(reason).find((line) => line.trim()) ?? "No cause was given.";
}

/** Benchmarks reach the same fault through different calls, so only the top line of a backtrace is compared. */
function causeOf({ benchmark }: Finding): string | undefined {
  const failure = failureOf(benchmark);
  if (failure === null) return benchmark.causes[0] && placeText(benchmark.causes[0]);
  const lines = linesOf(failure);
  const raiser = lines.find((line) => FRAME.test(line));
  const isOwn = raiser?.includes(`${benchmark.file}:`);
  return lines.filter((line) => !FRAME.test(line) || (line === raiser && !isOwn)).join("\n");
}
