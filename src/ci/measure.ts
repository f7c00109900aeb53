import { join, relative } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CannotCompare } from "../failure.ts";
import type { CompareWith } from "../history/drift.ts";
import type { Front } from "../run/front.ts";
import type { Options } from "../settings/options.ts";
import { matchingExactly } from "../text/pattern.ts";
import { applyAcceptance, isLabelled } from "./acceptance.ts";
import { fetchBaseline } from "./baseline.ts";
import { Checkout } from "./checkout.ts";
import type { Conclusion } from "./conclusion.ts";
import { applyHistory } from "./history.ts";
import { type Commit, isOnBranch } from "./job.ts";
import { PassedCommits } from "./last-passed.ts";
import { withPolicy } from "./policy.ts";
import type { Step } from "./step.ts";
import { expectComment } from "./sticky.ts";

/** Compares the checkout with the event's baseline. */
export async function measure(step: Step, given: Options, front: Front): Promise<Conclusion> {
  const { job } = step;
  const began = performance.now();
  const pushed = job.trigger.kind === "push";
  const checkout = await checkoutToMeasure(step, given);
  // A run that was started by hand compares even if nothing has changed.
  const options = { ...(job.trigger.kind === "manual" && { force: true }), ...given };
  const directory = relative(checkout?.top ?? options.project, options.project);
  const passed = new PassedCommits(step, options.shard && directory);

  const fetched = checkout && fetchBaseline(checkout, job, options, passed);
  // If the fetch fails, the error is thrown where the baseline is asked for.
  const fetchEnded = fetched?.catch(() => {});
  // Loading the rest of the code holds everything else up, so git is first given time to start.
  await nextTurn();
  if (!options.shard && options.comment !== "never") expectComment(step);
  const { compare } = await import("../run/compare.ts");
  const { result, settings } = await compare(options, {
    ...front,
    hasLabels: true,
    becomesBaseline: pushed && isOnBranch(job, job.defaultBranch),
    gitEnv: checkout?.env,
    workflow: checkout && job.workflowFile && relative(options.project, join(checkout.top, job.workflowFile)),
    baseline: async (settings) => (await fetched)?.(settings),
  });
  // A fetch that is cut short leaves its lock in the user's repository.
  await fetchEnded;

  const { commit } = result.baseline;
  const compared = async (): Promise<Commit[] | undefined> => (commit ? checkout?.commitsSince(commit) : undefined);
  const labelled = (): Promise<boolean> => isLabelled(step, settings.acceptLabel, compared);
  const remembers = checkout && pushed && settings.pushBase === "last-passed" && !settings.shard;
  const judged = await applyAcceptance(step, withPolicy(result, settings), settings.acceptLabel, compared);
  const compareWith: CompareWith = async (base, names) => {
    front.progress({ type: "step", text: `Checking for drift since ${base.slice(0, 7)}` });
    const timeLimit = Math.max(1, settings.timeLimit - (performance.now() - began) / 1000);
    const some = { base, filter: matchingExactly(names), shard: undefined, force: true, causes: 0, timeLimit };
    return (await compare({ ...options, ...some }, { ...front, gitEnv: checkout?.env })).result;
  };
  return {
    result: checkout && settings.history ? await applyHistory(step, checkout, judged, settings, compareWith) : judged,
    // A shard comments only if it is told to, because the job that merges the shards comments for them all.
    policy: settings.shard ? { ...settings, comment: options.comment ?? "never" } : settings,
    remember: remembers ? (final) => passed.record(checkout.head, final, labelled) : undefined,
  };
}

/** There need be no checkout if `base` is given, as it may be a folder. @throws CannotCompare if the job must not measure. */
async function checkoutToMeasure(step: Step, { project, base }: Options): Promise<Checkout | undefined> {
  if (process.platform === "win32") throw new CannotCompare("Duel needs a Linux or macOS runner, not Windows.");
  if (step.job.servesStrangers) {
    throw new CannotCompare(
      `Duel does not measure on ${step.job.event}, as that would run a stranger's code with a token that can write. ` +
        step.advice.servesStrangers,
    );
  }
  const checkout = await Checkout.open(step, project);
  if (checkout || base !== undefined) return checkout;
  throw new CannotCompare(`${project} is not in a git checkout. ${step.advice.noCheckout}`);
}
