import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { CannotCompare } from "../../failure.ts";
import type { Front } from "../../run/front.ts";
import type { Options } from "../../settings/options.ts";
import { applyAcceptance, type Commit, isLabelled } from "./acceptance.ts";
import { fetchBaseline } from "./baseline.ts";
import { openCache } from "./cache.ts";
import { Checkout } from "./checkout.ts";
import { trustingEnvironment } from "./git-access.ts";
import type { Inputs } from "./inputs.ts";
import { servesStrangers } from "./job.ts";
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
  const checkout = await checkoutToMeasure(step, inputs.options);
  // A run that was started by hand is always wanted.
  const options = { ...(job.event === "workflow_dispatch" && { force: true }), ...inputs.options };
  const directory = relative(checkout?.top ?? options.project, options.project);
  const passed = new PassedCommits(step, options.shard && directory);

  const fetched = checkout && fetchBaseline(checkout, job, options, passed);
  // A failure is met when the baseline is asked for.
  const fetchEnded = fetched?.catch(() => {});
  if (!options.shard && options.comment !== "never") expectComment(step);
  const { compare } = await import("../../run/compare.ts");
  const { result, settings } = await compare(options, {
    ...frontFor(step, inputs),
    gitEnv: checkout?.env,
    workflow: checkout && job.workflowFile && relative(options.project, join(checkout.top, job.workflowFile)),
    baseline: async (settings) => (await fetched)?.(settings),
  });
  // A fetch that is cut short leaves its lock in the user's repository.
  await fetchEnded;

  const { commit } = result.baseline;
  const compared = async (): Promise<Commit[] | undefined> => (commit ? checkout?.commitsSince(commit) : undefined);
  const labelled = (): Promise<boolean> => isLabelled(step, settings.acceptLabel, compared);
  const remembers = checkout && job.event === "push" && settings.pushBase === "last-passed" && !settings.shard;
  return {
    result: await applyAcceptance(step, withPolicy(result, settings), settings.acceptLabel, compared),
    // The job that merges shards speaks for them all.
    policy: settings.shard ? { ...settings, comment: options.comment ?? "never" } : settings,
    remember: remembers ? (judged) => passed.record(checkout.head, judged, labelled) : undefined,
  };
}

/** Undefined only where `base` can name a folder instead. @throws CannotCompare where the Action must not measure. */
async function checkoutToMeasure(step: Step, { project, base }: Options): Promise<Checkout | undefined> {
  if (process.platform === "win32") throw new CannotCompare("Duel needs a Linux or macOS runner, not Windows.");
  if (servesStrangers(step.job)) {
    throw new CannotCompare(
      `Duel does not measure on ${step.job.event}, as that would run a stranger's code with a token that can write. ` +
        "Measure on pull_request, and pass its result file to this workflow as `results`.",
    );
  }
  const checkout = await Checkout.open(step, project);
  if (checkout || base !== undefined) return checkout;
  throw new CannotCompare(
    `${project} is not in a git checkout. Run actions/checkout first. In a container, install git before it.`,
  );
}

function frontFor({ job, token }: Step, { options, cache, cachePaths }: Inputs): Front {
  // Gemspecs and builds run git too, and would otherwise be refused on the candidate's side alone.
  const foreign = statSync(options.project).uid !== process.getuid?.();
  const env = { ...childEnvironment(process.env, token), ...(foreign && trustingEnvironment()) };
  return {
    env,
    progress: logProgress(),
    ...rubyChoices(env),
    cache: cache ? openCache(job) : undefined,
    cachePaths,
    hasLabels: true,
    // The runner expands secrets into inputs, and masks them only in its log.
    confidential: [options.build ?? [], options.commands?.map(({ command }) => command) ?? []].flat(),
    becomesBaseline: job.event === "push" && job.ref === `refs/heads/${job.payload.repository?.default_branch}`,
  };
}
