// npm run bench -- peers [RUNS] [RUBY] [TOOL]
// Time and memory for a verdict on the kit after a harmless change, beside other tools on the same files.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { peakMemory, RUBIES, repeat } from "./shared/machine.js";
import { projectOf } from "./shared/project.js";
import { SUITES } from "./suites/all.js";
import { reached } from "./suites/changes.js";
import { NAMES } from "./suites/kit.js";
import { duel, execute, git, median, onNewestRuby, peerGem, repository, scratch, table } from "./support.js";

const IPS = `require "benchmark/ips"; require "kit"
Benchmark.ips { |x| %w[${NAMES.join(" ")}].each { |name| x.report(name, "Kit.run_#{name}") } }`;

/** Each gives a function that runs the tool with some more environment. Fixed-length tools are run only once. */
const TOOLS = {
  Duel: { prepare: (dir, env) => (more) => duel(dir, [], { ...env, ...more }) },
  "duel gem 0.1.1": {
    prepare: (dir, env) => {
      const peer = peerGem();
      return (more) => execute(peer.command, [], dir, { ...env, ...peer.env, ...more });
    },
  },
  "benchmark-ips": {
    once: true,
    prepare: (dir, env) => {
      const options = { env: { ...process.env, ...onNewestRuby(), BUNDLE_GEMFILE: join(repository, ".ci/Gemfile") } };
      const lib = join(String(execFileSync("bundle", ["info", "--path", "benchmark-ips"], options)).trim(), "lib");
      return onBoth(dir, (tree, more) => execute("ruby", ["-I", lib, "-Ilib", "-e", IPS], tree, { ...env, ...more }));
    },
  },
  // It times whole processes, so each benchmark is a Ruby that makes 1,000 calls.
  hyperfine: {
    once: true,
    prepare: (dir, env) => {
      const commands = NAMES.map((name) => `ruby -Ilib -rkit -e '1000.times { Kit.run_${name} }'`);
      return onBoth(dir, (tree, more) => execute("hyperfine", commands, tree, { ...env, ...more }));
    },
  },
};

function onBoth(dir, run) {
  const baseline = join(scratch(), "baseline");
  git(dir, "clone", "--branch", "main", ".", baseline);
  return async (more) => {
    const [before, after] = [await run(baseline, more), await run(dir, more)];
    return { ...(before.status === 0 ? after : before), seconds: before.seconds + after.seconds };
  };
}

export default async function peers(runs = 5, ruby = "newest", only = "") {
  const rows = [];
  for (const [name, { prepare, once }] of Object.entries(TOOLS)) {
    if (name !== "Duel" && !name.includes(only)) continue;
    if (name.includes("gem") && !ruby.startsWith("newest")) continue;
    const kit = await projectOf(SUITES.kit);
    kit.stage(reached(kit));
    const run = prepare(kit.dir, RUBIES[ruby]());
    // The first run also checks the baseline out.
    const bytes = once ? undefined : await peakMemory(run);
    const results = await repeat(once ? 1 : runs, () => {
      kit.stage(reached(kit));
      return run({});
    });
    for (const { status, output } of results) if (status > 1 || (once && status !== 0)) throw new Error(output);
    const failed = once ? "" : `${results.filter(({ status }) => status !== 0).length} of ${runs}`;
    rows.push({ name, seconds: median(results.map(({ seconds }) => seconds)), bytes, failed });
  }
  table([
    [`Tool (Ruby: ${ruby})`, "Median time", "Times Duel's", "Peak memory", "False failures"],
    ...rows.map(({ name, seconds, bytes, failed }) => [
      name,
      `${seconds.toFixed(2)} s`,
      (seconds / rows[0].seconds).toFixed(1),
      bytes ? `${(bytes / 2 ** 20).toFixed(0)} MiB` : "",
      failed,
    ]),
  ]);
}
