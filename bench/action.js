// npm run bench -- action [RUNS] [PART OF A CASE'S NAME]
// The Action's time beside the command's, for the same work, each in a new checkout. The Action starts without history,
// and also fetches it and writes a comment.
import { join } from "node:path";
import { runAction } from "./shared/action.js";
import { repeat } from "./shared/machine.js";
import { projectOf, WAYS } from "./shared/project.js";
import { exampleResult, shardFiles } from "./shared/shards.js";
import { SUITES } from "./suites/all.js";
import { unreached } from "./suites/changes.js";
import { kitWith, NAMES, wrapped } from "./suites/kit.js";
import { duel, median, scratch, table, write } from "./support.js";

const COMMENTING = { comment: "always" };

const EMPTY = { "duel/kit_duel.rb": 'duel("empty") {}\n' };

const CASES = {
  "nothing to compare": () => pullRequest(0, () => ({ candidate: {} })),
  "an empty benchmark": () => pullRequest(0, (kit) => ({ ...unreached(kit), baseline: EMPTY })),
  "12 benchmarks, harmless": () => pullRequest(0, unreached),
  "12 benchmarks, one regression": () =>
    pullRequest(1, () => ({ candidate: kitWith(wrapped(NAMES[0], "Object.new; super")) })),
  "12 benchmarks, 10,000 more files": () => pullRequest(0, (kit) => ({ ...unreached(kit), baseline: files(10_000) })),
  "results: 4 shards, 20 benchmarks": () => shards(20),
  "results: 4 shards, 2,000 benchmarks": () => shards(2000),
  "results: 100,000 trials": () => trials(100_000),
};

export default async function action(runs = 5, only = "") {
  const rows = [["Case", "Command (s)", "Action (s)", "API calls"]];
  for (const [name, prepare] of Object.entries(CASES).filter(([name]) => name.includes(only))) {
    const { command, step, status } = await prepare();
    const figures = await repeat(runs, async () => {
      const ended = [await command(), await step()];
      for (const run of ended) if (run.status !== status || /^::warning/m.test(run.output)) throw new Error(run.output);
      return [ended[0].seconds, ended[1].seconds, ended[1].calls];
    });
    const medianOf = (column) => median(figures.map((row) => row[column]));
    rows.push([name, medianOf(0).toFixed(2), medianOf(1).toFixed(2), medianOf(2)]);
  }
  console.log(`Medians of ${runs} runs.\n`);
  table(rows);
}

const files = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`data/${n % 100}/${n}`, `${n}\n`]));

async function pullRequest(status, changeOf) {
  const kit = await projectOf(SUITES.kit);
  kit.stage(changeOf(kit));
  const through = (way) => () => WAYS[way](kit.dir, way === "action" ? COMMENTING : {}, kit.env);
  return { command: through("cold"), step: through("action"), status };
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
  return {
    command: () => duel(dir, args),
    step: () => runAction(dir, { inputs: { ...COMMENTING, results: "*" } }),
    status,
  };
}
