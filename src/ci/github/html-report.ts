import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { renderHtml } from "../../report/html/report.ts";
import type { Result } from "../../result/result.ts";
import type { ActionJob } from "./job.ts";

/** The library retries for minutes, and the comment waits for the link. */
const UPLOAD_SECONDS = 20;

/** The library takes any other host for Enterprise Server, and refuses to upload there. */
const HAS_ARTIFACTS = /^github\.com$|\.(ghe\.com|localhost)$/;

/**
 * Writes the HTML report into `folder`, and uploads it if the runner has an artifact service. It returns the artifact's
 * address. A failure is only a warning.
 */
export async function publishHtml(job: ActionJob, result: Result, folder: string): Promise<string | undefined> {
  // The file's name is the artifact's, which must be unique in a run. It must not match `duel-*`, the pattern with which
  // workflows download their shards' results.
  const file = join(folder, `report-of-${basename(folder)}.html`);
  try {
    writeFileSync(file, renderHtml(result, job.links));
    core.setOutput("html-file", file);
    if (!process.env.ACTIONS_RESULTS_URL || !HAS_ARTIFACTS.test(new URL(job.server).hostname)) return undefined;
    const { default: artifacts } = await import("@actions/artifact");
    const uploading = artifacts.uploadArtifact(basename(file), [file], folder, { skipArchive: true });
    const { id } = await Promise.race([uploading, giveUp()]);
    // In a follow-up job, `links.run` is the run that measured, which is not the one that has the artifact.
    const url = `${job.links.repository}/actions/runs/${process.env.GITHUB_RUN_ID}/artifacts/${id}`;
    core.setOutput("html-url", url);
    core.info(`The HTML report: ${url}`);
    return url;
  } catch (error) {
    core.warning(`The HTML report was not uploaded: ${messageOf(error)}\nSet \`html: false\` to do without it.`);
    return undefined;
  }
}

async function giveUp(): Promise<never> {
  await sleep(UPLOAD_SECONDS * 1000, undefined, { ref: false });
  throw new Error(`The artifact service did not take it within ${UPLOAD_SECONDS} seconds.`);
}
