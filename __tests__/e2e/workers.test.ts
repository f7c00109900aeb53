import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, duel, execute, project, scratch } from "../support/projects.ts";
import { toolsBin } from "../support/tools.js";

// No verdict here may depend on the machine, so timings have a limit that noise cannot reach.
const WIDE = ["--limit", "3"];

function suite(benchmarks, before = "", after = `${before}\n# changed`) {
  return project(
    { "lib/shop.rb": before, "duel/shop_duel.rb": `require "shop"\n${benchmarks}` },
    { "lib/shop.rb": after },
  );
}

test("a benchmark that raises, exits, is killed or hangs on the candidate is an error, and the others are still judged", async () => {
  const dir = suite(
    `
    duel("raises") { raise ArgumentError, "no such cart" if CHANGED }
    duel("exits") { exit if CHANGED }
    duel("exits at once") { warn "last words"; exit!(0) if CHANGED }
    duel("is killed") { (Process.kill(:KILL, Process.pid); sleep) if CHANGED }
    duel("hangs") { puts "waiting for ever"; sleep if CHANGED }
    duel("raises later") { raise "call 20" if (@calls = @calls.to_i + 1) == 20 && CHANGED }
    duel("teardown raises", teardown: -> { raise "in teardown" if CHANGED }) { }
    duel("always raises") { raise "no such shop" }
    duel("fine") { }`,
    "CHANGED = false",
    "CHANGED = true",
  );
  const { status, benchmark } = await duel(dir, [...WIDE, "--timeout", "3"]);
  expect(status).toBe(1);
  expect(benchmark("raises").error).toMatch(/no such cart[\s\S]*shop_duel.rb:3/);
  expect(benchmark("exits").error).toMatch(/exit/);
  expect(benchmark("exits at once").error).toMatch(/exited with status 0[\s\S]*last words/);
  expect(benchmark("is killed").error).toContain("killed by SIGKILL");
  expect(benchmark("hangs").error).toMatch(/--timeout[\s\S]*waiting for ever/);
  expect(benchmark("raises later").error).toContain("call 20");
  expect(benchmark("teardown raises").error).toContain("in teardown");
  expect(benchmark("always raises")).toMatchObject({ passed: true, broken: expect.stringContaining("no such shop") });
  expect(benchmark("fine")).toMatchObject({ passed: true, error: null, timed: { cpu: { verdict: "same" } } });
});

test("what a benchmark prints, reads or forks does not disturb the run", async () => {
  const dir = suite(`
    duel("floods", only: :count) { $stdout.write("x" * 1_000_000); warn '{"error":"forged"}' }
    duel("reads", only: :count) { raise "there was input" if $stdin.gets }
    duel("forks and falls through", only: :count) { (pid = fork) && Process.wait(pid) }
    duel("forks and exits", only: :count) { Process.wait(fork { exit }) }
    duel("closes its output", only: :count) { once { STDERR.reopen(File::NULL) } }`);
  const { status, result, output } = await duel(dir, WIDE);
  expect(result.benchmarks.map(({ error }) => error)).toEqual(Array(5).fill(null));
  expect(status).toBe(0);
  expect(output.length).toBeLessThan(5000);
});

test("what the baseline cannot run is skipped with the reason, and the rest is judged", async () => {
  const dir = project(
    { "lib/shop.rb": "def old = 1", "duel/old_duel.rb": 'require "shop"; duel("removed") { old }' },
    {
      "lib/shop.rb": "def old = 1; def added = 2; class Cart; end",
      "duel/old_duel.rb": 'require "shop"; duel("renamed") { old }; duel("added") { added }',
      "duel/cart_duel.rb": 'require "shop"; CART = Cart.new; duel("needs new code to load") { CART }',
    },
  );
  const { status, result, benchmark } = await duel(dir, WIDE);
  expect([status, result.status, result.benchmarks.length]).toEqual([0, "passed", 3]);
  expect(benchmark("added").skipped).toMatch(/undefined .*added/);
  expect(benchmark("needs new code to load").skipped).toContain("uninitialized constant");
  expect(benchmark("renamed").timed.cpu.verdict).toBe("same");
});

test("a benchmark file that raises on the candidate is an error, even with nothing else to run", async () => {
  const { status, result } = await duel(suite('raise "no fixtures" if defined?(CHANGED)', "", "CHANGED = 1"), WIDE);
  expect(status).toBe(1);
  expect(result.benchmarks).toMatchObject([
    { name: "duel/shop_duel.rb", error: expect.stringContaining("no fixtures") },
  ]);
});

test("a benchmark file that raises on both sides is broken, and alone it leaves nothing to compare", async () => {
  const { status, result } = await duel(suite('raise "no fixtures"'), WIDE);
  expect([status, result.message]).toEqual([2, expect.stringMatching(/^Nothing could be compared.*no fixtures/s)]);
  expect(result.benchmarks).toMatchObject([{ error: null, broken: expect.stringContaining("no fixtures") }]);
});

