import type { Environment } from "../system/processes.ts";

/** Inputs, state, the runner's own tokens, and the files through which a step commands the runner. */
const RUNNERS_OWN = /^(INPUT_|STATE_|ACTIONS_|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/;

/** No real token is shorter, and a short stand-in for one would match ordinary words. */
const SHORTEST_SECRET = 9;

/**
 * What builds and benchmarks inherit. A variable that holds the token goes too, unless it is a credential that the
 * workflow gave to Bundler.
 */
export function childEnvironment(env: NodeJS.ProcessEnv, token: string): Environment {
  const kept: Environment = {};
  for (const [name, value] of Object.entries(env)) {
    const holdsToken = token !== "" && value === token && !name.startsWith("BUNDLE_");
    if (value !== undefined && !holdsToken && !RUNNERS_OWN.test(name)) kept[name] = value;
  }
  return kept;
}

/** The token as git sends it. */
export function basicCredential(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString("base64");
}

/** The user name fills whole groups of Base64, so this matches whichever token a checkout kept. */
const ANY_CREDENTIAL = new RegExp(`${basicCredential("")}[\\w+/=]*`, "g");

/** The names under which workflows pass their own secrets, Bundler's credentials for a host among them. */
const SECRET_NAME = /TOKEN|SECRET|PASSWORD|CREDENTIAL|_(KEY|PAT)$|^BUNDLE_(?!BUILD__|PATH__)\w+__/;

const ASSIGNMENT = /(\w+)=(?=("[^"]*"|'[^']*'|[^\s;&|"']+))/g;

/**
 * A copy of JSON data without the token or the secrets in `env`, or assigned in its shell inputs. A failing build may
 * print one, and the runner masks neither files nor comments.
 */
export function redact<T>(data: T, token: string, env: NodeJS.ProcessEnv): T {
  const assigned = [...`${env.INPUT_BUILD}\n${env.INPUT_COMMANDS}`.matchAll(ASSIGNMENT)].map(
    ([, name = "", value = ""]) => [name.toUpperCase(), value.replace(/^["']|["']$/g, "")] as const,
  );
  const named = [...Object.entries(env), ...assigned].flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) ? value : [],
  );
  const secrets = [token, ...named].filter(({ length }) => length >= SHORTEST_SECRET);
  const blank = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text.replace(ANY_CREDENTIAL, "***"));
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? blank(value) : value));
}
