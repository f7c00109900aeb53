import { expect, test } from "vitest";
import { newRepeats, suspectedRepeats } from "../../../../src/runners/ruby/tests/repeats.ts";

/** `count` statements for a table, from one line, in a loop over `records`. */
const sent = (count, records, { table = "users", line = 1, ...fields } = {}) => ({
  ...{ text: `SELECT * FROM ${table} WHERE id = ?`, table, stack: [["app/page.rb", line]], preloads: [] },
  ...{ count, records, cached: 0, variants: count, ...fields },
});
const preload = sent(1, 0, { preloads: ["users"] });
const saves = sent(3, 3, { table: "posts", text: "INSERT INTO posts VALUES (…)", saving: true });
const requests = (baseline, candidate) => ({
  baseline: { statements: baseline },
  candidate: { statements: candidate },
});

test.each([
  ["a new loop", [], [sent(2, 2)]],
  ["a second loop on one table", [sent(3, 3)], [sent(3, 3), sent(3, 3, { line: 2 })]],
  ["a lost memo", [sent(1, 3)], [sent(3, 3)]],
  ["a lost preload, with one record", [preload], [sent(1, 1)]],
  ["repeats that the query cache answers", [], [sent(2, 2, { cached: 1, variants: 1 })]],
  ["a loop in the callback of one save", [], [sent(3, 3, { saving: true })]],
  ["a new loop beside many saves", [saves], [saves, sent(3, 3)]],
  ["a loop over ids", [], [sent(3, 0)]],
])("%s is a repeat", (_, baseline, candidate) => {
  expect([...suspectedRepeats(requests(baseline, candidate)).keys()]).toEqual(["SELECT users"]);
  expect(newRepeats(requests(baseline, candidate))).toHaveLength(1);
});

test.each([
  ["one statement twice, in no loop", [sent(1, 0)], [sent(2, 0)]],
  ["one more turn of an old loop", [sent(3, 3)], [sent(4, 4)]],
  ["a second record in an old loop", [sent(1, 1)], [sent(2, 2)]],
  ["an old loop that moved", [sent(3, 3)], [sent(3, 3, { line: 9 })]],
  ["an old loop with two branches", [sent(4, 4)], [sent(2, 4), sent(2, 4, { line: 2 })]],
  ["an old loop on a renamed table", [sent(3, 3)], [sent(3, 3, { table: "people" })]],
  ["a new callback for each of many saves", [saves], [saves, sent(3, 3, { saving: true })]],
  ["a needless preload that went", [preload], [sent(1, 0)]],
  ["a memoized statement in a loop", [], [sent(1, 5)]],
])("%s is not a repeat", (_, baseline, candidate) => {
  expect(newRepeats(requests(baseline, candidate))).toEqual([]);
});

test("where the rows may differ, a repeat needs a changed line or a lost preload", () => {
  const isChanged = (_, line) => line === 2;
  expect(newRepeats(requests([], [sent(2, 2)]), isChanged)).toEqual([]);
  expect(newRepeats(requests([], [sent(2, 2, { line: 2 })]), isChanged)).toHaveLength(1);
  expect(newRepeats(requests([preload], [sent(2, 2)]), isChanged)).toHaveLength(1);
});
