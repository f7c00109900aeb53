import { expect, test } from "vitest";
import { jitOptions } from "../../../src/runners/ruby/jit.ts";

const RUBY = { version: "4.0.1", jits: ["YJIT", "ZJIT"] };

test.each([
  [{ RUBYOPT: "-w --yjit" }, "--yjit-disable", "YJIT"],
  [{ RUBYOPT: "--jit" }, "--yjit-disable", "YJIT"],
  [{ RUBYOPT: "--zjit-mem-size=64" }, "--zjit-disable", "ZJIT"],
  [{ RUBYOPT: "--zjit", RUBY_YJIT_ENABLE: "1" }, "--zjit-disable", "ZJIT"],
  [{ RUBY_YJIT_ENABLE: "true" }, "--yjit-disable", "YJIT"],
  [{ RUBY_YJIT_ENABLE: "0" }, "--yjit-disable", ""],
])("with %o, a hurried worker starts with %s and postpones '%s'", (env, flag, postponed) => {
  expect(jitOptions(RUBY, env, true)).toMatchObject({
    flags: expect.arrayContaining([flag]),
    env: { DUEL_JIT_POSTPONED: postponed },
  });
});

test.each([
  ["it is not hurried", RUBY, "--yjit", false],
  ["the user chose a threshold", RUBY, "--yjit-call-threshold=50", true],
  ["the user starts it later", RUBY, "--zjit-disable", true],
  ["the user turned it off", RUBY, "--yjit --disable=gems,yjit", true],
  ["Ruby cannot start it later", { ...RUBY, version: "3.2.9" }, "--yjit", true],
  ["Ruby was built without it", { ...RUBY, jits: [] }, "", true],
])("a JIT is left alone if %s", (_, ruby, RUBYOPT, hurried) => {
  expect(jitOptions(ruby, { RUBYOPT }, hurried)).toEqual({ flags: [], env: {} });
});
