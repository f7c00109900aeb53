// npm run bench -- gems [RUNS] [RUBY] [GEM]
// Real gems that the engine was not tuned on: a release against itself, and against the one before it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unrelatedCode } from "./shared/kit.js";
import { RUBIES, repeat } from "./shared/machine.js";
import { commit, duel, fetchGem, filesOf, git, gitProject, median, repository, table, write } from "./support.js";

const BUILD = "cd ext/msgpack && ruby extconf.rb && make -j2 && cp msgpack.so ../../lib/msgpack/";

const GEMS = {
  crass: { releases: ["1.0.2", "1.0.6"], suite: "crass", entry: "lib/crass.rb" },
  liquid: { releases: ["5.1.0", "5.4.0"], suite: "liquid", entry: "lib/liquid.rb" },
  msgpack: { releases: ["1.7.2", "1.8.0"], suite: "msgpack", entry: "lib/msgpack.rb", config: `c.build = "${BUILD}"` },
  "concurrent-ruby": {
    releases: ["1.2.2", "1.3.4"],
    suite: "concurrent",
    entry: "lib/concurrent-ruby/concurrent.rb",
    config: 'c.build = nil; c.load { |root| $LOAD_PATH.unshift(File.join(root, "lib/concurrent-ruby")) }',
  },
};

function filesFor(name, release) {
  const { suite, config = "" } = GEMS[name];
  const sources = Object.entries(filesOf(fetchGem(name, release))).filter(([path]) => /^(lib|ext)\//.test(path));
  return {
    ...Object.fromEntries(sources),
    ".gitignore": "*.o\n*.so\nMakefile\nmkmf.log\n",
    ".duel.rb": `Duel.configure { |c| ${config} }\n`,
    "duel/gem_duel.rb": readFileSync(join(repository, `bench/gems/${suite}_duel.rb`)),
  };
}

/** Each benchmark's outcome: what regressed, or else what was noticed, or else the verdict on its CPU time. */
const outcomesOf = ({ result }) =>
  result.benchmarks.map(
    ({ regressed, noticed, timed, error, broken, skipped }) =>
      regressed.join("+") ||
      (noticed.length > 0 ? `noticed ${noticed.join("+")}` : (error ?? broken ?? skipped ?? timed.cpu.verdict)),
  );

function row(name, change, results) {
  for (const { status, output } of results) if (status === 2) throw new Error(output);
  const byBenchmark = results[0].result.benchmarks.map((_, index) => results.map((run) => outcomesOf(run)[index]));
  const tallies = byBenchmark.map((outcomes) =>
    [...new Set(outcomes)]
      .map((outcome) => `${outcomes.filter((each) => each === outcome).length} ${outcome}`)
      .join(" / "),
  );
  const passed = results.filter(({ status }) => status === 0).length;
  const seconds = median(results.map((run) => run.seconds)).toFixed(2);
  return [name, change, `${passed} of ${results.length}`, `${seconds} s`, tallies.join("; ")];
}

export default async function gems(runs = 10, ruby = "system", only = "") {
  const rows = [["Gem", "Change", "Passed", "Median time", "Outcomes by benchmark"]];
  for (const [name, { releases, entry }] of Object.entries(GEMS).filter(([name]) => name.includes(only))) {
    const [older, newer] = releases.map((release) => filesFor(name, release));
    const dir = gitProject(older);
    git(dir, "rm", "-rq", ".");
    commit(dir, newer);
    rows.push(row(name, releases.join(" → "), await repeat(runs, () => duel(dir, [], RUBIES[ruby]()))));
    const harmless = await repeat(runs, () => {
      write(dir, { [entry]: `${newer[entry]}\n${unrelatedCode()}` });
      return duel(dir, ["--base", "HEAD"], RUBIES[ruby]());
    });
    rows.push(row(name, `${releases[1]}, with unrelated code`, harmless));
  }
  table(rows);
}
