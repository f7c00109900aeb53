import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { stoppedResult } from "../../result/stopped.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import { RULES } from "../../settings/values.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { measure } from "./measure.ts";
import type { Outcome } from "./outcome.ts";
import { failsStep, type Policy } from "./policy.ts";
import { publish } from "./publish.ts";
import { Step } from "./step.ts";

/** The step itself. If it ends before it has reported, the post step finds it still `running`. */
export async function run(): Promise<void> {
  core.saveState("stage", "running");
  try {
    const step = new Step();
    const outcome = await conclude(step);
    const failing = failsStep(outcome.result, outcome.policy.failOn, step.job);
    await Promise.all([publish(step, outcome, failing), outcome.remember?.(outcome.result)]);
    core.saveState("stage", "reported");
    if (failing) process.exitCode = core.ExitCode.Failure;
  } catch (error) {
    core.setFailed(messageOf(error));
  }
}

/** Every failure becomes a result, so that it is reported as any other is. */
async function conclude(step: Step): Promise<Outcome> {
  let inputs: Inputs | undefined;
  try {
    inputs = readInputs();
    return await (inputs.results.length > 0
      ? (await import("./results.ts")).gather(step, inputs)
      : measure(step, inputs));
  } catch (error) {
    return {
      result: stoppedResult(error),
      policy: inputs ? resolveSettings(inputs.options, {}) : policyForBadInputs(),
    };
  }
}

/** An input that cannot be read fails the step, whatever `fail-on` says. */
function policyForBadInputs(): Policy {
  const comment = RULES.comment.safeParse(core.getInput("comment") || (core.getInput("shard") && "never")).data;
  return resolveSettings({ project: ".", ...(comment && { comment }) }, {});
}
