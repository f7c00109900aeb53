import { expect, test, vi } from "vitest";
import { findCauses } from "../../src/causes/causes.ts";
import { bySide } from "../../src/sides.ts";
import { scratch, write } from "../support/projects.ts";

function inquiry(elapsed, profile) {
  const code = { baseline: "def a\n  b\nend\n", candidate: "def a\n  b.dup\nend\n" };
  const versions = bySide((side) => ({ root: write(scratch(), { "a.rb": code[side] }), runtimes: [] }));
  const benchmark = {
    n: 1,
    regressed: ["allocations"],
    noticed: [],
    timed: {},
    counted: { allocations: { baseline: 0, candidate: 1, n: 1 } },
    memory: null,
  };
  return { versions, changed: ["a.rb"], benchmark, elapsed, seconds: 0.7, profile };
}

test("an iteration too long for the budget is never run", async () => {
  const profile = vi.fn();
  expect(await findCauses(inquiry(3e9, profile))).toEqual([]);
  expect(profile).not.toHaveBeenCalled();
});

test("an answer that makes no sense gives no cause", async () => {
  expect(await findCauses(inquiry(1000, async () => bySide(() => "?")))).toEqual([]);
});

test("what was gathered before a worker was lost still counts", async () => {
  const census = { iterations: 2, seconds: 0, files: ["a.rb"], nodes: [[0, 0, 2]] };
  const profile = async ({ pass }) => {
    if (pass !== "census") throw new Error("lost");
    return { baseline: census, candidate: { ...census, classes: [[1, "String", 2, 80]] } };
  };
  expect(await findCauses(inquiry(1000, profile))).toEqual([
    { file: "a.rb", line: 2, changed: true, text: "Allocates 1 more object (1 `String`) per iteration." },
  ]);
});
