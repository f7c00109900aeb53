import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, project, scratch, write } from "../support/projects.ts";

/** Checks a folder that is not in git. `boots` is how many workers loaded the benchmark files. */
async function check(files, args = [], env = {}) {
  const out = write(scratch(), { boots: "" });
  const dir = write(scratch(), { "duel/a_duel.rb": `File.write("${out}/boots", ".", mode: "a")`, ...files });
  const ran = await duel(dir, ["check", "--json", join(out, "check.json"), ...args], env);
  const { benchmarks } = JSON.parse(readFileSync(join(out, "check.json"), "utf8"));
  const named = (name) => benchmarks.find((benchmark) => benchmark.name === name);
  const value = (name, measure) => named(name).measures.find((it) => it.name === measure)?.value;
  return { ...ran, benchmarks, named, value, boots: readFileSync(join(out, "boots"), "utf8").length };
}

const SERVER = `require("http").createServer((request, response) => response.writeHead(302, { Location: "/in" }).end("hello")).listen(process.env.PORT, "127.0.0.1")`;

test("blocks share one boot and show a warm call, beside commands and servers", async () => {
  const { status, output, stdout, boots, named, value } = await check(
    {
      "server.cjs": SERVER,
      "duel/b_duel.rb": `
        duel("cached") { @table ||= Array.new(5000) { Object.new }; Duel.outcome = :done; [Object.new, Object.new] }
        duel("counts", only: :count) { Object.new }
        duel_load "home", "GET /", server: "node server.cjs"`,
    },
    ["--command", "nap=sleep 0.05"],
  );
  expect(status, output).toBe(0);
  expect(boots).toBe(1);
  expect(Math.round(value("cached", "allocations"))).toBe(3);
  expect(named("counts").measures.map(({ name }) => name)).toEqual(["allocations"]);
  expect(value("nap", "wall")).toBeGreaterThan(50e6);
  expect(value("home (c=1)", "request_time")).toBeGreaterThan(0);
  expect(stdout).toMatch(/^cached \(duel\/b_duel.rb:2\)\n {2}done\n {2}cpu .*, first call .*\n {2}allocations 3/m);
  expect(stdout).toMatch(/^nap\n {2}cpu .*\n {2}peak_memory [\d.]+ \wiB$/m);
  expect(stdout).toMatch(/^home .*\n {2}status 302, redirect to \/in, 5 B$/m);
  expect(stdout).toMatch(/\n4 benchmarks ran, .*\n$/);
});

test("it goes on after every kind of failure, and ends with the errors as harmless text", async () => {
  const { status, stdout, output, benchmarks, named } = await check(
    {
      "duel/b_duel.rb": `
        duel("raises \\e[2J") { raise "no #{ENV["DB_PASSWORD"]}" }
        duel("hangs") { sleep }
        duel("dies") { exit!(3) }
        duel("only once") { raise "taken" if @taken; @taken = true }
        duel("teardown", teardown: -> { raise "untidy" }) { 1 }
        duel("sound") { 1 }`,
      "duel/c_duel.rb": 'raise "unfinished"',
    },
    ["--timeout", "3", "--command", "fails=echo why; exit 4"],
    { DB_PASSWORD: "correct-horse-battery" },
  );
  expect(status, output).toBe(1);
  expect(benchmarks.filter(({ error }) => error === null).map(({ name }) => name)).toEqual(["sound"]);
  expect(named("hangs").error).toContain("did not answer within 3 s");
  expect(named("dies").error).toContain("exited with status 3");
  expect(named("only once").error).toMatch(/^Its first call worked, but a later one failed: taken/);
  expect(named("teardown").error).toMatch(/^untidy/);
  expect(named("duel/c_duel.rb").error).toContain("unfinished");
  expect(named("fails").error).toMatch(/status 4.*why/s);
  expect(stdout).toMatch(/^sound .*error: raises \\u001b\[2J \S+\n {2}no \*\*\* .*1 benchmark ran, 7 errors/s);
  expect(output).not.toContain("horse");
});

test("each script gets a worker of its own, and the filter chooses among their reports", async () => {
  const script = (word) => `require "benchmark/ips"
    abort "shared" if $word
    $word = "${word}"
    Benchmark.ips { |x| %w[up down left].each { |label| x.report(label) { $word.upcase } } }`;
  const { status, output, benchmarks } = await check({ "bm/a.rb": script("a"), "bm/b.rb": script("b") }, [
    ...["--scripts", "bm/*.rb", "--filter", "up|left"],
  ]);
  expect(status, output).toBe(0);
  expect(benchmarks.map(({ name }) => name)).toEqual(["bm/a.rb: up", "bm/a.rb: left", "bm/b.rb: up", "bm/b.rb: left"]);
});

test.each([
  [{}, [], /No benchmarks found/],
  [{ "duel/b_duel.rb": 'duel("a") { 1 }' }, ["--filter", "z"], /None of the 1 benchmarks matches/],
  [{ ".duel.rb": 'Duel.configure { |c| c.load { raise "cannot boot" } }' }, [], /did not load.*cannot boot/],
])("with nothing that can run, the status is 2 (%#)", async (files, args, message) => {
  const { status, stdout, stderr } = await check(files, args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
});

test("once a change has removed the last benchmark, list advises in the project's language", async () => {
  const before = { "package.json": "{}", "bench/sort.js": 'import { Bench } from "tinybench";' };
  const { status, stderr } = await duel(project(before, { "bench/sort.js": "" }), ["list"]);
  expect(status).toBe(2);
  expect(stderr).toContain("For JavaScript");
});
