import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { cli, duel, execute, project, scratch } from "../support/projects.ts";
import { configure } from "../support/versions.ts";

const perIteration = ({ baseline, candidate, n }) => [baseline / n, candidate / n];

test("hooks, prepare blocks, metrics and a new plugin work together, and the details reach the reports", async () => {
  const shop = (queries) => `module Shop; def self.buy = ${queries}.times { $queries += 1; Object.new }; end`;
  const dir = project(
    { "lib/shop.rb": shop(1), "lib/duel/queries.rb": 'raise "the old plugin"', "shop.gemspec": "" },
    {
      "lib/shop.rb": shop(2),
      "lib/duel/queries/total.rb": "$queries = 0",
      "lib/duel/queries.rb": `module Duel::Queries
        Duel.plugin(:queries, self)
        module DSL
          def duel_query(name, &block) = duel(name, only: :count, around_iteration: ->(i) { $queries += 1; [[], i.call]; $queries += 1 }, &block)
        end
        def self.configure(c)
          c.in_worker { require "duel/queries/total" }
          c.metric("queries", unit: %w[query queries]) { $queries += 1 }.costly.details { "seen by #{ENV["SIDE"]}" }
        end
      end`,
      ".duel.rb": configure(`c.use :queries
        c.measure("allocations", tolerance: 1)
        c.prepare(:version) { |v| {"SIDE" => v.name} }
        c.prepare(:worker) { |w| {"WORKER" => w.name, "OWN" => w.path("own")} }
        c.in_worker { File.open(ENV["OWN"], "wx").close }`),
      "duel/shop_duel.rb": `
        setup { raise ENV["WORKER"] unless ENV["WORKER"].match?(/\\A#{ENV["SIDE"]}-\\d+\\z/) }
        duel_query("buy") { Shop.buy }
        duel("unmeasured", judge: :counted) { untimed { Shop.buy } }`,
    },
  );
  const markdown = join(scratch(), "report.md");
  const { status, output, result, benchmark } = await duel(dir, ["--markdown", markdown]);

  expect(status, output).toBe(1);
  expect(result.plugins).toEqual(["queries"]);
  expect(benchmark("buy")).toMatchObject({ regressed: ["queries"], file: "duel/shop_duel.rb", line: 3 });
  expect(perIteration(benchmark("buy").counted.queries)).toEqual([1, 2]);
  expect(perIteration(benchmark("buy").counted.allocations)).toEqual([1, 2]);
  expect(perIteration(benchmark("unmeasured").counted.queries)).toEqual([0, 0]);
  for (const report of [output, readFileSync(markdown, "utf8")])
    expect(report).toMatch(/seen by baseline.*seen by candidate/s);
});

test("the time of an around_iteration hook is not in the result", async () => {
  const dir = project(
    { "lib/cost.rb": "COST = 0", "cost.gemspec": "" },
    {
      "lib/cost.rb": "COST = 200_000",
      "duel/a_duel.rb": `duel("a", around_iteration: ->(i) { i.call; COST.times {} }) { 20_000.times {} }`,
    },
  );
  const { output, benchmark } = await duel(dir, ["--limit", "4"]);
  expect(benchmark("a").timed.cpu.verdict, output).toBe("same");
});

test("a process benchmark gets its version's variables, and neither hooks nor metrics", async () => {
  const dir = project(
    { "lib/x.rb": "" },
    {
      ".duel.rb": configure(`c.prepare(:version) { |v| {"TREE" => v.root} }
        c.before_sample { raise }
        c.metric("m") { 0 }`),
      "duel/a_duel.rb": `duel_process "tree", 'test "$TREE" = "$(pwd -P)"'\nduel_process "code", code: 'require "x"'`,
    },
  );
  const { status, output, benchmark } = await duel(dir, ["--limit", "4"]);
  expect(status, output).toBe(0);
  expect(benchmark("tree")).toMatchObject({ error: null, skipped: null });
  expect(benchmark("tree").counted).toEqual({});
  expect(benchmark("code")).toMatchObject({ error: null, skipped: null });
});

test.each([
  ["an unknown setting", "c.limt = 2", "", /\.duel\.rb:2: .*c\.limt/],
  ["a syntax error in .duel.rb", "1 2", "", /\.duel\.rb:2: syntax error/],
  ["an unknown plugin", "c.use :absent", "", /\.duel\.rb:2: there is no plugin :absent/],
  ["a helper named like a DSL method", "", "def once = 1", /duel\/a_duel\.rb:2: a helper cannot be named once/],
  ["a duplicate name", "", 'duel("a") {}', /duel\/a_duel\.rb:2: .*"a", at duel\/a_duel\.rb:1/],
  ["an unknown option", "", 'duel("b", slow: true) {}', /duel\/a_duel\.rb:2: duel has no option slow:/],
  ["a syntax error in a benchmark file", "", "duel(1 2)", /duel\/a_duel\.rb:2: syntax error/],
  [
    "a prepare block that fails",
    'c.prepare(:version) { |v| v.run("echo no schema; false") if v.name == "baseline" }',
    "",
    /of the baseline failed.*\nno schema/,
  ],
  [
    "two values for a variable",
    '%w[a b].each { |url| c.prepare(:worker) { {"URL" => url} } }',
    "",
    /two prepare blocks give URL different values/,
  ],
  [
    "a worker that changes its version's variable",
    '%i[version worker].each { |scope| c.prepare(scope) { {"URL" => scope.to_s} } }',
    "",
    /changes URL/,
  ],
])("%s stops the run with its cause", async (_, config, line, message) => {
  const files = { ".duel.rb": configure(config), "duel/a_duel.rb": `duel("a") {}\n${line}\n` };
  const { status, output, result } = await duel(project({ "lib/x.rb": "" }, files));
  expect(status, output).toBe(2);
  expect(result.message).toMatch(message);
  expect(output).not.toMatch(/\.js:\d+|src\/ruby/);
});

test("a spawned server and its folder go when the command is killed outright", async () => {
  const note = join(scratch(), "server");
  // It hides from a search by environment, as servers that set their process title do.
  const config = configure(`c.prepare(:worker) do |w|
    pid = w.spawn("env", "-i", "sh", "-c", "trap '' TERM; sleep 600")
    File.write("${note}.new", "#{pid} #{w.dir}")
    File.rename("${note}.new", "${note}")
    sleep
  end`);
  const dir = project({ "lib/x.rb": "" }, { ".duel.rb": config, "duel/a_duel.rb": 'duel("a") {}' });
  const command = spawn(process.execPath, [cli], { cwd: dir, stdio: "ignore" });
  const patiently = { timeout: 60_000 };
  const [pid, folder] = (await vi.waitFor(() => readFileSync(note, "utf8"), patiently)).split(" ");
  const state = async () => (await execute("ps", ["-o", "stat=", "-p", pid], "/")).stdout.trim();
  expect(await state()).toMatch(/^[RSD]/);

  command.kill("SIGKILL");
  await vi.waitFor(async () => expect(await state()).toMatch(/^(Z|$)/), patiently);
  await vi.waitFor(() => expect(existsSync(folder)).toBe(false), patiently);
});
