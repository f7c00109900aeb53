import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { stoppedResult } from "../../result/stopped.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import { SETTINGS } from "../../settings/table.ts";
import type { Conclusion } from "../conclusion.ts";
import { measure } from "../measure.ts";
import { failsStep, type Policy } from "../policy.ts";
import { retractComment } from "../sticky.ts";
import { frontFor } from "./front.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { publish } from "./publish.ts";
import { ActionStep } from "./step.ts";

/** The step itself. If it ends before it has reported, the post step finds it still `running`. */
export async function run(): Promise<void> {
  core.saveState("stage", "running");
  try {
    const step = new ActionStep();
    const conclusion = await conclude(step);
    const failing = failsStep(conclusion.result, conclusion.policy.failOn, step.job);
    await Promise.all([publish(step, conclusion, failing), conclusion.remember?.(conclusion.result)]);
    core.saveState("stage", "reported");
    if (failing) process.exitCode = core.ExitCode.Failure;
  } catch (error) {
    core.setFailed(messageOf(error));
  }
}

/** The post step of a run that ended before it reported. */
export async function retractUnfinished(): Promise<void> {
  if (core.getInput("comment").toLowerCase() !== "never") await retractComment(new ActionStep());
}

/** Every failure becomes a result, so that it is reported as any other is. */
async function conclude(step: ActionStep): Promise<Conclusion> {
  let inputs: Inputs | undefined;
  try {
    inputs = readInputs();
    const conclusion = await (inputs.results.length > 0
      ? gatherResults(step, inputs)
      : measure(step, inputs.options, frontFor(step, inputs)));
    return { ...conclusion, html: inputs.html };
  } catch (error) {
    return {
      result: stoppedResult(error),
      policy: inputs ? resolveSettings(inputs.options, {}) : policyForBadInputs(),
    };
  }
}

async function gatherResults(step: ActionStep, { options, results }: Inputs): Promise<Conclusion> {
  const { gather, readMatching } = await import("../results.ts");
  return gather(step, options, () => readMatching(results));
}

/** An input that cannot be read fails the step, whatever `fail-on` says. */
function policyForBadInputs(): Policy {
  const comment = SETTINGS.comment.rule.safeParse(core.getInput("comment") || (core.getInput("shard") && "never")).data;
  return resolveSettings({ project: ".", ...(comment && { comment }) }, {});
}
