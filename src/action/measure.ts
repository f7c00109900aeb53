import { join, relative } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Front } from "../front.ts";
import type { Options } from "../settings/options.ts";
import { argumentsOf } from "../versions/outcome.ts";
import { applyAcceptance, type Commit } from "./acceptance.ts";
import { fetchBaseline } from "./baseline.ts";
import { openCache } from "./cache.ts";
import { Checkout } from "./checkout.ts";
import type { Inputs } from "./inputs.ts";
import { type Job, servesStrangers } from "./job.ts";
import { PassedCommits } from "./last-passed.ts";
import { logProgress } from "./log.ts";
import type { Outcome } from "./outcome.ts";
import { withPolicy } from "./policy.ts";
import { rubyChoices } from "./ruby.ts";
import { childEnvironment } from "./secrets.ts";
import type { Step } from "./step.ts";
import { expectComment } from "./sticky.ts";

/** Compares the checkout with the event's baseline. */
export async function measure(step: Step, inputs: Inputs): Promise<Outcome> {
  const { job } = step;
  if (servesStrangers(job)) {
    throw new CannotCompare(
      `Duel does not measure on ${job.event}, as that would run a stranger's code with a token that can write. ` +
        "Measure on pull_request, and pass its result file to this workflow as `results`.",
    );
  }
  const engine = import("../compare.ts");
  const checkout = await Checkout.open(step, inputs.options.project);
  if (!checkout && inputs.options.base === undefined) {
    throw new CannotCompare(
      `${inputs.options.project} is not in a git checkout. Run actions/checkout first. In a container, install git before it.`,
    );
  }
  const options = optionsFor(job, inputs.options, checkout);
  const cache = openCache(job);
  const directory = relative(checkout?.top ?? options.project, options.project);
  const passed = new PassedCommits(step, cache, options.shard && directory);

  const lastPassed = async (): Promise<string | undefined> => checkout?.nearestAncestorOf(await passed.list());
  const fetched = checkout && fetchBaseline(checkout, job, options, lastPassed);
  // A failure is met when the baseline is asked for.
  const fetchEnded = fetched?.catch(() => {});
  if (!options.shard && options.comment !== "never") expectComment(step);

  const env = childEnvironment(process.env, step.token);
  const front: Front = {
    env,
    progress: logProgress(),
    gitEnv: checkout?.env,
    baseline: async (settings) => (await fetched)?.(settings),
    ...rubyChoices(env),
    cache: inputs.cache ? cache : undefined,
    cachePaths: inputs.cachePaths,
    becomesBaseline: job.event === "push" && job.ref === `refs/heads/${job.payload.repository?.default_branch}`,
  };
  const { result, settings } = await (await engine).compare(options, front);
  // A fetch that is cut short leaves its lock in the user's repository.
  await fetchEnded;
  // What the Action added of itself would only clutter the command that repeats the run.
  const ruby = result.baseline.ruby === result.candidate.ruby ? undefined : settings.ruby;
  result.settings.arguments = argumentsOf({ ...options, watch: inputs.options.watch }, ruby);

  const { commit } = result.baseline;
  const compared = async (): Promise<Commit[] | undefined> => (commit ? checkout?.commitsSince(commit) : undefined);
  const remembers = checkout && job.event === "push" && settings.pushBase === "last-passed" && !settings.shard;
  return {
    result: await applyAcceptance(step, withPolicy(result, settings), settings.acceptLabel, compared),
    // The job that merges shards speaks for them all.
    policy: settings.shard ? { ...settings, comment: options.comment ?? "never" } : settings,
    rememberPass: remembers ? () => passed.add(checkout.head) : undefined,
  };
}

/** A change to the workflow may change what is measured, and a run started by hand is always wanted. */
function optionsFor({ event, workflowFile }: Job, options: Options, checkout: Checkout | undefined): Options {
  const workflow = checkout && workflowFile ? [relative(options.project, join(checkout.top, workflowFile))] : [];
  return {
    ...(event === "workflow_dispatch" && { force: true }),
    ...options,
    watch: [...(options.watch ?? []), ...workflow],
  };
}
