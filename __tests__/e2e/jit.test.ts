import { expect, test } from "vitest";
import { duel, FEW_ROUNDS, project } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

// Compiled code leaves a method at a regular expression with /o, and the interpreter runs the rest.
const library = (changed) => `
  def nothing = nil
  def exits
    ${changed ? "/#{1}/o" : ""}
    i = 0
    (i += 1; nothing; nothing) while i < 20_000
  end
  def inlines
    i = 0
    (i += 1; ${changed ? "nothing; ".repeat(12) : ""}) while i < 3000
    TEXT.sum
  end
  TEXT = "x" * 200_000`;

const BENCHMARKS = `require "shop"
  duel("side exit") { exits }
  duel("inlined") { inlines }`;

test.for([
  ["RUBYOPT=--yjit", { RUBYOPT: "--yjit" }, ""],
  ["RUBY_ZJIT_ENABLE=1", { RUBY_ZJIT_ENABLE: "1" }, ""],
  ["a library that asks for the JIT", { RUBYOPT: "--yjit" }, "raise unless RubyVM::YJIT.enabled?"],
  ["an application that starts ZJIT", {}, "RubyVM::ZJIT.enable"],
  ["an application that sets YJIT's threshold", {}, "RubyVM::YJIT.enable(call_threshold: 70)"],
])("with %s, it is the compiled code that is judged", async ([, env, start]) => {
  const shop = (changed) => ({ "lib/shop.rb": `${start}\n${library(changed)}` });
  const dir = project({ ...shop(false), "duel/shop_duel.rb": BENCHMARKS }, shop(true));
  const flags = ["--limit", "2", "--notice", "2", ...FEW_ROUNDS, "--causes", "0"];
  const { output, benchmark } = await duel(dir, flags, { ...onNewestRuby(), ...env });
  expect(benchmark("side exit"), output).toMatchObject({ regressed: expect.arrayContaining(["cpu"]) });
  expect(benchmark("inlined"), output).toMatchObject({ passed: true });
});
