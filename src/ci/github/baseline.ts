import { NothingToCompare } from "../../failure.ts";
import type { Options } from "../../settings/options.ts";
import type { Settings } from "../../settings/settings.ts";
import { forkPoint, isPath, lastRelease, leftMainAt } from "../../trees/history.ts";
import type { Checkout } from "./checkout.ts";
import type { Job, PullRequest } from "./job.ts";
import type { PassedCommits } from "./last-passed.ts";

/** Names the baseline as `--base` would. It needs the settings only in cases where `.duel.rb` has a say. */
export type ChooseBaseline = (settings: Settings) => Promise<string>;

const COMMIT = /^([\da-f]{40}|[\da-f]{64})$/;

/** Fetches the history that the event's baseline needs, which can be done before `.duel.rb` has been read. */
export async function fetchBaseline(
  checkout: Checkout,
  job: Job,
  { base }: Options,
  passed: PassedCommits,
): Promise<ChooseBaseline> {
  const { pull_request, merge_group, repository, deleted } = job.payload;
  if (job.event === "push" && deleted) throw new NothingToCompare("The push deleted its branch or tag.");
  if (base !== undefined) {
    if (!isPath(base)) await checkout.fetchAll(...(COMMIT.test(base) ? [base] : []));
    return async () => base;
  }
  if (pull_request) {
    const baseline = await ofPullRequest(checkout, job, pull_request);
    return async () => baseline;
  }
  if (merge_group) {
    await checkout.fetchAncestry(job.sha);
    return async () => merge_group.base_sha;
  }
  if (job.event === "push") {
    await checkout.fetchAncestry(job.sha);
    return (settings) => ofPush(checkout, job, settings, passed);
  }
  await checkout.fetchAll();
  if (job.event === "schedule") return (settings) => ofSchedule(checkout, settings);
  return (settings) => leftMainAt(checkout.git, settings.mainBranch ?? repository?.default_branch);
}

/**
 * The event's `base.sha` goes stale, and a stacked pull request's merge does not sit on its base branch, so only the
 * test merge's first parent differs from it by the pull request alone.
 */
async function ofPullRequest(checkout: Checkout, job: Job, pull: PullRequest): Promise<string> {
  const [first, second] = checkout.parents;
  const isEventsCommit = checkout.head === job.sha && checkout.head !== pull.head.sha;
  if (first && second && isEventsCommit && /^refs\/pull\/\d+\/merge$/.test(job.ref)) {
    await checkout.fetchAncestry(job.sha);
    return first;
  }
  return forkPoint(checkout.git, await checkout.fetchBranch(pull.base.ref, baseRemote(checkout, job, pull)));
}

/** A fork's copy of the base branch is often far behind. */
function baseRemote({ origin }: Checkout, job: Job, pull: PullRequest): string {
  const fork = pull.head.repo?.full_name;
  const address = origin.replace(/\.git$/, "");
  if (!fork || fork === job.repository || !address.endsWith(`/${fork}`)) return "origin";
  return address.slice(0, -fork.length) + job.repository;
}

async function ofPush(checkout: Checkout, job: Job, settings: Settings, passed: PassedCommits): Promise<string> {
  const { git, head } = checkout;
  const { before = "", repository } = job.payload;
  const lastPassed = settings.pushBase === "last-passed" && (await checkout.nearestAncestorOf(await passed.list()));
  if (lastPassed) return lastPassed;
  if (await checkout.nearestAncestorOf([before])) return before;
  const main = settings.mainBranch ?? repository?.default_branch;
  if (main && job.ref !== `refs/heads/${main}`) {
    const left = await git.ask("merge-base", "HEAD", await checkout.fetchBranch(main));
    if (left && left !== head) return left;
  }
  return parentOf(checkout);
}

async function ofSchedule(checkout: Checkout, settings: Settings): Promise<string> {
  return lastRelease(checkout.git, settings.releaseTags).catch((error: unknown) => {
    if (error instanceof NothingToCompare) return parentOf(checkout);
    throw error;
  });
}

function parentOf({ parents: [parent] }: Checkout): string {
  if (parent) return parent;
  throw new NothingToCompare("This is the first commit, so there is no baseline.");
}
