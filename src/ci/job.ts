import type { Links } from "../report/links.ts";
import type { PullRequest } from "./forge.ts";

/** A commit that the candidate has and the baseline lacks. */
export interface Commit {
  sha: string;
  message: string;
  /** Whether following first parents from the candidate reaches it. Merges of pull requests are such commits. */
  mainline: boolean;
}

/** How far the run that a follow-up job reports on has got. */
export type RunEnding = "finished" | "cancelled" | "not run";

/** The event that started a job. */
export type Trigger =
  /**
   * With `testMerge`, the job's commit is the forge's trial merge of the pull request into its target. `base` is given
   * if the forge names the commit from which the job's commit differs by the pull request alone.
   */
  | { kind: "pull-request"; pull: PullRequest; testMerge: boolean; base?: string }
  /** `pull` is given if the event describes the pull request. */
  | { kind: "merge-queue"; base: string; pullNumber: number | undefined; pull?: PullRequest }
  /**
   * `before` is where the branch pointed until now. `commits` are listed newest first. `pull` is given if the forge
   * lets this job's result stand for the branch's pull request, whether that is open now or opened later.
   */
  | { kind: "push"; before: string; deleted: boolean; commits: Commit[] | undefined; pull?: PullRequest }
  /** The job reports what an earlier run measured at the commit `head` of the branch `source`, usually in a fork. */
  | { kind: "follow-up"; head: string; source: string; ending: RunEnding }
  | { kind: "schedule" | "manual" | "other" };

/** The CI job that Duel is running in, described in terms that fit any forge. */
export interface Job {
  trigger: Trigger;
  /** The forge's own name for the trigger, for use in messages. */
  event: string;
  /** Whether the job holds a token that can write, on behalf of code that anyone may have written. */
  servesStrangers: boolean;
  /** The commit that the job was started for. */
  sha: string;
  /** Undefined if the job is not for a branch, as when a tag is pushed. */
  branch: string | undefined;
  defaultBranch: string | undefined;
  /** The address of the server that hosts the repository. */
  server: string;
  /** The repository's path on the server, such as `owner/name`. */
  repository: string;
  /** The size of the repository with its history, if the forge gives it. */
  repositoryKilobytes: number | undefined;
  workspace: string;
  /** The number of the run that did the measuring. A later run has a higher one, and a re-run keeps its own. */
  run: number;
  /** Identifies the workflow, and stays the same from one run to the next. */
  workflow: string;
  /** The path of the workflow's file in the repository, if it is known. */
  workflowFile: string | undefined;
  links: Links;
}

/** The pull request to comment on, if the event itself describes it. */
export function pullOf({ trigger }: Job): PullRequest | undefined {
  return trigger.kind === "pull-request" || trigger.kind === "push" ? trigger.pull : undefined;
}

/** Whether the job has a pull request to comment on. */
export function isForPullRequest(job: Job): boolean {
  return ["pull-request", "follow-up"].includes(job.trigger.kind) || pullOf(job) !== undefined;
}

export function isOnBranch(job: Job, branch: string | undefined): boolean {
  return branch !== undefined && job.branch === branch;
}
