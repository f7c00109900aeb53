/** How many benchmarks stand where. Those of `total` that are in no count are still being measured. */
export interface Tally {
  total: number;
  /** They have a verdict, which the report will not call unsettled. */
  settled: number;
  /** They look slower, and await fresh rounds or a second look. */
  suspect: number;
  /** They get no more rounds, and have no verdict. */
  unsettled: number;
  /** Errors, and benchmarks that raise on both sides. */
  failed: number;
  skipped: number;
}

export type Standing = Exclude<keyof Tally, "total">;

/** @param standings One for each benchmark. It is undefined for one that is still being measured. */
export function tallyOf(standings: (Standing | undefined)[]): Tally {
  const tally = { total: standings.length, settled: 0, suspect: 0, unsettled: 0, failed: 0, skipped: 0 };
  for (const standing of standings) if (standing) tally[standing] += 1;
  return tally;
}

/** What a run tells its front while it works. All text may hold what users wrote. */
export type ProgressEvent =
  | { type: "step"; text: string }
  | ({ type: "round"; stage: "measuring" | "confirming"; rounds: number } & Tally)
  /** A benchmark, or a file of them, cannot run and will not be tried again. It may be told more than once. */
  | { type: "failure"; name: string; reason: string; onBothSides: boolean }
  /** The last event of a run that judged its benchmarks. */
  | ({ type: "judged" } & Tally);

export type Progress = (event: ProgressEvent) => void;
