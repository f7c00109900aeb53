import { glob } from "tinyglobby";
import { CannotCompare, NothingToCompare } from "../../failure.ts";
import { readResults } from "../../result/files.ts";
import { mergeResults } from "../../result/merge.ts";
import type { Result } from "../../result/result.ts";
import { stoppedResult } from "../../result/stopped.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import { counting } from "../../text/units.ts";
import { isTrialFile, readTrials } from "../../trials/files.ts";
import { summarize } from "../../trials/summary.ts";
import { applyAcceptance, type Commit, isLabelled, type ListCommits } from "./acceptance.ts";
import type { Inputs } from "./inputs.ts";
import { servesStrangers } from "./job.ts";
import { PassedCommits } from "./last-passed.ts";
import type { Outcome } from "./outcome.ts";
import { policyIn } from "./policy.ts";
import type { Step } from "./step.ts";
import { expectComment } from "./sticky.ts";
import { distrust } from "./untrusted.ts";

/** Merges the files that other jobs left, and measures nothing. */
export async function gather(step: Step, { options, results: patterns }: Inputs): Promise<Outcome> {
  const { job } = step;
  const pull = await step.pull();
  if (options.comment !== "never") expectComment(step);
  const { resultFiles, trialFiles } = await findFiles(patterns);
  const vetted = (result: Result): Result =>
    servesStrangers(job) ? distrust(result, job.payload.workflow_run?.head_sha ?? pull?.head.sha ?? null) : result;
  const [read, rows] = await Promise.all([readResults(resultFiles), readTrials(trialFiles)]);
  if (read.length === 0) {
    const result = stoppedResult(
      new NothingToCompare(`Summarized ${counting(rows.length, "trial")}, which get no verdict.`),
    );
    return { result: vetted(result), policy: resolveSettings(options, {}), trials: summarize(rows) };
  }

  const result = vetted(mergeResults(read));
  const policy = resolveSettings(options, policyIn(result));
  const remembers = job.event === "push" && policy.pushBase === "last-passed" && read.some(({ shard }) => shard);
  const passed = new PassedCommits(step, result.settings.directory ?? "");
  const whole: Result = { ...result, trials: result.trials.concat(rows) };
  const compared: ListCommits = async () => pushedCommits(step);
  const labelled = (): Promise<boolean> => isLabelled(step, policy.acceptLabel, compared);
  return {
    result: await applyAcceptance(step, whole, policy.acceptLabel, compared),
    policy,
    remember: remembers ? (judged) => passed.record(result.candidate.commit ?? job.sha, judged, labelled) : undefined,
  };
}

async function findFiles(patterns: string[]): Promise<Record<"resultFiles" | "trialFiles", string[]>> {
  // A stranger's artifact may hold a link to any file of this machine.
  const files = (await glob(patterns, { dot: true, followSymbolicLinks: false })).sort();
  if (files.length === 0) {
    throw new CannotCompare(
      `No file matches the \`results\` input (${patterns.join(", ")}), so there is no verdict. Check that the job ` +
        "that measured uploads its result file even when it fails, and that this job downloads it.",
    );
  }
  const found = { resultFiles: [] as string[], trialFiles: [] as string[] };
  for (const file of files) found[(await isTrialFile(file)) ? "trialFiles" : "resultFiles"].push(file);
  return found;
}

/** With no checkout, the event is what knows a push's commits. */
function pushedCommits({ job }: Step): Commit[] | undefined {
  return job.payload.commits?.map(({ id, message }) => ({ sha: id, message, mainline: true })).reverse();
}
