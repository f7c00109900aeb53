import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../failure.ts";
import { renderHtml } from "../../report/html/report.ts";
import { renderJunit } from "../../report/junit.ts";
import type { Result } from "../../result/result.ts";
import { digest } from "../../system/files.ts";
import { STATE, stateFolder } from "../../trees/state.ts";
import type { GitLabStep } from "./step.ts";

/** The folder for a job's `artifacts`, from the top of its checkout. */
export const REPORTS = `${STATE}/reports`;

const LONGEST_STEM = 100;

/**
 * Writes the result as JSON, JUnit and HTML, and returns the address that the page will have once the job has ended.
 * A failure is only a warning.
 */
export function writeArtifacts(step: GitLabStep, result: Result): string | undefined {
  const { workspace, links } = step.job;
  const path = `${REPORTS}/${stemOf(step, result)}`;
  try {
    stateFolder(workspace);
    mkdirSync(join(workspace, REPORTS), { recursive: true });
    writeFileSync(join(workspace, `${path}.json`), `${JSON.stringify(result, null, 2)}\n`);
    // The job that merges the shards reports for them all.
    if (result.shard) return undefined;
    writeFileSync(join(workspace, `${path}.xml`), renderJunit(result));
    writeFileSync(join(workspace, `${path}.html`), renderHtml(result, links));
    return links.run && `${links.run}/artifacts/file/${path}.html`;
  } catch (error) {
    step.warn(`The reports could not be written to ${REPORTS}: ${messageOf(error)}`);
    return undefined;
  }
}

/** A later job gets the files of all earlier ones in one folder, so each command's have names of their own. */
function stemOf({ job, selection, commentKey }: GitLabStep, { shard }: Result): string {
  const whole = [job.name || "duel", ...selection, commentKey, shard?.index].filter(Boolean).join(" ");
  const stem = (whole.match(/\w+/g) ?? []).join("-").slice(0, LONGEST_STEM);
  return stem === whole ? stem : `${stem}-${digest(whole).slice(0, 6)}`;
}
