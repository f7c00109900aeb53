import { bench, describe } from "vitest";
import { sequentialInterval } from "../src/stats/intervals.ts";
import { spreadOf } from "../src/stats/spread.ts";
import { studentQuantile } from "../src/stats/student.ts";

// The engine computes these for every measure after every round.

const ratios = (count) => Array.from({ length: count }, (_, index) => 1 + Math.sin(index * 12.9898) / 50);

describe("statistics", () => {
  const [rounds, samples] = [ratios(40), ratios(400)];

  bench("an interval of 40 rounds", () => sequentialInterval(rounds, 0.001));
  bench("the spread of 400 samples", () => spreadOf(samples));
  bench("Student's quantile", () => studentQuantile(rounds.length, 0.001));
});
