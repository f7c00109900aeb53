import type { Standing } from "../progress.ts";
import { linesOf, oneLine } from "../text/plain.ts";
import { amount, counting } from "../text/units.ts";
import type { BenchmarkResult, Result } from "./result.ts";

/** The most reasons that a message quotes. The result file has the reason for every benchmark. */
const MOST_REASONS = 5;

/** The status that a run's judged benchmarks add up to. */
export function statusOf({ benchmarks, across }: Pick<Result, "benchmarks" | "across">): Result["status"] {
  const slowerAcross = Object.values(across).some(({ verdict, accepted }) => verdict === "slower" && !accepted);
  if (slowerAcross || benchmarks.some(({ passed }) => !passed)) return "failed";
  return benchmarks.every((it) => it.skipped !== null || it.broken !== null) ? "nothing_to_compare" : "passed";
}

/**
 * Works out the status of a result, unless that is `error` already. To compare nothing is an error too, unless every
 * benchmark is new or the missing baseline has been accepted. A shard leaves that question to the merge.
 */
export function withStatus(result: Result): Result {
  if (result.status === "error") return result;
  const status = statusOf(result);
  const lost = result.benchmarks.filter(isLost);
  const isEmptied = result.benchmarks.length === 0 && result.removed.length > 0;
  if (status !== "nothing_to_compare" || (lost.length === 0 && !isEmptied) || result.shard || result.unprepared) {
    return { ...result, status };
  }
  const message = isEmptied ? allRemoved(result.removed) : nothingCompared(lost);
  return { ...result, status: "error", unprepared: "baseline", message };
}

/** Whether a benchmark passes without having been compared, though it is not new. */
export function isLost({ dropped, broken }: BenchmarkResult): boolean {
  return dropped || broken !== null;
}

/** Where a judged benchmark stands. */
export function standingOf(benchmark: BenchmarkResult): Standing {
  const { error, broken, skipped, regressed, noticed, timed } = benchmark;
  if (error !== null || broken !== null) return "failed";
  if (skipped !== null) return "skipped";
  // A timing that looks `slower` without having regressed was not confirmed.
  const isOpen = Object.values(timed).some(({ verdict }) => verdict === "unsettled" || verdict === "slower");
  return isOpen && regressed.length + noticed.length === 0 ? "unsettled" : "settled";
}

function allRemoved(names: string[]): string {
  const more = names.length > MOST_REASONS ? ` and ${amount(names.length - MOST_REASONS)} more` : "";
  const shown = names.slice(0, MOST_REASONS).map(oneLine).join(", ");
  return `Nothing could be compared: this change removes every benchmark (${shown}${more}).`;
}

function nothingCompared(lost: BenchmarkResult[]): string {
  const nameByReason = new Map<string, string>();
  for (const { name, skipped, broken } of lost) {
    const reason = broken ?? skipped ?? "No cause was given.";
    if (!nameByReason.has(reason)) nameByReason.set(reason, name);
  }
  const quoted = [...nameByReason]
    .slice(0, MOST_REASONS)
    .map(([reason, name], index) => `${oneLine(name)}: ${index === 0 ? reason.trimEnd() : linesOf(reason)[0]}`);
  const left = nameByReason.size - quoted.length;
  return [
    `Nothing could be compared: no benchmark runs on both sides, and ${counting(lost.length, "benchmark")} should have.`,
    ...quoted,
    ...(left > 0 ? [`The result file has ${amount(left)} more.`] : []),
  ].join("\n");
}
