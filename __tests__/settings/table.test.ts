import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BENCHMARKS, COMPARING, JUDGING, PREPARING } from "../../src/cli/flags.ts";
import { runLimit } from "../../src/engine/limits.ts";
import { defaultInRuby } from "../../src/runners/ruby/host/file-settings.ts";
import { readValue } from "../../src/settings/read.ts";
import { KEYS, keysIn, nameIn, SETTINGS, settingOf, shownDefault } from "../../src/settings/table.ts";
import { flag } from "../../src/settings/values.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The inputs that belong to the Action alone, and are not settings of a comparison. */
const OWN_INPUTS = ["token", "comment-key", "html", "cache", "cache-paths", "results", "matrix"];

function descriptionOf(key) {
  const { help, rule, list } = settingOf(key);
  const sentence = rule === flag ? `Set it to true to ${help}` : help[0].toUpperCase() + help.slice(1);
  return `${sentence}${list ? ", one a line" : ""}.${shownDefault(key) ? ` The default is ${shownDefault(key)}.` : ""}`;
}

function inRuby(key, value = defaultInRuby(key)) {
  if (value === undefined) return "nil";
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}].freeze`;
  const isChoice = typeof value === "string" && !settingOf(key).rule.safeParse("any other text").success;
  return isChoice ? `:${value.replaceAll("-", "_")}` : JSON.stringify(value);
}

test("action.yml has the table's inputs and help, and no default that would override the project's files", () => {
  const inputs = Object.entries(parse(read("action.yml")).inputs).filter(([name]) => !OWN_INPUTS.includes(name));
  const expected = keysIn("input").map((key) => [nameIn("input", key), { description: descriptionOf(key) }]);
  expect(Object.fromEntries(inputs)).toEqual(Object.fromEntries(expected));
});

test("the command has the table's flags", () => {
  const flags = [...COMPARING, ...BENCHMARKS, ...PREPARING, ...JUDGING].map(([usage]) => usage.split(" ")[0]);
  expect(new Set(flags)).toEqual(new Set(keysIn("flag").map((key) => `--${nameIn("flag", key)}`)));
});

test("Ruby has the table's names and defaults", async () => {
  await expect(`# frozen_string_literal: true

# Generated from src/settings/table.ts by: npx vitest run __tests__/settings/table.test.ts -u

module Duel
  class Config
    DEFAULTS = {
${keysIn("ruby")
  .map((key) => `      ${nameIn("ruby", key)}: ${inRuby(key)}`)
  .join(",\n")}
    }.freeze
  end
end
`).toMatchFileSnapshot("../../src/runners/ruby/worker/duel/config/defaults.rb");
});

test("the RBS signatures have every setting of .duel.rb", () => {
  const declared = read("sig/duel/config.rbs").match(/(?<=attr_(accessor|writer) )\w+/g);
  expect(new Set(declared)).toEqual(new Set(keysIn("ruby").map((key) => nameIn("ruby", key))));
});

test("every default keeps its own rule", () => {
  for (const key of KEYS) {
    const value = settingOf(key).usual ?? settingOf(key).default;
    if (value !== undefined) expect(readValue(key, value, key)).toEqual(value);
  }
});

test("the limit that users are shown is the engine's", () => {
  expect(runLimit({})).toBe(SETTINGS.limit.usual);
});
