// JavaScript: how soon a verdict comes beside the harness itself, and how often it is right. Both run on the Node on PATH.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repeat } from "../shared/machine.js";
import { NODE_SUITES } from "../suites/node.js";
import { execute, git, repository, scratch } from "../support.js";
import { harmlessRow, slowerRow } from "./rates.js";
import { secondsOf } from "./times.js";

const suites = Object.keys(NODE_SUITES);

const harmless = (project) => project.suite.harmless();

/** How to run a harness with its defaults and read its calls a second, and the share of its time that Duel may take. */
const PEERS = {
  vitest: {
    share: 1,
    args: () => ["node_modules/vitest/vitest.mjs", "bench", "--run", "--outputJson", "rates.json"],
    rates: (dir) =>
      JSON.parse(readFileSync(join(dir, "rates.json"), "utf8")).files[0].groups[0].benchmarks.map(({ hz }) => hz),
  },
  "benchmark.js": {
    share: 0.1,
    args: (file) => [file],
    rates: (_dir, stdout) => stdout.match(/\S+$/gm).map(Number),
  },
};

/** Runs the harness twice on the same code, which takes as long as running it on two versions. */
async function peerTwice({ dir: original, suite, env }) {
  const dir = join(scratch(), "project");
  git(original, "clone", "--branch", "main", original, dir);
  symlinkSync(join(repository, "node_modules"), join(dir, "node_modules"));
  const { args, rates } = PEERS[suite.harness];
  const [first, second] = await repeat(2, async () => {
    const { status, output, stdout, seconds } = await execute("node", args(suite.file), dir, env);
    if (status !== 0) throw new Error(output);
    return { seconds, rates: rates(dir, stdout) };
  });
  const apart = first.rates.map((rate, index) => Math.max(rate / second.rates[index], second.rates[index] / rate));
  return { seconds: first.seconds + second.seconds, apart };
}

const planted = (percent, ...rate) => ({
  ...slowerRow(({ suite }, name) => suite.slower(name, percent), percent, ...rate),
  suites,
});

export const NODE_ROWS = {
  "node-time": {
    ...{ suites, ways: ["command", "action"], runs: 3 },
    target: "At most vitest bench on both versions, and a tenth of benchmark.js",
    measure: ({ project, options, run }) => repeat(options.runs, () => run(harmless(project))),
    async judge(runs, { project, options, once }) {
      const own = secondsOf(runs);
      const peers = await once("harness", () => repeat(options["peer-runs"], () => peerTwice(project)));
      if (peers.length === 0) return { measured: `${own.toFixed(2)} s` };
      const [{ harness }, peer] = [project.suite, secondsOf(peers)];
      const ratios = peers.flatMap(({ apart }) => apart);
      const differing = `${ratios.filter((ratio) => ratio > 1.05).length} of ${ratios.length}`;
      return {
        measured: `${(own / peer).toFixed(2)}: ${own.toFixed(2)} s against ${peer.toFixed(2)} s; ${differing} figures of ${harness} differ by over 5% on identical code`,
        met: own <= peer * PEERS[harness].share && runs.every(({ status }) => status === 0),
      };
    },
  },
  "node-harmless": { ...harmlessRow([harmless], 200), suites },
  // 5% is the limit itself, where failing is as right as noticing.
  "node-5": planted(5, ["noticed", "failed"], [9, 10]),
  "node-10": planted(10, ["failed"], [99, 100]),
};
