import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { code } from "../../report/markdown.ts";
import { digest } from "../../system/files.ts";
import { clip } from "../../text/plain.ts";
import { type Intent, keepComment } from "./comment.ts";
import { measuringRun } from "./job.ts";
import type { Step } from "./step.ts";

/** Escaping makes a character at most five, which still fits the room that a comment leaves. */
const LONGEST_SIGNATURE = 200;

/** Loads the client and learns whose comments are ours while other work goes on. A failure is met when writing. */
export function expectComment(step: Step): void {
  if (!step.job.payload.pull_request && !step.job.payload.workflow_run) return;
  step
    .github()
    .then((github) => github.viewer())
    .catch(() => {});
}

/** Writes this step's comment, if the run has a pull request, and returns its address. A failure is only a warning. */
export async function writeComment(step: Step, markdown: string, intent: Intent): Promise<string | undefined> {
  const pull = await step.pull().catch(() => undefined);
  if (!pull?.number) return undefined;
  const key = core.getInput("comment-key");
  const thread = {
    pull: pull.number,
    key: digest(key || step.identity),
    head: pull.head.sha,
    run: measuringRun(step.job),
  };
  try {
    return await keepComment(await step.github(), thread, markdown + signature(step, key), intent);
  } catch (error) {
    const { status } = error as { status?: number };
    core.warning(`The comment could not be written: ${messageOf(error)}${status === 403 ? `\n${READ_ONLY}` : ""}`);
    return undefined;
  }
}

const READ_ONLY =
  "It needs the permission `pull-requests: write`, which a fork's pull request never gets. The verdict is in the job summary.";

/** Says which of several comments this is. */
function signature({ job, matrix }: Step, key: string): string {
  const leg = matrix
    .replace(/^null$|[{}"]/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const details = [core.getInput("working-directory"), leg].filter(Boolean).join(", ");
  const name = key || (details && `${job.name} (${details})`);
  return name && `\n<sub>From ${code(clip(name, LONGEST_SIGNATURE))}</sub>\n`;
}
