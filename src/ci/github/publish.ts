import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { annotationsOf } from "../../report/annotations.ts";
import { anythingGrew, countsOf } from "../../report/findings.ts";
import { driftedIn } from "../../report/history.ts";
import { wasReached } from "../../report/reach.ts";
import { redact } from "../../report/redact.ts";
import { renderText } from "../../report/terminal.ts";
import type { Result } from "../../result/result.ts";
import { type Conclusion, summaryOf } from "../conclusion.ts";
import { reportInComment } from "../sticky.ts";
import type { ActionJob } from "./job.ts";
import { say } from "./log.ts";
import type { ActionStep } from "./step.ts";

/** Sets the outputs and writes every report. The comment comes last, so that an API outage cannot hold up the rest. */
export async function publish(step: ActionStep, conclusion: Conclusion, failing: boolean): Promise<void> {
  const trials = conclusion.trials && redact(conclusion.trials, process.env, step.token);
  const result = redact(conclusion.result, process.env, step.token);
  const shown = { ...conclusion, result, trials };
  const summary = summaryOf(shown, step.job.links);
  core.setOutput("status", result.status);
  const { regressions, noticed } = countsOf(result);
  core.setOutput("regressions", regressions);
  core.setOutput("noticed", noticed);
  core.setOutput("drifted", driftedIn(result).length);
  core.setOutput("reached", wasReached(result) ?? "");
  say(renderText(result, { color: true }).trimEnd());
  annotate(step.job, result, failing);
  // Each use of the Action in a job gets a folder of its own.
  const folder = mkdtempSync(join(step.job.temp, "duel-"));
  await writeFiles(folder, trials ?? result, summary);

  // The job that merges the shards reports for them all.
  const hasPage = conclusion.html && !result.shard && anythingGrew(result);
  const html = hasPage ? await (await import("./html-report.ts")).publishHtml(step.job, result, folder) : undefined;
  if (shown.policy.comment !== "never") core.setOutput("comment-url", (await reportInComment(step, shown, html)) ?? "");
}

async function writeFiles(folder: string, data: unknown, summary: string): Promise<void> {
  await core.summary
    .addRaw(summary)
    .write()
    .catch((error: unknown) => core.warning(`The job summary could not be written: ${messageOf(error)}`));
  const write = (output: string, name: string, text: string): void => {
    writeFileSync(join(folder, name), text);
    core.setOutput(output, join(folder, name));
  };
  write("result-file", "result.json", `${JSON.stringify(data, null, 2)}\n`);
  write("markdown-file", "summary.md", summary);
}

function annotate(job: ActionJob, result: Result, failing: boolean): void {
  const complain = failing ? core.error : core.warning;
  if (result.status === "error") complain(result.message ?? "", { title: "Duel could not compare" });
  const allSkipped = result.status === "nothing_to_compare" && result.benchmarks.length > 0;
  if (allSkipped)
    core.warning(result.warnings.join("\n") || "No benchmark ran on both sides.", { title: "Duel compared nothing" });
  for (const { level, message, title, file, line } of annotationsOf(result)) {
    // Such a run belongs to the default branch, where the pull request's line numbers would point at other code.
    const place = job.servesStrangers ? {} : { file, startLine: line };
    const tell = { error: complain, warning: core.warning, notice: core.notice }[level];
    tell(message, { title, ...place });
  }
}
