import { expect, test } from "vitest";
import { entryFor } from "../../src/ci/last-passed.ts";
import { withStatus } from "../../src/result/status.ts";
import {
  benchmark,
  broken,
  commits,
  dropped,
  noticed,
  noticedAcross,
  objects,
  result,
  timing,
} from "../support/results.ts";

const entry = (run, latest) => entryFor("head", withStatus(run), async () => false, latest);
const counting = (counted, fields) => benchmark("b", { counted, regressed: [], noticed: ["allocations"], ...fields });

test.each([
  ["a noticed timing", result([noticed("a")])],
  ["one more object of a thousand", result([counting(objects(1000, 1001))])],
  ["a slowdown noticed across the board", result([benchmark("a")], { across: noticedAcross })],
  ["a notice beside a broken or removed benchmark", result([noticed("a"), broken("b", "boom")], { removed: ["c"] })],
])("the baseline stays after %s", async (_, run) => {
  expect(await entry(run)).toBe(commits.baseline);
});

test.each([
  ["a first call", [benchmark("a", { noticed: ["first_call"], first_call: { baseline: 1e6, candidate: 9e6 } })]],
  ["a count that never fails", [counting(objects(1000, 1090, { fails: false }))]],
  ["a count that passed beyond its limit", [counting(objects(10, 20))]],
  ["more objects in far less time", [counting(objects(1000, 1001), { timed: { cpu: timing(0.5) } })]],
  ["a broken benchmark", [benchmark("a"), broken("b", "boom")]],
  ["a benchmark that the old one cannot run", [noticed("a"), dropped("b", "boom")]],
])("the baseline moves after %s", async (_, benchmarks) => {
  expect(await entry(result(benchmarks))).toBe("head");
});

test("a baseline that twice could run nothing gives way to the first of those pushes", async () => {
  const run = result([dropped("a", "boom")]);
  expect([await entry(run, "old"), await entry(run, "?first")]).toEqual(["?head", "first"]);
});
