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

/**
 * A copy of JSON data without the token. A failing build may print one that it found in the checkout, and the runner
 * masks neither files nor comments.
 */
export function redact<T>(data: T, token: string): T {
  const json = JSON.stringify(data).replace(ANY_CREDENTIAL, "***");
  return JSON.parse(token.length < SHORTEST_SECRET ? json : json.replaceAll(token, "***"));
}
