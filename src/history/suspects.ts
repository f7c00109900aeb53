import { PEAK_MEMORY } from "../engine/method.ts";
import { allowedGrowth } from "../result/growth.ts";
import type { BenchmarkResult } from "../result/result.ts";
import { type Course, type History, levelAt } from "./course.ts";

/** A measure whose chain of ratios has risen enough to be worth a real comparison. */
export interface Suspect {
  name: string;
  course: Course;
  /** The place at which it cost least. */
  from: number;
  /** How far it has risen since, as a share of its limit. */
  share: number;
}

/**
 * The share of the remaining room that a chain must use up. It starts at half of the limit, which leaves the other half
 * for the chain's error. If a comparison then finds 3% of 5%, the next is made when the chain says 4%.
 */
const SUSPICIOUS = 1 / 2;

/** A count that has not changed must not be suspected again for the rounding of its logarithm. */
const ROUNDING = 1e-9;

/**
 * The measures that may have drifted by the history's last commit, the likeliest first.
 * @param benchmarks That commit's results, which give today's limits.
 * @param base The commit that they were compared with. A rise since then has been judged already.
 */
export function suspectsIn(history: History, benchmarks: BenchmarkResult[], base: string): Suspect[] {
  const suspects = benchmarks.flatMap((benchmark) =>
    [...limitsOf(benchmark)].flatMap(([measure, limit]) => {
      const course = history.courseOf(benchmark.name, measure);
      const rise = riseOf(course, Math.log(limit));
      return rise && history.commitAt(rise.from).commit !== base ? { name: benchmark.name, course, ...rise } : [];
    }),
  );
  return suspects.sort((one, other) => other.share - one.share);
}

function riseOf(course: Course, limit: number): Pick<Suspect, "from" | "share"> | undefined {
  const points = course.points.filter(({ at }) => at >= course.start);
  const least = Math.min(...points.map(({ level }) => level));
  const lowest = points.findLast(({ level }) => level === least);
  if (!lowest) return undefined;
  const rise = levelAt(course, Number.POSITIVE_INFINITY) - least;
  const known = course.checked > lowest.at ? levelAt(course, course.checked) - least : 0;
  const room = Math.max(0, limit - known);
  return rise > known + room * SUSPICIOUS + ROUNDING ? { from: lowest.at, share: rise / limit } : undefined;
}

/** The ratio at which each measure fails, for those that can grow without failing at once. */
export function limitsOf({ timed, counted, memory }: BenchmarkResult): Map<string, number> {
  const limits = new Map(Object.entries(timed).map(([measure, { limit }]) => [measure, limit]));
  for (const [measure, count] of Object.entries(counted)) {
    if (count.fails && count.baseline > 0) limits.set(measure, 1 + allowedGrowth(count) / count.baseline);
  }
  // A result does not give the limit of peak memory. The comparison that confirms a suspicion uses the real one.
  if (memory) limits.set(PEAK_MEMORY.name, PEAK_MEMORY.defaults?.limit ?? 1);
  return new Map([...limits].filter(([, limit]) => limit > 1));
}
