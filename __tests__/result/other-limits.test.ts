import { expect, test } from "vitest";
import { wouldFailAt } from "../../src/result/other-limits.ts";

const LIMITS = [1.02, 1.03, 1.1, 1.5];

function failures(benchmark, across = {}) {
  const benchmarks = [{ error: null, regressed: [], noticed: [], timed: {}, ...benchmark }];
  return LIMITS.filter((limit) => wouldFailAt(limit, { benchmarks, across, settings: { limit: 1.05 } }));
}

test("a confirmed slowdown fails at the limits below its size, and noise fails at none", () => {
  const cpu = (median, limit = 1.05) => ({ cpu: { median, limit } });
  expect(failures({ regressed: ["cpu"], timed: cpu(1.2) })).toEqual([1.02, 1.03, 1.1]);
  expect(failures({ noticed: ["cpu"], timed: cpu(1.025) })).toEqual([1.02]);
  expect(failures({ timed: cpu(1.04) })).toEqual([]);
  expect(failures({ noticed: ["cpu"], timed: cpu(1.2, 1.3) })).toEqual([]);
  expect(failures({}, { cpu: { verdict: "same", noticed: true, median: 1.01 } })).toEqual([1.02, 1.03]);
});

test("counts and errors do not depend on the limit", () => {
  expect(failures({ regressed: ["allocations"] })).toEqual(LIMITS);
  expect(failures({ error: "raised" })).toEqual(LIMITS);
  expect(failures({ noticed: ["allocations"] })).toEqual([]);
});
