import { expect, test } from "vitest";
import { calm, undisturbed } from "../../src/engine/estimators.ts";
import { seeded } from "../support/noise.ts";

const turnsOf = (baseline, candidate) => baseline.map((time, at) => ({ baseline: time, candidate: candidate[at] }));
const times = (ratio, values) => values.map((value) => value * ratio);

test("a steady ratio is found through drift, inputs in rotation and interruptions", () => {
  const drifting = [160, 150, 140, 130, 120, 110];
  const rotating = [100, 900, 100, 900, 100, 900];
  for (const baseline of [drifting, rotating]) {
    expect(calm(turnsOf(baseline, times(1.07, baseline))).ratio).toBeCloseTo(1.07, 10);
  }
  const interrupted = turnsOf([100, 100, 400, 100, 100, 100], [107, 107, 107, 107, 107, 900]);
  expect(calm(interrupted).ratio).toBeCloseTo(1.07, 10);
});

test("swapping the sides inverts the ratio, so neither is favoured", () => {
  const random = seeded(1);
  for (let length = 1; length <= 12; length++) {
    const [one, other] = [0, 1].map(() => Array.from({ length }, () => 100 + 30 * random()));
    expect(calm(turnsOf(one, other)).ratio * calm(turnsOf(other, one)).ratio).toBeCloseTo(1, 10);
  }
});

test("time on the clock ignores a crowded machine, unless a side waited for something", () => {
  const cpu = { baseline: 100, candidate: 101 };
  const turns = Array(6).fill({ baseline: 200, candidate: 300, cpu });
  expect(undisturbed(turns, { baseline: false, candidate: false }).ratio).toBeCloseTo(1.01, 10);
  expect(undisturbed(turns, { baseline: false, candidate: true }).ratio).toBeCloseTo(1.5, 10);
});
