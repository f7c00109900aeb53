import type { Result } from "../../result/result.ts";
import type { TrialGroup } from "../../trials/summary.ts";
import type { Policy } from "./policy.ts";

/** What the step found, by measuring or by reading files. */
export interface Outcome {
  /** With its accepted regressions marked. */
  result: Result;
  policy: Policy;
  /** Set when there were only trial files. Their summary is then the whole report. */
  trials?: TrialGroup[];
  /** Notes the result for the pushes that follow. */
  remember?: (result: Result) => Promise<void>;
}
