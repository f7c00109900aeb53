import { CannotCompare, messageOf } from "../failure.ts";
import { renderComment } from "../report/comment.ts";
import { code } from "../report/markdown.ts";
import { stoppedResult } from "../result/stopped.ts";
import { digest } from "../system/files.ts";
import { clip } from "../text/plain.ts";
import { type Intent, keepComment } from "./comment.ts";
import { type Conclusion, commentOf } from "./conclusion.ts";
import { isForPullRequest } from "./job.ts";
import { deservesComment } from "./policy.ts";
import type { Step } from "./step.ts";

// Each step has one comment on a pull request, which every run edits. This file decides what the comment says.

/** Escaping turns a character into five at most, so a title of this length fits in the room that a report leaves. */
const LONGEST_TITLE = 200;

const UNFINISHED = "The run was cancelled or crashed before it reached a verdict. Its log may say why.";

/** Connects to the forge while other work goes on. If that fails, the failure is reported when the comment is written. */
export function expectComment(step: Step): void {
  if (!isForPullRequest(step.job) || !step.canComment) return;
  step
    .forge()
    .then((forge) => forge.viewer())
    .catch(() => {});
}

/**
 * Updates the step's comment, or posts one if the result deserves it. Returns its address if it was written.
 * @param html The address of the HTML report.
 */
export function reportInComment(step: Step, conclusion: Conclusion, html?: string): Promise<string | undefined> {
  const intent = deservesComment(conclusion.result, conclusion.policy.comment) ? "post" : "update";
  return writeComment(step, commentOf(conclusion, { ...step.job.links, html }), intent);
}

/** After a run that never reported, replaces the earlier verdict so that nobody takes it for this commit's. */
export async function retractComment(step: Step): Promise<void> {
  await writeComment(step, renderComment(stoppedResult(new CannotCompare(UNFINISHED)), step.job.links), "retract");
}

/** Does nothing if the job has no pull request. A failure is only a warning. */
async function writeComment(step: Step, markdown: string, intent: Intent): Promise<string | undefined> {
  const pull = await step.pull().catch(() => undefined);
  if (!pull?.number || !step.canComment) return undefined;
  const key = digest(step.commentKey || step.identity);
  const thread = { pull: pull.number, key, head: pull.head, run: step.job.run };
  const title = step.commentKey || step.title;
  const signature = title && `\n<sub>From ${code(clip(title, LONGEST_TITLE))}</sub>\n`;
  try {
    return await keepComment(await step.forge(), thread, markdown + signature, intent);
  } catch (error) {
    const advice = (error as { status?: number }).status === 403 ? `\n${step.advice.cannotComment}` : "";
    step.warn(`The comment could not be written: ${messageOf(error)}${advice}`);
    return undefined;
  }
}
