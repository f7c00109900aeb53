import { expect, test } from "vitest";
import { studentQuantile } from "../../src/stats/student.ts";

test.each([
  [1, 0.025, 12.706],
  [2, 0.005, 9.925],
  [3, 0.005, 5.841],
  [6, 0.025, 2.447],
  [7, 0.05, 1.895],
  [120, 0.005, 2.617],
])("with %i degrees of freedom, %f lies above %f, as in the printed tables", (degrees, risk, value) => {
  expect(studentQuantile(degrees, risk)).toBeCloseTo(value, 3);
});
