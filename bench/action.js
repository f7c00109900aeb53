// npm run bench -- action [RUNS] [PART OF A CASE'S NAME]
// The Action's time beside the command's, for the same work. The Action starts from a depth-1 checkout and also
// fetches history and writes a comment; the command has all history. Git and the API are local, so no network is timed.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { kitProject, NAMES, wrapped } from "./shared/kit.js";
import { repeat } from "./shared/machine.js";
import { exampleResult, shardFiles } from "./shared/shards.js";
import { cli, commit, execute, git, median, repository, scratch, table, toolsBin, write } from "./support.js";

const CASES = {
  "nothing to compare": () => pullRequest({}, ({ dir }) => git(dir, "restore", ".")),
  "12 benchmarks, harmless": () => pullRequest(),
  "12 benchmarks, one regression": () => pullRequest({}, ({ change }) => change(ONE_MORE_OBJECT)),
  "12 benchmarks, 10,000 more files": () => pullRequest(manyFiles(10_000)),
  "results: 4 shards, 20 benchmarks": () => shards(20),
  "results: 4 shards, 2,000 benchmarks": () => shards(2000),
  "results: 100,000 trials": () => trials(100_000),
};

const ONE_MORE_OBJECT = wrapped(NAMES[0], "Object.new; super");

export default async function action(runs = 5, only = "") {
  const api = await startApi();
  const rows = [["Case", "Command (s)", "Action (s)", "API calls", "Post step (s)"]];
  for (const [name, prepare] of Object.entries(CASES).filter(([name]) => name.includes(only))) {
    const { workspace, args, inputs, event, status } = await prepare();
    const times = await repeat(Number(runs), async () => {
      const command = await node([cli, ...args], workspace({ shallow: false }));
      const [dir, env] = [workspace({ shallow: true }), runnerVariables(api, inputs, event)];
      api.calls = 0;
      const step = await node([join(repository, "dist/index.js")], dir, { ...env, GITHUB_WORKSPACE: dir });
      const post = await node([join(repository, "dist/index.js")], dir, { ...env, STATE_stage: "reported" });
      for (const run of [command, step])
        if (run.status !== status || /^::warning/m.test(run.output)) throw new Error(run.output);
      return [command.seconds, step.seconds, api.calls, post.seconds];
    });
    const [command, step, calls, post] = [0, 1, 2, 3].map((column) => median(times.map((row) => row[column])));
    rows.push([name, command.toFixed(2), step.toFixed(2), calls, post.toFixed(2)]);
  }
  api.close();
  console.log(`Medians of ${runs} runs on Node 24, each in a new checkout.\n`);
  table(rows);
}

const node = (args, dir, env) => execute(join(toolsBin(), "node"), args, dir, env);

const manyFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`data/${n % 100}/${n}`, `${n}\n`]));

function pullRequest(files, edit) {
  const project = kitProject(files);
  const { dir } = project;
  edit?.(project);
  const head = commit(dir, {});
  git(dir, "config", "uploadpack.allowFilter", "true");
  git(dir, "switch", "--create", "merge", "main");
  git(dir, "merge", "--no-ff", "--no-edit", "change");
  const workspace = ({ shallow }) => {
    const checkout = join(scratch(), "kit");
    git(dir, "clone", ...(shallow ? ["--depth=1"] : []), `file://${dir}`, checkout);
    return checkout;
  };
  const status = Number(readFileSync(join(dir, "lib/kit.rb"), "utf8").includes(ONE_MORE_OBJECT));
  return {
    workspace,
    args: ["--base", "HEAD^"],
    inputs: {},
    event: { head, sha: git(dir, "rev-parse", "HEAD") },
    status,
  };
}

async function shards(size) {
  return reporting("report", shardFiles(await exampleResult(), size), 1);
}

function trials(count) {
  const heading = "framework,benchmark,concurrency,requests_per_second,latency_p50_ms,latency_p95_ms,latency_p99_ms\n";
  const rows = Array.from({ length: count }, (_, n) => `app${n % 7},route${n % 11},16,${5000 + (n % 97)},1,2,3\n`);
  return reporting("summarize", { "trials.csv": heading + rows.join("") }, 0);
}

function reporting(subcommand, files, status) {
  const dir = write(scratch(), files);
  const args = [subcommand, ...Object.keys(files), "--markdown", join(scratch(), "summary.md")];
  return { workspace: () => dir, args, inputs: { RESULTS: "*" }, event: { head: "0", sha: "0" }, status };
}

function runnerVariables(api, inputs, { head, sha }) {
  const event = { pull_request: { ...PULL, head: { sha: head } } };
  const temp = write(scratch(), { EVENT_PATH: JSON.stringify(event), OUTPUT: "", STATE: "", STEP_SUMMARY: "" });
  const given = { TOKEN: "a-token-for-the-stand-in", COMMENT: "always", RUBY: "ruby", ...inputs };
  return {
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name}`, value])),
    ...Object.fromEntries(
      ["EVENT_PATH", "OUTPUT", "STATE", "STEP_SUMMARY"].map((name) => [`GITHUB_${name}`, join(temp, name)]),
    ),
    ...{ GITHUB_API_URL: api.url, GITHUB_SERVER_URL: api.url, DUEL_RUBY_MIRROR: api.url, RUNNER_TEMP: temp },
    ...{
      GITHUB_REPOSITORY: "acme/kit",
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_REF: "refs/pull/1/merge",
      GITHUB_SHA: sha,
    },
    ...{ ACTIONS_CACHE_URL: "", ACTIONS_RESULTS_URL: "" },
  };
}

const PULL = { number: 1, head: {}, base: { ref: "main" } };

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
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` });
}
