import * as z from "zod";
import { countsOf } from "../report/findings.ts";
import type { Result } from "../result/result.ts";
import { isLost } from "../result/status.ts";
import type { Settings } from "../settings/settings.ts";
import { SETTINGS } from "../settings/table.ts";
import { isForPullRequest, type Job } from "./job.ts";

/** The settings that say what a CI job does with a result. */
export type Policy = Pick<Settings, "comment" | "failOn" | "acceptLabel" | "pushBase">;

/** Stores the policy in a result, because a job that merges results has no checkout to read the settings from. */
export function withPolicy(result: Result, { comment, failOn, acceptLabel, pushBase }: Policy): Result {
  const noted = { comment, fail_on: failOn, accept_label: acceptLabel, push_base: pushBase };
  return { ...result, settings: { ...result.settings, ...noted } };
}

const notedPolicy = z
  .object({
    comment: SETTINGS.comment.rule,
    fail_on: SETTINGS.failOn.rule,
    accept_label: z.string().nullable(),
    push_base: SETTINGS.pushBase.rule,
  })
  .transform(
    (it): Policy => ({ comment: it.comment, failOn: it.fail_on, acceptLabel: it.accept_label, pushBase: it.push_base }),
  );

/** The policy that `withPolicy` stored, if any. */
export function policyIn(result: Result): Partial<Policy> {
  return notedPolicy.safeParse(result.settings).data ?? {};
}

/** Whether the result deserves a new comment. */
export function deservesComment(result: Result, mode: Policy["comment"]): boolean {
  const bad = result.status === "failed" || result.status === "error";
  const { accepted, noticed, improvements } = countsOf(result);
  const changed =
    bad ||
    accepted + noticed + improvements + result.removed.length + result.edited_settings.length > 0 ||
    result.benchmarks.some(isLost);
  return {
    always: true,
    results: changed || result.status !== "nothing_to_compare",
    changes: changed,
    failures: bad,
    never: false,
  }[mode];
}

/** Whether the step should fail. An error fails it under every setting but `never`, whatever the event. */
export function failsStep(result: Result, failOn: Policy["failOn"], job: Job): boolean {
  if (failOn === "never") return false;
  if (result.status === "error" || countsOf(result).errors > 0) return true;
  const gatesPull = isForPullRequest(job) || job.trigger.kind === "merge-queue";
  return result.status === "failed" && (failOn === "every-run" || gatesPull);
}
