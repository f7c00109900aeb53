import { expect, test } from "vitest";
import { duel, FEW_ROUNDS, project } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

const cache = (changed) => ({
  "lib/cache.rb": `module Cache
    KEPT = []
    def self.leak
      key = "key #{KEPT.size}"
      KEPT << key if ${changed}
    end
    def self.burst = (@calls = @calls.to_i + 1) % 50 == 0 && ${changed} && KEPT << Array.new(100) { Object.new }
    def self.fill = (@cache ||= {})[(@key = @key.to_i + 1) % 100] ||= (Object.new if ${changed})
    OLD = Array.new(20_000) { Object.new }
    def self.swap
      KEPT << OLD.last if ${changed}
      OLD.rotate!(-1)[0] = Object.new
    end
    def self.always = KEPT << Object.new
    def self.churn = Array.new(${changed ? 40 : 1}) { Object.new }
    def self.replace = @last = Array.new(${changed ? 200 : 100}) { Object.new }
  end`,
});

const benchmarks = `require "cache"
  duel("leak", only: :count) { Cache.leak }
  duel("leak in a loop", only: :count) { |n| untimed { Array.new(n) { Object.new } }.each { Cache.leak } }
  duel("leak under a hook", only: :count, around_iteration: ->(iteration) { iteration.call }) { Cache.leak }
  duel("leak in bursts", only: :count) { Cache.burst }
  duel("leak of what was replaced", only: :count) { Cache.swap }
  duel("small cache", only: :count) { Cache.fill }
  duel("inputs", only: :count) { |n| untimed { Array.new(n) { Cache.churn } }.each(&:size) }
  duel("old leak", only: :count) { Cache.always }
  duel("garbage", only: :count) { Cache.churn && nil }
  duel("replaced", only: :count) { Cache.replace }`;

test.for([
  ["the default Ruby", () => ({})],
  ["the newest Ruby", onNewestRuby],
])("on %s, one more object kept a call fails and its line is named", async ([, env]) => {
  const config = 'Duel.configure { |c| c.use :retained; c.measure "allocations", skip: true }';
  const dir = project({ ".duel.rb": config, "duel/cache_duel.rb": benchmarks, ...cache(false) }, cache(true));
  const { status, output, benchmark } = await duel(dir, [...FEW_ROUNDS, "--causes", "0"], env());
  expect(status, output).toBe(1);
  for (const name of ["leak", "leak in a loop", "leak under a hook"]) {
    expect(benchmark(name).regressed, output).toEqual(["retained_objects"]);
    expect(benchmark(name).details.retained_objects.candidate).toMatch(/^1× String at lib\/cache\.rb:4/m);
  }
  for (const name of ["leak in bursts", "leak of what was replaced"]) {
    expect(benchmark(name).regressed, output).toEqual(["retained_objects"]);
  }
  const { baseline, candidate, n } = benchmark("old leak").counted.retained_objects;
  for (const count of [baseline, candidate]) expect(count / n).toBeCloseTo(1, 1);
  for (const name of ["small cache", "inputs", "old leak", "garbage", "replaced"]) {
    expect(benchmark(name), output).toMatchObject({ regressed: [], counted: { retained_objects: {} } });
  }
});
