import { expect, test } from "vitest";
import { renderBisection } from "../../src/report/bisect.ts";
import { painter } from "../../src/report/paint.ts";
import { benchmark, objects, result, timing } from "../support/results.ts";

test("a bisection that finds nothing names the gains that may hide a slowdown", () => {
  const commits = [
    { id: "b", parents: ["a"] },
    { id: "c", parents: ["b"] },
  ];
  const whole = result([benchmark("find", { counted: objects(30, 10) }), benchmark("parse")]);
  expect(renderBisection({ commits, whole, target: null, comparisons: 1 }, 2, painter(false))).toMatch(
    /^Better at .*\n {2}"find": allocations −20\nA gain can hide .* duel replay a\.\.c\n\nNo benchmark is confirmed/,
  );
});

test("a step says why a doubled time is only noticed, and that no timing which follows it passes", () => {
  const commits = [{ id: "b", parents: ["a"], subject: "Sort twice" }];
  const found = benchmark("find", {
    ...{ counted: objects(10, 30), timed: { cpu: timing(2), wall: timing(2) } },
    ...{ regressed: ["allocations"], noticed: ["cpu", "wall"], passed: false },
  });
  const whole = result([found]);
  const target = { benchmark: "find", measure: "allocations" };
  const bisection = {
    commits,
    whole,
    target,
    steps: [{ commits, ratio: 3, result: whole }],
    stretches: [],
    skipped: [],
  };
  const text = renderBisection({ ...bisection, explained: true, comparisons: 2 }, 2, painter(false));
  expect(text).toContain("`cpu` looks to be above its limit too");
  expect(text).not.toContain("passes");
});
