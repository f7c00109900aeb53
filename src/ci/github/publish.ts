import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { annotationsOf } from "../../report/annotations.ts";
import { COMMENT_BYTES, renderComment } from "../../report/comment.ts";
import { countsOf } from "../../report/findings.ts";
import { fit } from "../../report/fit.ts";
import type { Links } from "../../report/links.ts";
import { prose } from "../../report/markdown.ts";
import { renderSummary, SUMMARY_BYTES } from "../../report/summary.ts";
import { renderText } from "../../report/terminal.ts";
import { trialTables } from "../../report/trials.ts";
import type { Result } from "../../result/result.ts";
import type { TrialGroup } from "../../trials/summary.ts";
import { type Job, measuringRun, servesStrangers } from "./job.ts";
import { say } from "./log.ts";
import type { Outcome } from "./outcome.ts";
import { deservesComment } from "./policy.ts";
import { redact } from "./secrets.ts";
import type { Step } from "./step.ts";
import { writeComment } from "./sticky.ts";

/** Tells everyone the outcome. What needs no network comes first, so that an outage can take nothing from it. */
export async function publish(step: Step, outcome: Outcome, failing: boolean): Promise<void> {
  const { policy } = outcome;
  const trials = outcome.trials && redact(outcome.trials, step.token, process.env);
  const result = redact(outcome.result, step.token, process.env);
  const links = linksOf(step.job);
  const summary = trials ? renderTrialsWithin(trials, result, SUMMARY_BYTES) : renderSummary(result, links);
  core.setOutput("status", result.status);
  const { regressions, noticed } = countsOf(result);
  core.setOutput("regressions", regressions);
  core.setOutput("noticed", noticed);
  say(renderText(result, { color: true }).trimEnd());
  annotate(step.job, result, failing);
  await writeFiles(step.job, trials ?? result, summary);

  if (policy.comment === "never") return;
  const comment = trials ? renderTrialsWithin(trials, result, COMMENT_BYTES) : renderComment(result, links);
  const url = await writeComment(step, comment, deservesComment(result, policy.comment) ? "post" : "update");
  core.setOutput("comment-url", url ?? "");
}

export function linksOf(job: Job): Links {
  const repository = `${job.server}/${job.repository}`;
  return { repository, run: `${repository}/actions/runs/${measuringRun(job)}` };
}

function renderTrialsWithin(groups: TrialGroup[], { warnings }: Result, bytes: number): string {
  return fit([...warnings.map(prose), { rank: 0, noun: "table", ...trialTables(groups) }], bytes);
}

/** Each use of the Action in a job gets a folder of its own. */
async function writeFiles({ temp }: Job, data: unknown, summary: string): Promise<void> {
  await core.summary
    .addRaw(summary)
    .write()
    .catch((error: unknown) => core.warning(`The job summary could not be written: ${messageOf(error)}`));
  const folder = mkdtempSync(join(temp, "duel-"));
  const write = (output: string, name: string, text: string): void => {
    writeFileSync(join(folder, name), text);
    core.setOutput(output, join(folder, name));
  };
  write("result-file", "result.json", `${JSON.stringify(data, null, 2)}\n`);
  write("markdown-file", "summary.md", summary);
}

function annotate(job: Job, result: Result, failing: boolean): void {
  const complain = failing ? core.error : core.warning;
  if (result.status === "error") complain(result.message ?? "", { title: "Duel could not compare" });
  const allSkipped = result.status === "nothing_to_compare" && result.benchmarks.length > 0;
  if (allSkipped)
    core.warning(result.warnings.join("\n") || "No benchmark ran on both sides.", { title: "Duel compared nothing" });
  for (const { level, message, title, file, line } of annotationsOf(result)) {
    // Such a run belongs to the default branch, whose lines are not the ones meant.
    const place = servesStrangers(job) ? {} : { file, startLine: line };
    const tell = { error: complain, warning: core.warning, notice: core.notice }[level];
    tell(message, { title, ...place });
  }
}
