import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as z from "zod";

const branch = z.object({
  ref: z.string().default(""),
  sha: z.string().default(""),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
});

/** A pull request, as events and the API both describe it. */
export const pullRequest = z.object({
  /** 0 in an event written by hand for act, which need not have one. */
  number: z.int().default(0),
  body: z.string().nullish(),
  labels: z.array(z.object({ name: z.string() })).nullish(),
  user: z.object({ login: z.string() }).nullish(),
  author_association: z.string().optional(),
  merged_at: z.string().nullish(),
  head: branch,
  base: branch,
});

export type PullRequest = z.output<typeof pullRequest>;

const payload = z.object({
  repository: z
    .object({
      default_branch: z.string().optional(),
      /** Kilobytes, history included. */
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
      head_sha: z.string(),
      head_branch: z.string().nullable(),
      head_repository: z.object({ owner: z.object({ login: z.string() }).nullish() }).nullish(),
    })
    .optional(),
});

/** What the runner says of the job that this step is part of. */
export interface Job {
  event: string;
  payload: z.output<typeof payload>;
  server: string;
  /** Undefined outside a runner. */
  api: string | undefined;
  /** As `owner/name`. */
  repository: string;
  sha: string;
  ref: string;
  workspace: string;
  temp: string;
  /** Grows with each new run of any workflow, and stays the same for a re-run. */
  runId: number;
  /** The workflow's path in the repository, if the runner gives it. */
  workflowFile: string | undefined;
  /** With `name` and `step`, what stays the same for this step from one run to the next. */
  workflow: string;
  name: string;
  step: string;
}

export function readJob(env: NodeJS.ProcessEnv): Job {
  const workflowFile = env.GITHUB_WORKFLOW_REF?.match(/^[^/]+\/[^/]+\/(.+?\.ya?ml)@/)?.[1];
  const event = env.GITHUB_EVENT_NAME ?? "";
  const sent = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {};
  return {
    event,
    // A deployment's event names a run too, and means another thing by it.
    payload: payload.parse(event === "workflow_run" ? sent : { ...sent, workflow_run: undefined }),
    server: env.GITHUB_SERVER_URL ?? "https://github.com",
    api: env.GITHUB_API_URL,
    repository: env.GITHUB_REPOSITORY ?? "",
    sha: env.GITHUB_SHA ?? "",
    ref: env.GITHUB_REF ?? "",
    workspace: env.GITHUB_WORKSPACE ?? process.cwd(),
    temp: env.RUNNER_TEMP ?? tmpdir(),
    runId: Number(env.GITHUB_RUN_ID ?? 0),
    workflowFile,
    workflow: workflowFile ?? env.GITHUB_WORKFLOW ?? "",
    name: env.GITHUB_JOB ?? "",
    step: env.GITHUB_ACTION ?? "",
  };
}

/** Whether the job holds a write token on behalf of code that anyone may have written. */
export function servesStrangers({ event }: Job): boolean {
  return event === "pull_request_target" || event === "workflow_run";
}

/** The run that did the measuring, which under `workflow_run` is the one that set this one off. */
export function measuringRun(job: Job): number {
  return job.payload.workflow_run?.id ?? job.runId;
}
