import * as core from "@actions/core";
import type { Environment } from "../../system/processes.ts";
import { openGit } from "../../trees/git.ts";
import { basicCredential } from "./secrets.ts";
import type { Step } from "./step.ts";

type Setting = [name: string, value: string];

/** In a container the workspace has another owner, and actions/checkout's own exemption ends with its step. */
const TRUST: Setting = ["safe.directory", "*"];

/** Git fetches a partial clone's files as it checks them out, and by itself would wait for ever on a stalled server. */
const PATIENCE: Setting[] = [
  ["http.lowSpeedLimit", "1"],
  ["http.lowSpeedTime", "120"],
];

export const trustingEnvironment = (): Environment => asEnvironment([TRUST]);

/**
 * Settings with which git can reach the server. They travel in the environment, so they are in no file and on no
 * command line. A credential that the checkout kept comes before the token, as it may reach private submodules.
 */
export async function gitAccess({ job, token }: Step, project: string): Promise<{ env: Environment; origin: string }> {
  const git = openGit(project, trustingEnvironment());
  const server = new URL(job.server);
  const [kept = "", origin = ""] = await Promise.all([
    git.ask("config", "--get-all", `http.${server.origin}/.extraheader`),
    git.ask("config", "--get", "remote.origin.url"),
  ]);
  const headers = kept.split("\n").filter(Boolean);
  if (token && !/^authorization:/im.test(kept)) {
    core.setSecret(basicCredential(token));
    headers.push(`AUTHORIZATION: basic ${basicCredential(token)}`);
  }
  // GitHub refuses a header that is sent twice. For git, the empty value clears the checkout's. Git LFS does not know
  // that rule but reads only one key, so this one lacks the checkout's slash.
  const header = `http.${server.origin}.extraheader`;
  const settings = [TRUST, ...PATIENCE, ...["", ...headers].map((value): Setting => [header, value])];
  if (origin.startsWith("http")) settings.push([`url.${server.origin}/.insteadOf`, `git@${server.hostname}:`]);
  return { env: asEnvironment(settings), origin };
}

/** The settings follow any that the workflow gave in the same way. */
function asEnvironment(settings: Setting[]): Environment {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const variables = settings.flatMap(([name, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, name],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + settings.length) };
}
