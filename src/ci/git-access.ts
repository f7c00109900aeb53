import { statSync } from "node:fs";
import type { Environment } from "../system/processes.ts";
import { openGit } from "../trees/git.ts";
import type { GitPurpose, Step } from "./step.ts";

type Setting = [name: string, value: string];

/** In a container the workspace has another owner, and git refuses to work there unless it is told to trust it. */
const TRUST: Setting = ["safe.directory", "*"];

/** Git fetches a partial clone's files as it checks them out, and by itself would wait for ever on a stalled server. */
const PATIENCE: Setting[] = [
  ["http.lowSpeedLimit", "1"],
  ["http.lowSpeedTime", "120"],
];

export const trustingEnvironment = (): Environment => asEnvironment([TRUST]);

/** Gemspecs and builds run git too. If the project has another owner, git would refuse them on the candidate's side. */
export function trustIfForeign(project: string): Environment {
  return statSync(project).uid === process.getuid?.() ? {} : trustingEnvironment();
}

/**
 * Settings with which git can reach the server. They travel in the environment, so they are in no file and on no
 * command line. A credential that the checkout kept comes before the token, as it may reach private submodules.
 */
export async function gitAccess(
  step: Step,
  project: string,
  purpose: GitPurpose = "fetch",
): Promise<{ env: Environment; origin: string }> {
  const git = openGit(project, trustingEnvironment());
  const server = new URL(step.job.server);
  const [kept = "", origin = ""] = await Promise.all([
    git.ask("config", "--get-all", `http.${server.origin}/.extraheader`),
    git.ask("config", "--get", "remote.origin.url"),
  ]);
  const headers = kept.split("\n").filter(Boolean);
  const authorization = !/^authorization:/im.test(kept) && step.gitAuthorization(purpose);
  if (authorization) headers.push(`AUTHORIZATION: ${authorization}`);
  // A server may refuse a header that is sent twice, so an empty value first clears the one that the checkout kept.
  // Git LFS ignores that rule, but reads only one key. This key differs from the checkout's by having no final slash.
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
