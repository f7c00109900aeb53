import { expect, test } from "vitest";
import { compareFiles } from "../../src/causes/change.ts";
import { allocationGraph, timeGraph } from "../../src/causes/flames.ts";
import { bySide } from "../../src/sides.ts";
import { scratch, write } from "../support/projects.ts";

const BEFORE = "def page\n  list\n  title\nend\ndef list\n  page\nend\ndef title\n  text\nend\n";

function drawing(after, mostFrames = 200) {
  const roots = bySide((side) => write(scratch(), { "a.rb": side === "baseline" ? BEFORE : after }));
  return { change: compareFiles(roots, ["a.rb"]), root: roots.candidate, mostFrames };
}

/** A cost on the stack of these lines, from the outermost. */
function cost(lines, amount, quantity = "objects") {
  return { frame: lines.reduce((caller, line) => ({ file: "a.rb", line, caller }), undefined), quantity, amount };
}

const outline = ({ frames }) =>
  frames.map(
    (it) => `${" ".repeat(it.depth)}${it.method}:${it.line}${it.changed ? "*" : ""} ${it.baseline} ${it.candidate}`,
  );

test("a line that moved down is compared with itself, and a caller includes its callees", () => {
  const costs = {
    baseline: [cost([3, 9], 2), cost([2], 5), cost([], 1)],
    candidate: [cost([4, 10], 6), cost([3], 5), cost([], 1)],
  };
  const graph = allocationGraph(costs, drawing(`# A comment\n${BEFORE.replace("text", "text.dup")}`));
  expect(graph).toMatchObject({ baseline: 8, candidate: 12 });
  expect(outline(graph)).toEqual(["page:4 2 6", " title:10* 2 6", "page:3 5 5"]);
});

test("recursion is folded, except through a changed line", () => {
  const costs = bySide(() => [cost([2, 6, 2, 6, 2], 1)]);
  expect(outline(allocationGraph(costs, drawing(BEFORE)))).toEqual(["page:2 1 1"]);
  const through = allocationGraph(costs, drawing(BEFORE.replace("  page", "  2.times { page }")));
  expect(outline(through)).toEqual(["page:2 1 1", " list:6* 1 1", "  page:2 1 1"]);
});

test("when there are too many frames, a narrow one that grew is kept with its caller", () => {
  const costs = { baseline: [cost([2], 20)], candidate: [cost([2], 20), cost([3, 9], 4)] };
  expect(outline(allocationGraph(costs, drawing(BEFORE, 2)))).toEqual(["page:3 0 4", " title:9 0 4"]);
});

test("there is no graph if next to nothing is known to be under a line of the project", () => {
  const costs = bySide(() => [cost([], 99), cost([2], 1)]);
  expect(allocationGraph(costs, drawing(BEFORE))).toBeUndefined();
});

test("shares of time are scaled to what was measured, and a side without samples gives no graph", () => {
  const shares = (list) => [cost([2], list, "time"), cost([3], 1 - list, "time")];
  const measured = { baseline: 100, candidate: 200 };
  const graph = timeGraph({ baseline: shares(0.5), candidate: shares(0.75) }, measured, drawing(BEFORE));
  expect(outline(graph)).toEqual(["page:2 50 150", "page:3 50 50"]);
  expect(timeGraph({ baseline: [], candidate: shares(0.75) }, measured, drawing(BEFORE))).toBeUndefined();
});
