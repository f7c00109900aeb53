import { expect, test } from "vitest";
import { renderBisection } from "../../src/report/bisect.ts";
import { painter } from "../../src/report/paint.ts";
import { benchmark, objects, result } from "../support/results.ts";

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
