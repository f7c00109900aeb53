import { expect, test } from "vitest";
import { COUNTS_ONLY, duel, project, scratch, write } from "../support/projects.ts";

async function expectToRun(library, env = {}) {
  const benchmarks = 'require "shop"\nsetup { @cart = 1 }\nduel("a") { READY + @cart }';
  const dir = project({ "lib/shop.rb": library, "duel/shop_duel.rb": benchmarks });
  const { result } = await duel(dir, ["--force"], { ...COUNTS_ONLY, ...env });
  expect(result.benchmarks).toMatchObject([{ name: "a", error: null, skipped: null, broken: null }]);
}

test("a library may have and call a top-level method named like one of the DSL's", () =>
  expectToRun("def setup = 1\nREADY = setup"));

test("a library gets the installed release of a default gem, not the one that came with Ruby", async () => {
  const GEM_HOME = scratch();
  write(GEM_HOME, {
    "specifications/shellwords-99.gemspec": 'Gem::Specification.new("shellwords", "99")',
    "gems/shellwords-99/lib/shellwords.rb": "module Shellwords; NEW = 1; end",
  });
  await expectToRun('require "shellwords"\nREADY = Shellwords::NEW', { GEM_HOME });
});
