import { COMMENT_BYTES, renderComment } from "../report/comment.ts";
import { fit } from "../report/fit.ts";
import type { Links } from "../report/links.ts";
import { prose } from "../report/markdown.ts";
import { renderSummary, SUMMARY_BYTES } from "../report/summary.ts";
import { trialTables } from "../report/trials.ts";
import type { Result } from "../result/result.ts";
import type { TrialGroup } from "../trials/summary.ts";
import type { Policy } from "./policy.ts";

/** What a step found, either by measuring or by reading other jobs' files. */
export interface Conclusion {
  /** Regressions that were accepted are already marked in it. */
  result: Result;
  policy: Policy;
  /** Set when the step read only files of load trials. Their summary is then the whole report. */
  trials?: TrialGroup[];
  /** Whether the user wants an HTML report of any finding. */
  html?: boolean;
  /** Records the result, so that later pushes can choose their baseline by it. */
  remember?: (result: Result) => Promise<void>;
}

export function summaryOf({ result, trials }: Conclusion, links: Links): string {
  return trials ? renderTrialsWithin(trials, result, SUMMARY_BYTES) : renderSummary(result, links);
}

export function commentOf({ result, trials }: Conclusion, links: Links): string {
  return trials ? renderTrialsWithin(trials, result, COMMENT_BYTES) : renderComment(result, links);
}

function renderTrialsWithin(groups: TrialGroup[], { warnings }: Result, bytes: number): string {
  return fit([...warnings.map(prose), { rank: 0, noun: "table", ...trialTables(groups) }], bytes);
}
