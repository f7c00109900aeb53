import fc from "fast-check";
import { expect, test } from "vitest";
import { summarize } from "../../src/trials/summary.ts";

const row = (throughput, rest = {}) => ({
  framework: "roda",
  benchmark: "list",
  concurrency: 10,
  requests_per_second: throughput,
  latency_ms: { p50: 1, p95: 2, p99: 3 },
  ...rest,
});

test("one trial has no spread", () => {
  const alone = (value) => ({ median: value, mean: value, stddev: 0, cov: 0 });
  expect(summarize([row(500, { framework_version: "3.90" })])).toEqual([
    {
      framework: "roda",
      framework_version: "3.90",
      runtime: null,
      benchmark: "list",
      concurrency: 10,
      trials: 1,
      requests_per_second: alone(500),
      latency_p50_ms: alone(1),
      latency_p95_ms: alone(2),
      latency_p99_ms: alone(3),
      errors: 0,
      cov_threshold: 0.05,
      high_variance: false,
    },
  ]);
});

test("an even number of trials has its median between the middle two, and the sample's deviation", () => {
  // The mean is 5, and the squared deviations are 36 + 9 + 1 + 4 = 50, over 3.
  const [{ requests_per_second: spread }] = summarize([11, 2, 4, 3].map((value) => row(value)));
  expect(spread).toMatchObject({ median: 3.5, mean: 5 });
  expect(spread.stddev).toBeCloseTo(4.0824829, 6);
  expect(spread.cov).toBeCloseTo(0.8164966, 6);
});

test("a zero mean has no variation", () => {
  const [group] = summarize([row(0), row(0)]);
  expect(group.requests_per_second).toEqual({ median: 0, mean: 0, stddev: 0, cov: 0 });
  expect(group.high_variance).toBe(false);
});

test("errors are summed, and their trials still count", () => {
  const [group] = summarize([row(10, { errors: 2 }), row(20), row(60, { errors: 5 })]);
  expect(group).toMatchObject({ errors: 7, trials: 3, requests_per_second: { median: 20, mean: 30 } });
});

test("variance is high only above the threshold, and only throughput's counts", () => {
  const rows = [row(90), row(100, { latency_ms: { p50: 50, p95: 60, p99: 70 } }), row(110)];
  expect(summarize(rows, 0.1)[0]).toMatchObject({ cov_threshold: 0.1, high_variance: false });
  expect(summarize(rows, 0.099)[0].high_variance).toBe(true);
});

test("groups are ordered by benchmark, framework, and concurrency as a number", () => {
  const keys = [
    ["a", "bc", 2],
    ["a", "bc", 10],
    ["a", "x", 1],
    ["ca", "b", 2],
  ];
  const rows = keys
    .toReversed()
    .map(([benchmark, framework, concurrency]) => row(1, { benchmark, framework, concurrency }));
  expect(summarize(rows).map((group) => [group.benchmark, group.framework, group.concurrency])).toEqual(keys);
});

test("a group names every version in it, once", () => {
  const rows = [
    row(1, { framework_version: "3.91", runtime: "Ruby" }),
    row(1, { framework_version: "3.90", runtime: "ruby" }),
    row(1),
  ];
  expect(summarize(rows)[0]).toMatchObject({ framework_version: "3.90, 3.91", runtime: "ruby" });
});

test("the order of rows changes no digit", () => {
  const rest = fc.record({ framework: fc.constantFrom("a", "b"), runtime: fc.constantFrom("x", "X", "y") });
  const rows = fc.array(
    fc.tuple(fc.integer({ min: 0, max: 1e7 }), rest).map(([value, more]) => row(value / 997, more)),
    { size: "medium" },
  );
  fc.assert(
    fc.property(rows, (given) => void expect(summarize(given.toReversed())).toEqual(summarize(given))),
    { seed: 1 },
  );
});
