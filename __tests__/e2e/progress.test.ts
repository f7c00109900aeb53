import { expect, test } from "vitest";
import { duel, project } from "../support/projects.ts";

const SECRET = "zq7Xk29fLw0p";

test("what cannot run is told once and without secrets, what is retried is not, and the last count is the report's", async () => {
  const benchmarks = (edited) => `require "shop"
    duel("fine", only: :count) { Object.new }
    duel("old", only: :count) { raise "long gone" }
    duel("pay", only: :count) { Shop.pay }
    duel("edited", only: :count) { ${edited} }`;
  const dir = project(
    {
      "lib/shop.rb": "module Shop\n  def self.pay = 1\n  def self.former = 1\nend\n",
      "duel/shop_duel.rb": benchmarks("Shop.former"),
    },
    {
      "lib/shop.rb": `module Shop\n  def self.pay = raise("Denied: #{ENV["SHOP_KEY"]}")\n  def self.novel = 1\nend\n`,
      "duel/shop_duel.rb": benchmarks("Shop.novel"),
      "duel/new_duel.rb": 'raise "not loaded"',
    },
  );
  const { stdout, stderr } = await duel(dir, [], { SHOP_KEY: SECRET });
  const lines = stderr.trimEnd().split("\n");

  expect(lines.filter((line) => line.startsWith("Cannot run")).sort()).toEqual([
    expect.stringMatching(/^Cannot run duel\/new_duel\.rb on either side: .*not loaded/),
    expect.stringMatching(/^Cannot run old on either side: .*long gone/),
    expect.stringMatching(/^Cannot run pay: .*Denied: \*\*\*/),
  ]);
  expect(stderr).toMatch(/new_duel\.rb.*^Measuring.*^Trying the baseline's copy/ms);
  expect(stderr).not.toContain(SECRET);
  expect(lines.at(-1)).toBe("Done: 1 of 5 settled, 3 could not run, 1 skipped");
  expect(stdout).toContain("2 errors in 5 benchmarks (1 broken, 1 dropped)");
});
