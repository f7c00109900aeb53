import { CPU } from "../engine/method.ts";
import { FOLLOW_CPU } from "../result/growth.ts";
import { History, levelAt, pushesOf } from "./course.ts";
import type { NotedCommit } from "./notes.ts";

/** The recent course of one measure of one benchmark. */
export interface Trend {
  series: string;
  name: string;
  measure: string;
  /** Its latest cost, against its cost before the first of `pushes`. */
  ratio: number;
  /** `ratio` is the cost after the push, on the same scale. `step` is the push's own ratio. */
  pushes: { commit: string; ratio: number; step: number }[];
  /** Drift stays `open` until half of it has been won back. */
  drifts: { commit: string; since: string; ratio: number; open: boolean }[];
}

/** What `duel history` shows. */
export interface Trends {
  /** The commits that have a record, oldest first. */
  commits: Omit<NotedCommit, "records">[];
  trends: Trend[];
}

/** A benchmark's other measures are shown if they moved by this ratio, or by the second if they merely follow CPU time. */
const MOVED = 1.02;
const MOVED_APART = 1.1;

/** The trends in the last `count` of `commits`. Earlier commits are needed for drift that began before those. */
export function trendsIn(commits: NotedCommit[], count: number, filter?: RegExp): Trends {
  const first = Math.max(0, commits.length - count);
  const trends = History.allIn(commits).flatMap((history) =>
    history.names
      .filter((name) => filter?.test(name) ?? true)
      .sort()
      .flatMap((name) =>
        worthShowing(history.measuresOf(name).flatMap((it) => trendOf(history, name, it, first) ?? [])),
      ),
  );
  const recorded = commits.slice(first).filter(({ records }) => records.length > 0);
  return { commits: recorded.map(({ records: _, ...commit }) => commit), trends };
}

function trendOf(history: History, name: string, measure: string, first: number): Trend | undefined {
  const course = history.courseOf(name, measure);
  const pushes = pushesOf(course).filter(({ at }) => at >= first);
  const last = pushes.at(-1);
  if (!last) return undefined;
  const origin = levelAt(course, first - 1);
  const idAt = (at: number): string => history.commitAt(at).commit;
  const ratioOf = (level: number): number => Number(Math.exp(level).toPrecision(5));
  const drifts = course.drifts.filter(({ at }) => at >= first);
  return {
    ...{ series: history.series, name, measure, ratio: ratioOf(last.level - origin) },
    pushes: pushes.map(({ at, level, step }) => ({
      commit: idAt(at),
      ratio: ratioOf(level - origin),
      step: ratioOf(step),
    })),
    drifts: drifts.map(({ from, at, ratio }) => {
      const open = last.level - levelAt(course, from) > Math.log(ratio) / 2;
      return { commit: idAt(at), since: idAt(from), ratio, open };
    }),
  };
}

function worthShowing(trends: Trend[]): Trend[] {
  const main = trends.find(({ measure }) => measure === CPU.name) ?? trends[0];
  if (!main) return [];
  const adds = ({ measure, ratio, drifts }: Trend): boolean => {
    const follows = main.measure === CPU.name && FOLLOW_CPU.includes(measure);
    const moved = follows ? ratio / main.ratio : ratio;
    return drifts.length > 0 || Math.max(moved, 1 / moved) >= (follows ? MOVED_APART : MOVED);
  };
  return [main, ...trends.filter((trend) => trend !== main && adds(trend))];
}
