import { median } from "../stats/spread.ts";
import type { NotedCommit } from "./notes.ts";
import type { Entry, HistoryRecord } from "./record.ts";

// A place is an index into the history's commits, which are oldest first. Levels and steps are logarithms of ratios,
// so that they add up.

export interface Point {
  at: number;
  /** The cost at this commit, against the first point's. */
  level: number;
  /** What this commit's push added, as it was measured then. It is undefined for a commit that was only a baseline. */
  step?: number;
}

/** One measure of one benchmark over time. */
export interface Course {
  points: Point[];
  /** The earliest place from which drift is still looked for. */
  start: number;
  /** The place of the latest comparison with an older commit, or -1. */
  checked: number;
  /** The drift that was confirmed, between two places. */
  drifts: { from: number; at: number; ratio: number }[];
}

/** A benchmark's entry in a record. `from` is undefined if the record's base is not among the history's commits. */
interface Sighting {
  kind: HistoryRecord["kind"];
  from: number | undefined;
  entry: Entry;
}

/** What was recorded of one series. */
export class History {
  /** Each benchmark's sightings, by their place. */
  private readonly sightings = new Map<string, Map<number, Sighting[]>>();

  constructor(
    readonly commits: NotedCommit[],
    readonly series: string,
  ) {
    const places = new Map<string, number>();
    for (const [at, { commit, records }] of commits.entries()) {
      for (const { kind, base, benchmarks } of records.filter((record) => record.series === series)) {
        for (const entry of benchmarks) {
          const own = this.sightings.get(entry.name) ?? new Map<number, Sighting[]>();
          this.sightings.set(
            entry.name,
            own.set(at, [...(own.get(at) ?? []), { kind, from: places.get(base), entry }]),
          );
        }
      }
      places.set(commit, at);
    }
  }

  /** The series that have a record in any of these commits. */
  static allIn(commits: NotedCommit[]): History[] {
    const names = new Set(commits.flatMap(({ records }) => records.map(({ series }) => series)));
    return [...names].sort().map((series) => new History(commits, series));
  }

  get names(): string[] {
    return [...this.sightings.keys()];
  }

  measuresOf(name: string): string[] {
    const all = [...(this.sightings.get(name)?.values() ?? [])].flat();
    return [...new Set(all.flatMap(({ entry }) => Object.keys(entry.ratios)))];
  }

  commitAt(at: number): NotedCommit {
    return this.commits[at] as NotedCommit;
  }

  courseOf(name: string, measure: string): Course {
    const course: Course = { points: [], start: 0, checked: -1, drifts: [] };
    for (const [at, sightings] of this.sightings.get(name) ?? []) {
      const measured = (wanted: Sighting["kind"]): Measured[] =>
        sightings.flatMap(({ kind, from, entry }) => {
          const ratio = entry.ratios[measure];
          return kind === wanted && from !== undefined && ratio ? { from, ratio, reported: entry.reported } : [];
        });
      extend(course, at, measured("push"));
      for (const check of measured("check")) {
        correct(course, at, check);
        if (check.reported?.includes(measure)) course.drifts.push({ from: check.from, at, ratio: check.ratio });
      }
      for (const sighting of sightings) course.start = Math.max(course.start, startAfter(sighting, at, measure));
    }
    return course;
  }
}

interface Measured {
  from: number;
  ratio: number;
  reported?: string[];
}

/** Commits that have no record, such as those that change only documents, are taken to have changed nothing. */
export function levelAt({ points }: Course, at: number): number {
  return points.findLast((point) => point.at <= at)?.level ?? 0;
}

/** The points that have a push of their own. */
export function pushesOf({ points }: Course): Required<Point>[] {
  return points.filter((point): point is Required<Point> => point.step !== undefined);
}

/** A push that was measured more than once, as by a job that ran again, gets the median. */
function extend(course: Course, at: number, pushes: Measured[]): void {
  if (pushes.length === 0) return;
  const before = levelAt(course, at);
  const level = median(pushes.map(({ from, ratio }) => levelAt(course, from) + Math.log(ratio)));
  const base = Math.max(...pushes.map(({ from }) => from));
  if (base > (course.points.at(-1)?.at ?? -1)) course.points.push({ at: base, level: before });
  course.points.push({ at, level, step: level - before });
}

/** A direct comparison outranks the chain that it spans. The chain's error is taken to have grown evenly along it. */
function correct(course: Course, at: number, { from, ratio }: Measured): void {
  const error = levelAt(course, at) - levelAt(course, from) - Math.log(ratio);
  const spanned = course.points.filter((point) => point.at > from);
  for (const [index, point] of spanned.entries()) point.level -= (error * (index + 1)) / spanned.length;
  course.checked = at;
}

/**
 * What has been reported once is not reported again, under any measure. If an old commit could not be compared, the
 * next attempt goes half as far back.
 */
function startAfter({ kind, from, entry }: Sighting, at: number, measure: string): number {
  if (entry.reported?.length) return at;
  return kind === "check" && !entry.ratios[measure] ? Math.ceil(((from ?? 0) + at) / 2) : 0;
}
