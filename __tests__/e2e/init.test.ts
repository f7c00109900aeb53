import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { withoutRuby } from "../support/paths.ts";
import { cli, duel, execute, git, project, scratch, write } from "../support/projects.ts";
import { toolsBin } from "../support/tools.js";
import { gemspec } from "../support/versions.ts";

const added = (dir) => git(dir, "status", "--porcelain", "-uall", "-z").split("\0").filter(Boolean).sort();
const names = async (dir) => (await duel(dir, ["list"])).output.match(/^.+?(?= {2})/gm);

async function init(dir, args = [], env = {}) {
  const { status, output } = await duel(dir, ["init", ...args], env);
  expect(status, output).toBe(0);
  return output;
}

async function linted(top, name = "duel.yml") {
  const path = join(top, ".github/workflows", name);
  expect(await execute(join(toolsBin(), "actionlint"), [path], top)).toMatchObject({ status: 0, output: "" });
  return parse(readFileSync(path, "utf8"));
}

const inputsOf = (workflow) => workflow.jobs.duel.steps.at(-1).with;

/** Runs what `init` said to run, with a limit that settles at once on any machine. */
async function followAdvice(dir, output, env = {}) {
  const json = join(scratch(), "result.json");
  const command = `${output.match(/run: duel (.*)/)[1]} --limit 3 --json ${json}`;
  const ran = await execute("/bin/sh", ["-c", `${process.execPath} ${cli} ${command}`], dir, env);
  expect(ran.status, ran.output).toBe(0);
  const { status, benchmarks } = JSON.parse(readFileSync(json, "utf8"));
  expect(status).toBe("passed");
  return benchmarks.filter(({ timed }) => timed.cpu).map(({ name }) => name);
}

test("a gem gets benchmarks that run and a workflow, and a second init adds nothing", async () => {
  const dir = project({ "shop-cart.gemspec": gemspec("shop-cart"), "lib/shop/cart.rb": "module Shop; end" });
  git(dir, "branch", "-m", "main", "master");
  const output = await init(dir);
  expect(await followAdvice(dir, output)).toEqual(["example", "load"]);
  const workflow = await linted(dir);
  expect(workflow).toMatchObject({
    on: {
      merge_group: null,
      pull_request: { types: expect.arrayContaining(["synchronize", "labeled"]) },
      push: { branches: ["master"] },
    },
    permissions: { contents: "read", "pull-requests": "write" },
    concurrency: { "cancel-in-progress": true },
    jobs: { duel: { steps: [{ with: { "persist-credentials": false } }, { uses: "duel/action@v1" }] } },
  });
  expect(await init(dir)).not.toContain("Created");
  expect(added(dir)).toEqual(["?? .github/workflows/duel.yml", "?? duel/first_duel.rb"]);
});

test("groups of gems that the user leaves out are left out in CI too", async () => {
  const dir = project({ "shop.gemspec": gemspec("shop"), "lib/shop.rb": "" });
  const env = { BUNDLE_WITHOUT: "development:test", BUNDLE_GEMS__EXAMPLE__INVALID: "secret" };
  await init(dir, [], env);
  expect((await linted(dir)).jobs.duel.steps.at(-1).env).toEqual({ BUNDLE_WITHOUT: "development:test" });
  await init(dir, ["--gitlab"], env);
  const { variables } = parse(readFileSync(join(dir, ".gitlab/ci/duel.yml"), "utf8")).duel;
  expect(variables).toEqual({ BUNDLE_WITHOUT: "development:test" });
});

test("a gem whose file is not named after it is told which to load", async () => {
  const dir = project({ "activeshop.gemspec": gemspec("activeshop"), "lib/active_shop.rb": "" });
  await init(dir);
  expect(readFileSync(join(dir, ".duel.rb"), "utf8")).toContain('c.library = "active_shop"');
  expect(await names(dir)).toEqual(["example", "load"]);
});

test("each project of a monorepo gets its own workflow at the top", async () => {
  const dir = project({ "gems/café: #1/lib/a.rb": "", "gems/b/lib/b.rb": "" });
  await init(join(dir, "gems/b"));
  const output = await init(dir, ["--candidate", "gems/café: #1"]);
  const [first, second] = [await linted(dir, "duel-gems-café-1.yml"), await linted(dir, "duel-gems-b.yml")];
  expect(inputsOf(first)).toEqual({ "working-directory": "gems/café: #1" });
  expect(first.name).not.toBe(second.name);
  expect(await followAdvice(dir, output)).toEqual(["example"]);
  expect(await init(join(dir, "gems/b"))).not.toContain("Created");
});

