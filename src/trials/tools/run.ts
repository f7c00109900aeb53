import type { TrialRow } from "../rows.ts";

/** One run of another tool. What the tool does not report is null, or left out. */
export interface ToolRun extends Pick<TrialRow, "concurrency" | "requests_per_second" | "latency_ms" | "errors"> {
  /** The address that was requested or, if the tool does not give it, the tool's name. */
  target: string;
  /** What was measured, where one file compares several things. */
  subject?: string;
}
