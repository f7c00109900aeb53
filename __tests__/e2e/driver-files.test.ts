import { expect, test } from "vitest";
import { duel, project } from "../support/projects.ts";

const shop = (objects) => ({
  "lib/shop/cart.rb": `def total(items) = items.map { Array.new(${objects}) { Object.new } }`,
});

test("each job of a benchmark_driver file runs alone, on each side's own code", async () => {
  const yaml = `loop_count: 100
contexts:
  - gems: {shop: 0.1.0}
  - name: master
    prelude: $LOAD_PATH.unshift(File.expand_path("lib"))
prelude: |
  require "shop/cart"
  raise "a second prelude" if defined?(ITEMS)
  ITEMS = [1, 2]
benchmark:
  clear: ITEMS.clear
  total: total(ITEMS)
  broken: |
    ITEMS.size
    absent
`;
  const countsOnly = "Duel.configure { |c| %w[cpu wall instructions].each { c.measure _1, skip: true } }";
  const dir = project({ ...shop(1), "benchmark/cart.yml": yaml, ".duel.rb": countsOnly }, shop(3));
  const { status, output, result } = await duel(dir, ["--scripts", "benchmark/*.yml"]);
  expect(status, output).toBe(1);
  expect(result.benchmarks).toMatchObject([
    { name: "benchmark/cart.yml: clear", line: 11, regressed: [] },
    { name: "benchmark/cart.yml: total", line: 12, regressed: ["allocations"] },
    { name: "benchmark/cart.yml: broken", broken: expect.stringMatching(/absent.*benchmark\/cart\.yml:15/s) },
  ]);
  const { baseline, candidate, n } = result.benchmarks[1].counted.allocations;
  expect(Math.round((candidate - baseline) / n)).toBe(4);
});
