import { NothingToCompare } from "../failure.ts";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import { forkPoint, isPath, lastRelease, leftMainAt } from "../trees/history.ts";
import type { Checkout } from "./checkout.ts";
import type { PullRequest } from "./forge.ts";
import { isOnBranch, type Job, type Trigger } from "./job.ts";
import type { PassedCommits } from "./last-passed.ts";

/** Names the baseline as `--base` would. For some events the choice depends on the project's settings. */
export type ChooseBaseline = (settings: Settings) => Promise<string>;

type TriggerOf<Kind> = Extract<Trigger, { kind: Kind }>;

const COMMIT = /^([\da-f]{40}|[\da-f]{64})$/;

/** Fetches the history that the event's baseline needs, which can be done before the settings are read. */
export async function fetchBaseline(
  checkout: Checkout,
  job: Job,
  { base }: Options,
  passed: PassedCommits,
): Promise<ChooseBaseline> {
  const { trigger } = job;
  if (trigger.kind === "push" && trigger.deleted) throw new NothingToCompare("The push deleted its branch or tag.");
  if (base !== undefined) {
    if (!isPath(base)) await checkout.fetchAll(...(COMMIT.test(base) ? [base] : []));
    return async () => base;
  }
  if (trigger.kind === "pull-request") {
    const baseline = await ofPullRequest(checkout, job, trigger);
    return async () => baseline;
  }
  if (trigger.kind === "merge-queue") {
    await checkout.fetchAncestry(job.sha);
    return async () => trigger.base;
  }
  if (trigger.kind === "push") {
    await checkout.fetchAncestry(job.sha);
    return (settings) => ofPush(checkout, job, trigger, settings, passed);
  }
  await checkout.fetchAll();
  if (trigger.kind === "schedule") return (settings) => ofSchedule(checkout, settings);
  return (settings) => leftMainAt(checkout.git, settings.mainBranch ?? job.defaultBranch);
}

/**
 * A test merge is compared with its first parent, since the two differ by the pull request alone. The base commit that
 * GitHub's event names will not do: it goes stale, and a stacked pull request is not merged onto it.
 */
async function ofPullRequest(
  checkout: Checkout,
  job: Job,
  { pull, testMerge, base }: TriggerOf<"pull-request">,
): Promise<string> {
  if (base && checkout.head === job.sha) {
    await checkout.fetchAncestry(job.sha);
    if (await checkout.nearestAncestorOf([base])) return base;
  }
  const [first, second] = checkout.parents;
  const isEventsCommit = checkout.head === job.sha && checkout.head !== pull.head;
  if (first && second && isEventsCommit && testMerge) {
    await checkout.fetchAncestry(job.sha);
    return first;
  }
  return forkPoint(checkout.git, await checkout.fetchBranch(pull.targetBranch, baseRemote(checkout, job, pull)));
}

/** The remote to fetch the target branch from. If the checkout is of a fork, its copy may be far behind. */
function baseRemote({ origin }: Checkout, job: Job, pull: PullRequest): string {
  const fork = pull.sourceRepository;
  const address = origin.replace(/\.git$/, "");
  if (!fork || fork === job.repository || !address.endsWith(`/${fork}`)) return "origin";
  return address.slice(0, -fork.length) + job.repository;
}

async function ofPush(
  checkout: Checkout,
  job: Job,
  { before, pull }: TriggerOf<"push">,
  settings: Settings,
  passed: PassedCommits,
): Promise<string> {
  const { git, head } = checkout;
  const main = settings.mainBranch ?? job.defaultBranch;
  const leftMain = async (): Promise<string | undefined> =>
    main && !isOnBranch(job, main) ? git.ask("merge-base", "HEAD", await checkout.fetchBranch(main)) : undefined;
  // A result that stands for a pull request must cover the whole branch, or a harmless push would turn it green.
  const whole = pull && (await leftMain());
  if (whole) return whole;
  const lastPassed = settings.pushBase === "last-passed" && (await checkout.nearestAncestorOf(await passed.list()));
  if (lastPassed) return lastPassed;
  if (await checkout.nearestAncestorOf([before])) return before;
  const left = await leftMain();
  return left && left !== head ? left : parentOf(checkout);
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
