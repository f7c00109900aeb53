import { expect, test } from "vitest";
import { duel, project } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

const pool = (threads) => ({
  "lib/pool.rb": `module Pool
    def self.spread(threads) = Array.new(threads) { Thread.new { (240_000 / threads).times { |i| i * i } } }.each(&:join)
    def self.run = spread(${threads})
  end`,
});

/** The limits on time are wide, so that a busy machine cannot hold the verdict up. */
const files = (benchmarks) => ({
  ".duel.rb": `Duel.configure do |c|
    c.use :gvl
    %w[cpu wall instructions].each { |name| c.measure name, limit: 10 }
  end`,
  "duel/pool_duel.rb": `require "pool"\n${benchmarks}`,
  ...pool(1),
});

test("the same work on more threads fails on their waiting", async () => {
  const benchmarks = `duel("more threads", only: :timing) { Pool.run }
    duel("unchanged", only: :timing) { Pool.spread(8) }
    duel("not asked") { Pool.spread(2) }`;
  const { status, output, benchmark } = await duel(project(files(benchmarks), pool(24)), [], onNewestRuby());
  expect(status, output).toBe(1);
  expect(benchmark("more threads").regressed, output).toEqual(["gvl_wait"]);
  expect(benchmark("unchanged"), output).toMatchObject({ regressed: [], timed: { gvl_wait: {} } });
  expect(benchmark("not asked").timed.gvl_wait).toBeUndefined();
});

test("on Ruby 3.1 the other measures are judged, and the report says what is missing", async () => {
  const dir = project(files('duel("sum", only: :timing) { [1, 2].sum }'), pool(2));
  const { status, output, benchmark } = await duel(dir);
  expect(status, output).toBe(0);
  expect(output).toContain("gvl_wait was not measured");
  expect(benchmark("sum").timed.cpu).toBeDefined();
});
