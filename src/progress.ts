/** What a run tells its front while it works. All text may hold what users wrote. */
export type ProgressEvent =
  | { type: "step"; text: string }
  | { type: "round"; stage: "measuring" | "confirming"; rounds: number; settled: number; total: number };

export type Progress = (event: ProgressEvent) => void;
