import type { PullRequest } from "../forge.ts";
import type { Job, Trigger } from "../job.ts";

/** A job, with the facts that only GitLab has. */
export interface GitLabJob extends Job {
  api: string | undefined;
  /** The job's name, which ends in ` 1/3` or `: [a, b]` if the job is one of several parallel ones. */
  name: string;
}

/** Reads GitLab's predefined variables. */
export function readJob(env: NodeJS.ProcessEnv): GitLabJob {
  const { CI_COMMIT_SHA: sha = "", CI_PIPELINE_SOURCE: event = "", CI_JOB_NAME: name = "" } = env;
  const [openIn, openNumber] = env.CI_OPEN_MERGE_REQUESTS?.split(",")[0]?.split("!") ?? [];
  const trigger = triggerOf(env, sha, Number(openNumber ?? 0));
  // A fork's pipeline runs in the fork, but its merge request belongs to the project that it targets.
  const target = env.CI_MERGE_REQUEST_PROJECT_PATH || (trigger.kind === "push" && trigger.pull && openIn);
  return {
    trigger,
    event,
    servesStrangers: false,
    sha,
    branch: env.CI_COMMIT_BRANCH || undefined,
    defaultBranch: env.CI_DEFAULT_BRANCH,
    server: env.CI_SERVER_URL ?? "",
    repository: target || (env.CI_PROJECT_PATH ?? ""),
    repositoryKilobytes: undefined,
    workspace: env.CI_PROJECT_DIR ?? "",
    run: Number(env.CI_PIPELINE_ID) || 0,
    workflow: env.CI_CONFIG_PATH ?? "",
    // That file holds every job of the project, so an edit to it need not concern Duel.
    workflowFile: undefined,
    links: { repository: env.CI_PROJECT_URL && `${env.CI_PROJECT_URL}/-`, run: env.CI_JOB_URL },
    api: env.CI_API_V4_URL,
    name,
  };
}

/** A child pipeline has a source of its own, but inherits the variables of its parent's merge request or push. */
function triggerOf(env: NodeJS.ProcessEnv, sha: string, openNumber: number): Trigger {
  if (env.CI_MERGE_REQUEST_IID) return mergeRequestTrigger(env, sha);
  const source = env.CI_PIPELINE_SOURCE;
  if (source === "schedule") return { kind: "schedule" };
  if (source === "web") return { kind: "manual" };
  if (source !== "push" && source !== "parent_pipeline") return { kind: "other" };
  // Unless a project has merge request pipelines, a branch's latest pipeline decides whether it can be merged.
  const branch = env.CI_COMMIT_BRANCH;
  const isProposal = branch && branch !== env.CI_DEFAULT_BRANCH && env.CI_COMMIT_REF_PROTECTED !== "true";
  return {
    kind: "push",
    before: env.CI_COMMIT_BEFORE_SHA ?? "",
    deleted: false,
    commits: [{ sha, message: env.CI_COMMIT_MESSAGE ?? "", mainline: true }],
    pull: isProposal ? { ...mergeRequest(env, sha), number: openNumber } : undefined,
  };
}

/**
 * Merged results and trains name the commit that the merge request was put on top of. That need not be the first
 * parent, since a train that fast-forwards has rebased all of its commits.
 */
function mergeRequestTrigger(env: NodeJS.ProcessEnv, sha: string): Trigger {
  const pull = mergeRequest(env, sha);
  const target = env.CI_MERGE_REQUEST_TARGET_BRANCH_SHA;
  if (target && env.CI_MERGE_REQUEST_EVENT_TYPE === "merge_train") {
    return { kind: "merge-queue", base: target, pullNumber: pull.number, pull };
  }
  const base = target || env.CI_MERGE_REQUEST_DIFF_BASE_SHA;
  return { kind: "pull-request", pull, testMerge: Boolean(target), base };
}

/** What the variables say of the merge request. It is all that is known if the API does not answer. */
function mergeRequest(env: NodeJS.ProcessEnv, sha: string): PullRequest {
  const description = env.CI_MERGE_REQUEST_DESCRIPTION ?? "";
  const isCut = env.CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED === "true";
  return {
    number: Number(env.CI_MERGE_REQUEST_IID) || 0,
    // A `Duel-Accept` line that has lost its end would accept more than its author meant.
    description: isCut ? description.slice(0, description.lastIndexOf("\n") + 1) : description,
    labels: env.CI_MERGE_REQUEST_LABELS?.split(",") ?? [],
    author: undefined,
    fromMember: env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH === env.CI_MERGE_REQUEST_PROJECT_PATH,
    merged: false,
    head: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || sha,
    targetBranch: env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME ?? "",
    sourceRepository: env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH,
  };
}
