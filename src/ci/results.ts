import { glob } from "tinyglobby";
import { CannotCompare, NothingToCompare } from "../failure.ts";
import { readResults } from "../result/files.ts";
import { mergeResults } from "../result/merge.ts";
import type { Result } from "../result/result.ts";
import { stoppedResult } from "../result/stopped.ts";
import type { Options } from "../settings/options.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { counting } from "../text/units.ts";
import { isTrialFile, readTrials } from "../trials/files.ts";
import { summarize } from "../trials/summary.ts";
import { applyAcceptance, isLabelled, type ListCommits } from "./acceptance.ts";
import type { Conclusion } from "./conclusion.ts";
import type { RunEnding } from "./job.ts";
import { PassedCommits } from "./last-passed.ts";
import { policyIn } from "./policy.ts";
import type { Step } from "./step.ts";
import { expectComment, retractComment } from "./sticky.ts";
import { distrust } from "./untrusted.ts";

/** What other jobs left: results, and the rows of load trials. */
interface Left {
  read: Result[];
  rows: Result["trials"];
}

/** Merges the files that other jobs left, and measures nothing. */
export async function gather(step: Step, options: Options, load: () => Promise<Left>): Promise<Conclusion> {
  const { job } = step;
  const { trigger } = job;
  if (trigger.kind === "follow-up" && trigger.ending !== "finished") return unfinished(step, options, trigger.ending);
  const pull = await step.pull();
  if (options.comment !== "never") expectComment(step);
  const { read, rows } = await load();
  const head = trigger.kind === "follow-up" ? trigger.head : (pull?.head ?? null);
  const vetted = (result: Result): Result => (job.servesStrangers ? distrust(result, head) : result);
  if (read.length === 0) {
    const result = stoppedResult(
      new NothingToCompare(`Summarized ${counting(rows.length, "trial")}, which get no verdict.`),
    );
    return { result: vetted(result), policy: resolveSettings(options, {}), trials: summarize(rows) };
  }

  const result = vetted(mergeResults(read));
  const policy = resolveSettings(options, policyIn(result));
  const remembers = trigger.kind === "push" && policy.pushBase === "last-passed" && read.some(({ shard }) => shard);
  const passed = new PassedCommits(step, result.settings.directory ?? "");
  const whole: Result = { ...result, trials: result.trials.concat(rows) };
  // This job has no checkout, so only the event can say which commits were pushed.
  const compared: ListCommits = async () => (trigger.kind === "push" ? trigger.commits : undefined);
  const labelled = (): Promise<boolean> => isLabelled(step, policy.acceptLabel, compared);
  return {
    result: await applyAcceptance(step, whole, policy.acceptLabel, compared),
    policy,
    remember: remembers ? (judged) => passed.record(result.candidate.commit ?? job.sha, judged, labelled) : undefined,
  };
}

/** Such a run left no files, which is no error. A newer run often cancels it, and must keep its own comment. */
async function unfinished(step: Step, options: Options, ending: RunEnding): Promise<Conclusion> {
  if (ending === "cancelled" && options.comment !== "never") await retractComment(step);
  return {
    result: stoppedResult(new NothingToCompare(`The workflow that measures was ${ending}.`)),
    policy: { ...resolveSettings(options, {}), comment: "never" },
  };
}

export async function readMatching(patterns: string[]): Promise<Left> {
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
  const [read, rows] = await Promise.all([readResults(found.resultFiles), readTrials(found.trialFiles)]);
  return { read, rows };
}