test("twins share a hash seed and a random seed, and have loaded no gem; one Ruby is started for four rounds", async () => {
  const log = join(scratch(), "log");
  const dir = suite(`
    GEMS = $LOADED_FEATURES.grep(%r{/(rubygems|json|set|bundler)\\.rb\\z}).size
    duel("a") { once { File.write(${JSON.stringify(log)}, "#{Process.ppid} #{"a".hash} #{rand} #{GEMS}\\n", mode: "a") } }`);
  expect((await duel(dir, WIDE)).status).toBe(0);
  const lines = readFileSync(log, "utf8").trim().split("\n");
  const rounds = [...new Set(lines)].map((line) => line.split(" "));
  expect(rounds.length).toBeGreaterThan(1);
  expect(lines).toHaveLength(2 * rounds.length);
  const distinct = [0, 1, 2].map((field) => new Set(rounds.map((round) => round[field])).size);
  expect(distinct).toEqual([rounds.length, Math.ceil(rounds.length / 4), rounds.length]);
  expect(rounds.map((round) => round[3])).toEqual(rounds.map(() => "0"));
});

test("RubyGems and installed gems are there for a library that wants them", async () => {
  const library = 'NEW = Gem::Version.new("2") > Gem::Version.new("1"); RbConfig::CONFIG; Monitor.new';
  const { status, benchmark } = await duel(
    suite('require "rake/version"; duel("a") { NEW && Rake::VERSION }', library),
    WIDE,
  );
  expect([status, benchmark("a").error, benchmark("a").skipped]).toEqual([0, null, null]);
});

test("a project's native extension runs from pages of the worker's own", async () => {
  const extension = readFileSync(String(execFileSync("ruby", ["-rfcntl", "-e", 'print $".grep(/fcntl.so/)[0]'])));
  const dir = project({
    "lib/shop/fcntl.so": extension,
    "duel/shop_duel.rb": `require "shop/fcntl"
      duel("a", only: :count) do
        once do
          size, own = File.read("/proc/self/smaps").match(%r{r-xp.*shop/fcntl.so\\nSize: +(\\d+)(?m:.*?)Anonymous: +(\\d+)}).captures
          raise "#{own} of #{size} kB" unless own == size
        end
      end`,
  });
  const { status, output } = await duel(dir, ["--force"]);
  expect([status, output]).toEqual([0, expect.stringContaining("1 benchmark")]);
});

test("sides whose Rubies must start differently are not twins, and are still judged", async () => {
  const config =
    'Duel.configure { |c| c.prepare(:version) { |v| {"RUBYOPT" => (v.name == "baseline") ? "-W1" : "-W0"} } }';
  const dir = project({ ".duel.rb": config, "duel/a_duel.rb": 'duel("a") { Object.new if $VERBOSE.nil? }' });
  const { benchmark } = await duel(dir, ["--force", "--limit", "100"]);
  expect(benchmark("a").regressed).toEqual(["allocations"]);
});

test("a baseline that hangs as it loads skips every benchmark, and any name survives Node 24", async () => {
  const dir = suite('6.times { |index| duel("line\\u2028#{index}") { } }', "sleep", "");
  const { stdout } = await execute(join(toolsBin(), "node"), [cli, "--timeout", "3", "--json", "-"], dir);
  const { status, benchmarks } = JSON.parse(stdout);
  expect([status, benchmarks[5].name]).toEqual(["error", "line\u20285"]);
  expect(benchmarks.map(({ skipped }) => skipped)).toEqual(Array(6).fill(expect.stringContaining("--timeout")));
});

test("a run that reaches its time limit reports what it has", async () => {
  const dir = suite('duel("endless") { sleep }');
  const { status, result, benchmark } = await duel(dir, ["--time-limit", "4"]);
  expect(status).toBe(1);
  expect(benchmark("endless").error).toContain("--time-limit");
  expect(result.warnings.join()).toContain("time limit");
});

test("both sides sample on one core even when cores are to spare, unless the benchmark uses threads", async () => {
  const log = join(scratch(), "cores");
  const dir = suite(`
    def note(name) = File.write(${JSON.stringify(log)}, "#{name} #{File.read("/proc/thread-self/status")[/Cpus_allowed_list:\\s*(.*)/, 1]}\\n", mode: "a")
    duel("plain") { note("plain") if Duel.measuring? }
    duel("threaded", only: :timing) { note("threaded") if Duel.measuring? }`);
  await duel(dir, ["--limit", "100", "--notice", "100", "--jobs", "1", "--causes", "0"]);
  const [all] = /(?<=Cpus_allowed_list:\s+)\S+/.exec(readFileSync("/proc/self/status", "utf8"));
  const lines = readFileSync(log, "utf8").trim().split("\n");
  expect([...new Set(lines.filter((line) => line.startsWith("plain")))]).toEqual([expect.stringMatching(/ \d+$/)]);
  expect(lines.findLast((line) => line.startsWith("threaded"))).toBe(`threaded ${all}`);
});
