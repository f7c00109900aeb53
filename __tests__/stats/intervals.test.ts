import fc from "fast-check";
import { expect, test } from "vitest";
import { fewestObservations, fixedInterval, sequentialInterval } from "../../src/stats/intervals.ts";
import { median, spreadOf } from "../../src/stats/spread.ts";
import { ratioOf, verdictOf } from "../../src/stats/verdict.ts";
import { seeded } from "../support/noise.ts";

const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);

test("eight observations are the fewest for 99%, as 2^-7 is above half a percent", () => {
  expect(sequentialInterval(upTo(7), 0.005)).toBeNull();
  expect(sequentialInterval(upTo(8), 0.005)).toEqual([1, 8]);
  expect([fewestObservations(0.005), fewestObservations(0.005, 1)]).toEqual([8, 14]);
});

test("a fixed interval matches the binomial table", () => {
  // Of 12 flips, at most 1 head has a chance of 13/4096 = 0.0032, and at most 2 of 79/4096 = 0.019.
  expect(fixedInterval(upTo(12), 0.005)).toEqual([2, 11]);
  expect(fixedInterval(upTo(12), 0.025)).toEqual([3, 10]);
  expect(fixedInterval(upTo(7), 0.005)).toBeNull();
  // 2.576 standard deviations of 22.4 each.
  expect(fixedInterval(upTo(2000), 0.005)).toEqual([942, 1059]);
});

test.each([0.025, 0.005, 0.0005, 1e-6])("the exact chance of an end ever being wrong is within %f", (risk) => {
  // Counts the ways to reach each number of observations below the median without the interval having missed it.
  let paths = [1n];
  let missed = 0;
  for (let n = 1; n <= 400; n++) {
    const low = sequentialInterval(upTo(n), risk)?.[0] ?? 0;
    paths = [...paths, 0n].map((ways, below) => ways + (paths[below - 1] ?? 0n));
    for (let below = 0; below < low; below++) {
      missed += Number(paths[below]) / 2 ** n;
      paths[below] = 0n;
    }
  }
  expect(missed).toBeLessThanOrEqual(risk);
  expect(missed).toBeGreaterThan(0.9 * risk);
});

test.each([
  ["skewed", (random) => -Math.log(random()), Math.LN2],
  ["two-speed", (random) => (random() < 0.4 ? 5 : 0) + random(), 0.5 / 0.6],
  ["drifting", (random, n) => (random() - 0.5) * (1.1 + Math.sin(n / 5)), 0],
])("under %s noise an interval checked after every observation keeps its rate", (_, draw, truth) => {
  const random = seeded(7);
  const runs = 2000;
  const misses = upTo(runs).filter(() => {
    const values = [];
    return upTo(60).some((n) => {
      values.push(draw(random, n));
      const [low, high] = sequentialInterval(values, 0.05) ?? [truth, truth];
      return truth < low || truth > high;
    });
  });
  expect(misses.length / runs).toBeLessThan(0.11);
  expect(misses.length / runs).toBeGreaterThan(0.06);
});

test("an interval holds the median, and inverts with its ratios", () => {
  const ratios = fc.array(fc.double({ min: 0.1, max: 10, noNaN: true }), { minLength: 8, maxLength: 80 });
  const property = fc.property(ratios, (values) => {
    const [low, high] = sequentialInterval(values, 0.005);
    expect(low <= median(values) && median(values) <= high).toBe(true);
    const inverted = values.map((value) => 1 / value);
    expect(sequentialInterval(inverted, 0.005)).toEqual([1 / high, 1 / low]);
  });
  fc.assert(property, { seed: 1 });
});

test("only a whole interval clears a limit", () => {
  const intervals = [[1.03, 1.1], [1.01, 1.1], [0.9, 1.01], [0.9, 0.97], null];
  expect(intervals.map((each) => verdictOf(each, 1.02))).toEqual([
    "slower",
    "unsettled",
    "same",
    "faster",
    "unsettled",
  ]);
});

test("a ratio is finite whichever side is zero", () => {
  expect([ratioOf(0, 0), ratioOf(1, 0), ratioOf(0, 1), ratioOf(3, 2)]).toEqual([1, 1e6, 1e-6, 1.5]);
});

test("a spread matches one worked on paper", () => {
  expect(spreadOf([2, 4, 4, 10])).toEqual({ median: 4, mean: 5, stddev: Math.sqrt(12), cov: Math.sqrt(12) / 5 });
  expect(spreadOf([3])).toEqual({ median: 3, mean: 3, stddev: 0, cov: 0 });
  expect(spreadOf([-1, 1]).cov).toBe(0);
});
