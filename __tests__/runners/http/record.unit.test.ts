import { expect, test } from "vitest";
import { TrialRecord } from "../../../src/runners/http/record.ts";

const trial = (busy, latencies = [1, 1], duration = 2) => ({ latencies, duration, busy, elapsed: duration + 1 });

test("a sample is nanoseconds a request, and a row pools the batch", () => {
  const record = new TrialRecord({ name: "list (c=4)", concurrency: 4 });
  const trials = [trial(0, [1, 2], 4), trial(0, [3, 4, 5], 6)];
  expect(record.add({ baseline: trials, candidate: trials }).candidate[1]).toEqual({
    totals: { request_time: 2e6 },
    elapsed: 7e6,
    details: { request_time: "500.0 requests/s, latency p50 3.000 ms, p95 4.800 ms, p99 4.960 ms" },
  });
  expect(record.rows.baseline).toMatchObject([{ benchmark: "list", requests: 5, duration_seconds: 0.01 }]);
});

test.each([
  [0.6, 0.6, true],
  [0.4, 0.4, false],
  [0.99, 0.3, false],
])("a generator busy for %f and %f of the time casts doubt: %s", (before, after, doubted) => {
  const samples = new TrialRecord({ name: "list", concurrency: 1 }).add({
    baseline: [trial(before)],
    candidate: [trial(after)],
  });
  expect(samples.candidate[0].doubt?.includes("load generator was the bottleneck") ?? false).toBe(doubted);
});
