import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as z from "zod";
import type { PullRequest } from "../forge.ts";
import type { Job, RunEnding, Trigger } from "../job.ts";

const branch = z.object({
  ref: z.string().default(""),
  sha: z.string().default(""),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
});

const MEMBERS = ["OWNER", "MEMBER", "COLLABORATOR"];

/** A merge queue's branch is named after its pull request and the commit that it was built on. */
const QUEUE_BRANCH = /(?:^|\/)gh-readonly-queue\/.+\/pr-(\d+)-(\w+)$/;

/** Reads a pull request, which events and the API describe in the same way. */
export const pullRequest = z
  .object({
    /** An event that was written by hand for act need not have a number. */
    number: z.int().default(0),
    body: z.string().nullish(),
    labels: z.array(z.object({ name: z.string() })).nullish(),
    user: z.object({ login: z.string() }).nullish(),
    author_association: z.string().optional(),
    merged_at: z.string().nullish(),
    head: branch,
    base: branch,
  })
  .transform(
    (it): PullRequest => ({
      number: it.number,
      description: it.body ?? "",
      labels: it.labels?.map(({ name }) => name) ?? [],
      author: it.user?.login,
      fromMember: MEMBERS.includes(it.author_association ?? ""),
      merged: Boolean(it.merged_at),
      head: it.head.sha,
      targetBranch: it.base.ref,
      sourceRepository: it.head.repo?.full_name,
    }),
  );

const eventPayload = z.object({
  repository: z
    .object({
      default_branch: z.string().optional(),
      /** The size in kilobytes, history included. */
      size: z.number().optional(),
    })
    .optional(),
  pull_request: pullRequest.optional(),
  merge_group: z.object({ base_sha: z.string(), head_ref: z.string().default("") }).optional(),
  before: z.string().optional(),
  commits: z.array(z.object({ id: z.string(), message: z.string() })).optional(),
  deleted: z.boolean().optional(),
  workflow_run: z
    .object({
      id: z.int(),
      workflow_id: z.int().optional(),
      conclusion: z.string().nullish(),
      head_sha: z.string(),
      head_branch: z.string().nullable(),
      head_repository: z.object({ owner: z.object({ login: z.string() }).nullish() }).nullish(),
    })
    .optional(),
});

/** A job, with the facts that only the Action needs. */
export interface ActionJob extends Job {
  /** The address of the API. It is undefined outside a runner. */
  api: string | undefined;
  temp: string;
  /** The ids of the job and the step, which stay the same from one run to the next. */
  name: string;
  step: string;
  /** Under `workflow_run`, the id of the workflow whose run started this one. */
  measuringWorkflow: number | undefined;
}

export function readJob(env: NodeJS.ProcessEnv): ActionJob {
  const workflowFile = env.GITHUB_WORKFLOW_REF?.match(/^[^/]+\/[^/]+\/(.+?\.ya?ml)@/)?.[1];
  const event = env.GITHUB_EVENT_NAME ?? "";
  const sent = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {};
  // A deployment's event also has a `workflow_run`, but that is not a run whose results this job reports.
  const payload = eventPayload.parse(event === "workflow_run" ? sent : { ...sent, workflow_run: undefined });
  const server = env.GITHUB_SERVER_URL ?? "https://github.com";
  const repository = env.GITHUB_REPOSITORY ?? "";
  const ref = env.GITHUB_REF ?? "";
  const run = payload.workflow_run?.id ?? Number(env.GITHUB_RUN_ID ?? 0);
  return {
    trigger: triggerOf(event, payload, ref),
    event,
    servesStrangers: event === "pull_request_target" || event === "workflow_run",
    sha: env.GITHUB_SHA ?? "",
    branch: ref.match(/^refs\/heads\/(.+)/)?.[1],
    defaultBranch: payload.repository?.default_branch,
    server,
    repository,
    repositoryKilobytes: payload.repository?.size,
    workspace: env.GITHUB_WORKSPACE ?? process.cwd(),
    run,
    workflow: workflowFile ?? env.GITHUB_WORKFLOW ?? "",
    workflowFile,
    links: { repository: `${server}/${repository}`, run: `${server}/${repository}/actions/runs/${run}` },
    api: env.GITHUB_API_URL,
    temp: env.RUNNER_TEMP ?? tmpdir(),
    name: env.GITHUB_JOB ?? "",
    step: env.GITHUB_ACTION ?? "",
    measuringWorkflow: payload.workflow_run?.workflow_id,
  };
}

/** Several events carry a pull request, such as a review, so the payload decides before the event's name does. */
function triggerOf(event: string, payload: z.output<typeof eventPayload>, ref: string): Trigger {
  const { pull_request: pull, merge_group: group, workflow_run: run, before = "", deleted = false } = payload;
  if (run) {
    const source = `${run.head_repository?.owner?.login}:${run.head_branch}`;
    return { kind: "follow-up", head: run.head_sha, source, ending: endingOf(run.conclusion) };
  }
  if (pull) return { kind: "pull-request", pull, testMerge: /^refs\/pull\/\d+\/merge$/.test(ref) };
  // Making a queue's branch also starts the workflows that run on every push.
  const [, number, builtOn] = (group?.head_ref ?? (event === "push" && !deleted ? ref : "")).match(QUEUE_BRANCH) ?? [];
  const base = group?.base_sha ?? builtOn;
  if (base) return { kind: "merge-queue", base, pullNumber: Number(number) || undefined };
  if (event === "push") {
    const commits = payload.commits?.map(({ id, message }) => ({ sha: id, message, mainline: true })).reverse();
    return { kind: "push", before, deleted, commits };
  }
  if (event === "schedule") return { kind: "schedule" };
  return { kind: event === "workflow_dispatch" ? "manual" : "other" };
}

/** `workflow_run` follows every run, whatever its conclusion. That is null while the run is queued or under way. */
function endingOf(conclusion: string | null | undefined): RunEnding {
  if (conclusion === null || conclusion === "skipped" || conclusion === "action_required") return "not run";
  return conclusion === "cancelled" ? "cancelled" : "finished";
}