test("what exists is left alone, and .duel.rb is obeyed", async () => {
  const config = 'Duel.configure { |c| c.benchmarks = "perf/**/*.{rb,duel}"; c.main_branch = "trunk" }';
  const dir = project({ ".duel.rb": config, ".github/workflows/duel.yml": "another: [" });
  await init(dir);
  expect(added(dir)).toEqual(["?? .github/workflows/duel-2.yml", "?? perf/first.rb"]);
  expect((await linted(dir, "duel-2.yml")).on.push.branches).toEqual(["trunk"]);
  expect(await names(dir)).toEqual(["example"]);
});

test("scripts are tried in a copy, and those that work and do no harm are named in a new .duel.rb", async () => {
  const ips = (code) => `require "benchmark/ips"\nBenchmark.ips { |x| x.report("sum") { ${code} } }\n`;
  const dir = project({
    ...{ "shop.gemspec": gemspec("shop"), "shop-rails.gemspec": gemspec("shop-rails"), "lib/shop.rb": "Shop = [1, 2]" },
    "benchmark/a_harmful.rb": `${ips("1")}File.write("benchmark/data.txt", "")`,
    "benchmark/a_syntax.rb": `${ips("1")}1 2`,
    "benchmark/broken.rb": ips("Absent"),
    "benchmark/data.txt": "12",
    "benchmark/inline.rb": `require "bundler/inline"\nexit!\n${ips("1")}`,
    "benchmark/jobs.yml": "benchmark: {sum: Shop.sum}",
    "benchmark/mention.rb": '# Benchmark.ips\nputs "Benchmark.ips", <<~TEXT\n  Benchmark.ips\nTEXT\n',
    "benchmark/once.rb": 'require "benchmark"\nBenchmark.bmbm { |x| x.report("a") { 1 } }',
    "benchmark/sum [v2].rb": `Integer(File.read("benchmark/data.txt"))\n${ips("Shop.sum")}`,
  });
  const output = await init(dir);
  expect(output.match(/^Left out .*/gm)).toEqual([
    expect.stringMatching(/once.rb: Duel does not run Benchmark.bm or bmbm/),
    expect.stringMatching(/inline.rb: it installs gems/),
    "Left out benchmark/a_harmful.rb: it changes benchmark/data.txt.",
    expect.stringMatching(/a_syntax.rb: .*syntax error/),
    expect.stringMatching(/broken.rb: uninitialized constant Absent/),
  ]);
  expect(await followAdvice(dir, output)).toEqual(["benchmark/jobs.yml: sum", "benchmark/sum [v2].rb: sum"]);
  expect(added(dir)).toEqual(["?? .duel.rb", "?? .github/workflows/duel.yml"]);
  expect(await init(dir)).not.toContain("Created");
});

test("a project with no Ruby gets a command in its workflow, and no Ruby file", async () => {
  const [dir, env] = [project({ "main.c": "" }), withoutRuby()];
  const output = await init(dir, [], env);
  expect(added(dir)).toEqual(["?? .github/workflows/duel.yml"]);
  expect(inputsOf(await linted(dir)).commands).toMatch(/^example=awk .*\n$/);
  expect(await followAdvice(dir, output, env)).toEqual(["example"]);
});

test("given commands and a build go into the workflow as typed", async () => {
  const dir = project({ "Cargo.toml": "" });
  await init(dir, ["--build", "cargo build: #1", "--command", "a=x 'y' | z", "--command", 'b: c=echo "$D"']);
  expect(inputsOf(await linted(dir))).toEqual({ build: "cargo build: #1", commands: `a=x 'y' | z\nb: c=echo "$D"\n` });
});

test("outside git it writes beside the project, and says what it cannot write", async () => {
  const dir = write(scratch(), { "app.rb": "", ".github": "a file" });
  const { status, stderr } = await duel(dir, ["init"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^duel: Cannot write \.github\/workflows\/duel\.yml \(.*\)\.\n$/);
  expect(existsSync(join(dir, "duel/first_duel.rb"))).toBe(true);
  expect(readdirSync(dir).sort()).toEqual([".github", "app.rb", "duel"]);
});
