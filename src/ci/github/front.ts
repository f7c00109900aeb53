import { progressLog } from "../../report/progress.ts";
import type { Front } from "../../run/front.ts";
import type { Environment } from "../../system/processes.ts";
import { trustIfForeign } from "../git-access.ts";
import { variablesHolding } from "../token.ts";
import type { Inputs } from "./inputs.ts";
import { say } from "./log.ts";
import { nodeChoices } from "./node.ts";
import { rubyChoices } from "./ruby.ts";
import { thisMachine } from "./ruby-installer.ts";
import type { ActionStep } from "./step.ts";

/** Inputs, saved state, the runner's own tokens, and the files through which a step gives commands to the runner. */
const RUNNERS_OWN = /^(INPUT_|STATE_|ACTIONS_|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/;

/** What GitHub's runner provides to a comparison: an environment, a log, Rubies, Nodes and a cache. */
export function frontFor(step: ActionStep, { options, cache, cachePaths, html }: Inputs): Front {
  const env = { ...childEnvironment(process.env, step.token), ...trustIfForeign(options.project) };
  return {
    env,
    progress: progressLog(say, step.token),
    ...rubyChoices(env, thisMachine(env, { server: step.job.server, token: step.token })),
    ...nodeChoices(env),
    cache: cache ? step.cache : undefined,
    cachePaths,
    html: html ? "of findings" : undefined,
    // The runner expands secrets into inputs, and masks them only in its log.
    confidential: [options.build ?? [], options.commands?.map(({ command }) => command) ?? []].flat(),
  };
}

/** The variables that builds and benchmarks inherit. */
function childEnvironment(env: NodeJS.ProcessEnv, token: string): Environment {
  const kept: Environment = {};
  const withheld = variablesHolding(token, env);
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && !withheld.includes(name) && !RUNNERS_OWN.test(name)) kept[name] = value;
  }
  return kept;
}
