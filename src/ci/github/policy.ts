import * as z from "zod";
import { countsOf } from "../../report/findings.ts";
import type { Result } from "../../result/result.ts";
import { isLost } from "../../result/status.ts";
import type { Settings } from "../../settings/settings.ts";
import { RULES } from "../../settings/values.ts";
import type { Job } from "./job.ts";

/** The settings that say what the Action does with a result. */
export type Policy = Pick<Settings, "comment" | "failOn" | "acceptLabel" | "pushBase">;

/** Notes the policy in a result, for a job that merges results and has no `.duel.rb` to read. */
export function withPolicy(result: Result, { comment, failOn, acceptLabel, pushBase }: Policy): Result {
  const noted = { comment, fail_on: failOn, accept_label: acceptLabel, push_base: pushBase };
  return { ...result, settings: { ...result.settings, ...noted } };
}

const notedPolicy = z
  .object({
    comment: RULES.comment,
    fail_on: RULES.failOn,
    accept_label: z.string().nullable(),
    push_base: RULES.pushBase,
  })
  .transform(
    (it): Policy => ({ comment: it.comment, failOn: it.fail_on, acceptLabel: it.accept_label, pushBase: it.push_base }),
  );

/** The policy that `withPolicy` noted, if any. */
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

/** A benchmark that could not be measured is a failure to compare, which only `never` lets pass. */
export function failsStep(result: Result, failOn: Policy["failOn"], { payload }: Job): boolean {
  if (failOn === "never") return false;
  if (result.status === "error" || countsOf(result).errors > 0) return true;
  const gatesPull = Boolean(payload.pull_request ?? payload.merge_group ?? payload.workflow_run);
  return result.status === "failed" && (failOn === "every-run" || gatesPull);
}
