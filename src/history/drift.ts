import { growthsOf } from "../result/growth.ts";
import type { BenchmarkResult, Drift, Result } from "../result/result.ts";
import { linesOf } from "../text/plain.ts";
import { counting } from "../text/units.ts";
import { type History, levelAt, pushesOf } from "./course.ts";
import { entryOf, FORMAT, type HistoryRecord } from "./record.ts";
import { type Suspect, suspectsIn } from "./suspects.ts";

/** Compares some benchmarks of the newest commit with an older one. */
export type CompareWith = (base: string, names: string[]) => Promise<Pick<Result, "benchmarks" | "message">>;

export interface Checked {
  /** What the comparisons found, to be recorded whether or not it is drift. */
  records: HistoryRecord[];
  /** The confirmed drift, by benchmark. */
  drifts: Map<string, Drift>;
  warnings: string[];
}

/** Each old commit has to be installed and built. Suspects that are left over wait for the next push. */
const MOST_COMPARISONS = 3;

/** A suspect shares another's comparison if that spans this much of its own rise. */
const MOST_OF_IT = 3 / 4;

/**
 * A timing that is just past its limit seldom fails, and half of the time it reads below the limit. Drift fails nothing
 * and should not come late, so it is reported from this share of the limit, which is 4% by default.
 */
const NEAR = 4 / 5;

const COMMITS_NAMED = 3;

/**
 * Looks for drift up to the history's last commit, and confirms it by comparing that commit with older ones.
 * @param benchmarks The last commit's results against `base`, which the history must already hold.
 */
export async function checkForDrift(
  history: History,
  benchmarks: BenchmarkResult[],
  base: string,
  compareWith: CompareWith,
): Promise<Checked> {
  const checked: Checked = { records: [], drifts: new Map(), warnings: [] };
  let suspects = suspectsIn(history, benchmarks, base);
  while (checked.records.length < MOST_COMPARISONS) {
    const [first] = suspects;
    // Only a chain that is past its limit is urgent enough to hold the job up again.
    if (!first || (checked.records.length > 0 && first.share < 1)) break;
    const names = new Set(suspects.filter((it) => isSpanned(it, first.from)).map(({ name }) => name));
    await check(history, first.from, [...names], compareWith, checked);
    suspects = suspects.filter(({ name }) => !names.has(name));
  }
  return checked;
}

function isSpanned({ course, from }: Suspect, by: number): boolean {
  const riseSince = (at: number): number => levelAt(course, Number.POSITIVE_INFINITY) - levelAt(course, at);
  return by >= course.start && by >= (course.points[0]?.at ?? 0) && riseSince(by) >= riseSince(from) * MOST_OF_IT;
}

async function check(
  history: History,
  from: number,
  names: string[],
  compareWith: CompareWith,
  { records, drifts, warnings }: Checked,
): Promise<void> {
  const base = history.commitAt(from).commit;
  const { benchmarks, message } = await compareWith(base, names);
  const byName = new Map(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const entries = names.map((name) => {
    const benchmark = byName.get(name);
    if (!benchmark) return { name, ratios: {} };
    const measure = confirmedMeasure(benchmark);
    if (measure) drifts.set(name, driftOf(history, from, benchmark, measure));
    return entryOf(benchmark, measure ? [measure] : []);
  });
  records.push({ format: FORMAT, kind: "check", series: history.series, base, benchmarks: entries });

  const lost = entries.filter(({ ratios }) => Object.keys(ratios).length === 0);
  if (lost.length === 0) return;
  const { error, skipped, broken } = byName.get(lost[0]?.name ?? "") ?? {};
  const [reason] = linesOf(error ?? skipped ?? broken ?? message ?? "");
  warnings.push(
    `${counting(lost.length, "benchmark")} may have drifted since ${base.slice(0, 7)}, but could not be compared with that commit. The next push tries a later one. ${reason}`.trim(),
  );
}

/** The first measure that failed, or that was confirmed to be slower and is near its limit. */
function confirmedMeasure(benchmark: BenchmarkResult): string | undefined {
  const { timed, regressed, noticed } = benchmark;
  const isNear = (measure: string): boolean => {
    const timing = timed[measure];
    return timing !== undefined && noticed.includes(measure) && timing.median - 1 > (timing.limit - 1) * NEAR;
  };
  return Object.keys(entryOf(benchmark).ratios).find((measure) => regressed.includes(measure) || isNear(measure));
}

function driftOf(history: History, from: number, benchmark: BenchmarkResult, measure: string): Drift {
  const pushes = pushesOf(history.courseOf(benchmark.name, measure)).filter(({ at }) => at > from);
  const largest = pushes.filter(({ step }) => step > 0).sort((one, other) => other.step - one.step);
  return {
    measure,
    ratio: growthsOf(benchmark).get(measure)?.ratio ?? 1,
    since: { commit: history.commitAt(from).commit },
    pushes: pushes.length,
    commits: largest.slice(0, COMMITS_NAMED).map(({ at, step }) => {
      const { commit, subject } = history.commitAt(at);
      return { commit, subject, ratio: Math.exp(step) };
    }),
  };
}
