import { describe, expect, test } from "vitest";
import { duel, FEW_ROUNDS, project } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

// Every plant is an exact count, or a slowdown far beyond this limit.
const WIDE = ["--limit", "2", ...FEW_ROUNDS, "--causes", "0"];

function planted(benchmarks) {
  const library = (changed) => `CHANGED = ${changed}\ndef spin(times)\n  i = 0\n  i += 1 while i < times\nend\n`;
  return project(
    { "lib/shop.rb": library(false), "duel/shop_duel.rb": `require "shop"\n${benchmarks}` },
    { "lib/shop.rb": library(true) },
  );
}

const perCall = ({ counted: { allocations } }) => [
  allocations.baseline / allocations.n,
  allocations.candidate / allocations.n,
];

describe.each([
  ["Ruby 3.1", () => ({})],
  ["the newest Ruby with YJIT", () => ({ ...onNewestRuby(), RUBYOPT: "--yjit" })],
])("on %s", (_, env) => {
  test("counts are exact, whichever benchmark runs first, and every number is finite", async () => {
    const dir = planted(`
      def table = ($table ||= Array.new(1000) { Object.new })
      duel("empty") { }
      duel("zero to one") { Object.new if CHANGED }
      duel("fills a shared table") { table; Object.new }
      duel("reads the shared table") { table; Object.new }
      duel("ignores n") { |n| spin(10); Object.new }
      duel("untimed") { untimed { Array.new(5) { Object.new } }; Object.new }`);
    const { status, result, benchmark } = await duel(dir, ["--limit", "100", "--causes", "0"], env());
    expect(status).toBe(1);
    expect(result.benchmarks.map(perCall)).toEqual([
      [0, 0],
      [0, 1],
      [1, 1],
      [1, 1],
      [1, 1],
      [1, 1],
    ]);
    expect(result.benchmarks.flatMap(({ regressed }) => regressed)).toEqual(["allocations"]);
    expect(benchmark("zero to one").timed.cpu.interval).toHaveLength(2);
    // JSON has no NaN or Infinity: either would have been written as null. Only `cpu` has to have a `notice`.
    for (const { timed } of result.benchmarks) {
      expect(timed.cpu.notice).toBeGreaterThan(1);
      expect(JSON.stringify(timed).replaceAll('"notice":null', "")).not.toContain("null");
    }
  });
});

test("slowdowns in CPU time, in waiting, in rare calls, in threads and in children are caught", async () => {
  const dir = planted(`
    JOBS = Queue.new
    duel("cpu") { spin(CHANGED ? 10_000 : 1000) }
    duel("faster") { spin(CHANGED ? 1000 : 10_000) }
    duel("sleep") { spin(10_000); sleep 0.005 if CHANGED }
    duel("rare") { spin((CHANGED && (@calls = @calls.to_i + 1) % 200 == 0) ? 1_000_000 : 1000) }
    duel("background") { once { Thread.new { loop { spin(JOBS.pop) } } }; JOBS << (CHANGED ? 50_000 : 5000) }
    duel("child") { Process.wait(fork { spin(CHANGED ? 2_000_000 : 0); exit!(0) }) }`);
  const { benchmark } = await duel(dir, WIDE);
  for (const name of ["cpu", "rare", "background", "child"]) expect(benchmark(name).regressed, name).toContain("cpu");
  expect(benchmark("sleep").regressed).toContain("wall");
  expect(benchmark("faster")).toMatchObject({ passed: true, timed: { cpu: { verdict: "faster" } } });
  expect(benchmark("cpu").confirmations[0]).toMatchObject({ measure: "cpu", verdict: "slower" });
});

test("thirty unchanged benchmarks pass under YJIT, one of them at two speeds", async () => {
  const dir = planted(`
    SPEED = (Random.new.rand < 0.2) ? 2000 : 1000
    duel("two speeds") { spin(SPEED) }
    29.times { |index| duel("b#{index}") { Array.new(index) { |i| i.to_s } } }`);
  const { status, result } = await duel(dir, ["--limit", "1.2"], { ...onNewestRuby(), RUBYOPT: "--yjit" });
  expect([status, result.benchmarks.filter(({ timed }) => timed.cpu.pairs >= 3).length]).toEqual([0, 30]);
});

test("the collector is held in samples, but not for threaded work or an iteration with much garbage", async () => {
  const dir = planted(`
    def held? = GC.disable.tap { |was| GC.enable unless was }
    duel("held") { raise "running" if (@calls = @calls.to_i + 1) > 1 && !held? }
    duel("threaded", only: :timing) { raise "held" if held? }
    duel("garbage", only: :count) { raise "held" if held?; 200.times { "x" * 1_000_000 } }`);
  const { result } = await duel(dir, WIDE);
  expect(result.benchmarks.map(({ error, collector_held }) => [error, collector_held])).toEqual([
    [null, true],
    [null, false],
    [null, false],
  ]);
});

test("peak memory is measured above where the work started", async () => {
  const dir = planted(`
    duel("grows", only: :count, peak_memory: true) { ("x" * (CHANGED ? 30_000_000 : 10_000_000)).clear }
    duel("prepares more", only: :count, peak_memory: true) { once { @kept = "x" * (CHANGED ? 30_000_000 : 1) } }`);
  const { benchmark } = await duel(dir, WIDE);
  expect(benchmark("grows").regressed).toEqual(["peak_memory"]);
  expect(benchmark("grows").memory.candidate / 1e6).toBeCloseTo(30, -1);
  expect(benchmark("prepares more").regressed).toEqual([]);
});

test("an iteration of three seconds gets a verdict", async () => {
  const { status, benchmark } = await duel(planted('duel("long") { sleep 3 }'), ["--jobs", "8", "--limit", "100"]);
  expect([status, benchmark("long").n, perCall(benchmark("long"))]).toEqual([0, 1, [0, 0]]);
  expect(benchmark("long").timed.wall.verdict).toBe("same");
  expect(benchmark("long").timed.wall.baseline).toBeGreaterThanOrEqual(3e9);
});
