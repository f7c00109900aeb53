import { expect, test } from "vitest";
import { project } from "../../support/projects.ts";
import { compareIn, configure, counting, making, shop } from "../../support/versions.ts";

const rotted = (call = "Shop.gone") => `duel "rotted", only: :count do\n  ${call}\nend\n`;
const commented = { "lib/shop.rb": `# A comment.\n${making(1)}` };
const helped = (body) => ({
  "duel/shop_duel.rb": `require_relative "helper"\n${counting()}${rotted("go")}`,
  "duel/helper.rb": `def go = ${body}`,
});
const nested = (call) => ({
  "duel/shop_duel.rb": `1.times do\n${(rotted() + counting(call)).replace(/^/gm, "  ")}end`,
});
const parsing = { "duel/old_duel.rb": rotted('Dir["test/data/*"].each { |file| Integer(File.read(file)) }') };
const needsTax = (call) => ({ "lib/tax.rb": "", "duel/old_duel.rb": `require "tax"\n${rotted(call)}` });

const BROKEN = { passed: true, error: null, broken: expect.any(String) };
const ERROR = { passed: false, error: expect.any(String), broken: null };
const because = (reason) => ({ ...ERROR, notes: [expect.stringMatching(`on the baseline too.*because ${reason}`)] });

test.each([
  ["elsewhere", { "duel/shop_duel.rb": counting() + rotted() }, commented, BROKEN],
  ["to a neighbour", nested("Shop.work"), nested("Shop.work; 1"), BROKEN],
  [
    "that moves it",
    { "duel/old_duel.rb": rotted() },
    { "duel/old_duel.rb": null, "duel/new_duel.rb": `\n${rotted()}` },
    BROKEN,
  ],
  ["to a helper that was broken too", helped("Shop.gone"), helped("Shop.lost"), BROKEN],
  ["that requires new code in its file", { "duel/old_duel.rb": rotted() }, needsTax(), BROKEN],
  [
    "that requires new code for every file",
    { "duel/old_duel.rb": rotted() },
    { "lib/tax.rb": "", ".duel.rb": configure('c.library = "tax"') },
    BROKEN,
  ],
  [
    "that requires new code and breaks it",
    { "duel/old_duel.rb": rotted("Shop.work") },
    { ...needsTax("Shop.work"), "lib/shop.rb": making(1, "Store") },
    ERROR,
  ],
  ["that lets its file load at last", { ...needsTax(), "lib/tax.rb": null }, needsTax(), ERROR],
  ["that adds it", {}, { "duel/shop_duel.rb": counting() + rotted() }, because("this change adds or edits it")],
  ["to its body", { "duel/old_duel.rb": rotted() }, { "duel/old_duel.rb": rotted("Shop.lost") }, ERROR],
  ["to an input that worked", { ...parsing, "test/data/a.txt": "1" }, { "test/data/a.txt": "x" }, ERROR],
  ["that adds a bad input", { ...parsing, "test/data/a.txt": "1" }, { "test/data/b.txt": "x" }, ERROR],
  ["to a helper that worked", helped("Shop.work"), helped("Shop.gone"), because("the baseline's own copy")],
])("a benchmark that raises on both sides, after a change %s", async (_, before, change, outcome) => {
  const { benchmarks } = await compareIn(project({ ...shop(), ...before }, change));
  expect(benchmarks.find(({ name }) => name === "rotted")).toMatchObject(outcome);
});

const loading = { "duel/old_duel.rb": `require_relative "helper"\n${rotted("1")}` };

test.each([
  ["elsewhere", { "duel/old_duel.rb": "raise" }, commented, BROKEN],
  ["that adds it", {}, { "duel/old_duel.rb": "raise" }, ERROR],
  ["to it", { "duel/old_duel.rb": "raise" }, { "duel/old_duel.rb": 'raise "still"' }, ERROR],
  ["to its helper", { ...loading, "duel/helper.rb": "" }, { "duel/helper.rb": "raise" }, ERROR],
])("a file that loads on neither side, after a change %s", async (_, before, change, outcome) => {
  const { benchmarks } = await compareIn(project({ ...shop(), ...before }, change));
  expect(benchmarks.find(({ name }) => name === "duel/old_duel.rb")).toMatchObject(outcome);
});

test.each([
  ["moved", { "duel/old_duel.rb": null, "duel/new_duel.rb": "raise" }, BROKEN, []],
  ["moved and edited", { "duel/old_duel.rb": null, "duel/new_duel.rb": "raise 'x'" }, ERROR, ["duel/old_duel.rb"]],
  ["copied", { "duel/new_duel.rb": "raise" }, ERROR, []],
])("a file that loads on neither side, and is %s", async (_, change, outcome, removed) => {
  const result = await compareIn(project({ ...shop(), "duel/old_duel.rb": "raise" }, change));
  expect(result.benchmarks.find(({ name }) => name === "duel/new_duel.rb")).toMatchObject(outcome);
  expect(result.removed).toEqual(removed);
});

test("a command that fails on both sides is an error if the change edits it or a file that it names", async () => {
  const workflow = "duel.yml";
  const dir = project(
    { "old.sh": "exit 1", "edited.sh": "exit 1", [workflow]: "typo=true" },
    { "edited.sh": "exit 2", [workflow]: "typo=treu" },
  );
  const command = ["old=sh old.sh", "edited=sh ./edited.sh", "typo=treu"];
  expect((await compareIn(dir, { command }, { workflow })).benchmarks).toMatchObject([BROKEN, ERROR, ERROR]);
});
