// The Action as a runner would start it for a pull request. Git and the API are local, so no network is timed.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execute, repository, scratch, toolsBin, write } from "../support.js";

const PULL = { number: 1, head: {}, base: { ref: "main" } };

/** Runs the step in `dir`. With `before`, the event is a push to main. `calls` counts its requests to the API. */
export async function runAction(dir, { inputs = {}, env = {}, head = "0", sha = "0", before }) {
  const api = await startApi();
  const variables = { ...env, ...runnerVariables(api, inputs, { head, sha, before }), GITHUB_WORKSPACE: dir };
  const step = await execute(join(toolsBin(), "node"), [join(repository, "dist/index.js")], dir, variables);
  api.close();
  const file = readFileSync(variables.GITHUB_OUTPUT, "utf8").match(/^result-file<<.*\n(.*)/m)?.[1];
  const result = file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  return { ...step, result, calls: api.calls };
}

function runnerVariables(api, inputs, { head, sha, before }) {
  const [name, ref, event] = before
    ? ["push", "refs/heads/main", { before, repository: { default_branch: "main" } }]
    : ["pull_request", "refs/pull/1/merge", { pull_request: { ...PULL, head: { sha: head } } }];
  const files = { EVENT_PATH: JSON.stringify(event), OUTPUT: "", STATE: "", STEP_SUMMARY: "" };
  const temp = write(scratch(), files);
  const given = { token: "a-token-for-the-stand-in", ruby: "ruby", ...inputs };
  return {
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...Object.fromEntries(Object.keys(files).map((name) => [`GITHUB_${name}`, join(temp, name)])),
    ...{ GITHUB_API_URL: api.url, GITHUB_SERVER_URL: api.url, DUEL_RUBY_MIRROR: api.url, RUNNER_TEMP: temp },
    ...{ GITHUB_REPOSITORY: "acme/kit", GITHUB_EVENT_NAME: name },
    ...{ GITHUB_REF: ref, GITHUB_SHA: sha, ACTIONS_CACHE_URL: "", ACTIONS_RESULTS_URL: "" },
  };
}

/** Answers at once, for a pull request that has no comment yet. */
async function startApi() {
  const answers = {
    "POST graphql": { data: { viewer: { login: "bot" } } },
    "POST comments": { id: 1, html_url: "", user: null },
    "GET 1": PULL,
  };
  const server = createServer((request, response) => {
    server.calls++;
    const answer = answers[`${request.method} ${request.url.split("/").at(-1)}`] ?? [];
    request
      .resume()
      .on("end", () => response.setHeader("content-type", "application/json").end(JSON.stringify(answer)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}`, calls: 0 });
}
