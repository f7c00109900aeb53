import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

// `npm run bench -- simulation` runs these with enough runs to resolve a rate of 0.1%.
const SCALE = Number(process.env.SIMULATION_SCALE ?? 1);

async function failures(runs, costs, machine) {
  let failed = 0;
  for (let seed = 1; seed <= runs; seed++) {
    if ((await simulate(costs, { seed, machine })).status !== "passed") failed += 1;
  }
  if (SCALE > 1) console.log(`${Object.keys(costs).length} benchmarks, ${machine}: ${failed} of ${runs} runs failed`);
  return failed / runs;
}

const NOISES = ["skewed", "two-speed", "drifting"];
const unchanged = costing(1, 1e6);

test.each(NOISES)("%s noise fails at most one run in 1,000 of 12 unchanged benchmarks", { timeout: 0 }, async (machine) => {
  expect(await failures(100 * SCALE, many(12, unchanged), machine)).toBeLessThanOrEqual(0.001);
});

test.each(NOISES)("%s noise fails at most one run in 1,000 of 500 unchanged benchmarks", { timeout: 0 }, async (machine) => {
  expect(await failures(3 * SCALE, many(500, unchanged), machine)).toBeLessThanOrEqual(0.001);
});

test("benchmarks exactly at their limit raise suspicions, and confirmation turns them down", async () => {
  // At 60% confidence a fifth of them become suspects. No check across the board, which would rightly fail them.
  const options = { confidence: 0.6, measures: { cpu: { across: false } } };
  const { status, benchmarks } = await simulate(many(40, costing(1.02, 2e7)), options);
  expect(benchmarks.filter(({ confirmations }) => confirmations.length > 0).length).toBeGreaterThan(3);
  expect(status).toBe("passed");
});

test.each(["ordinary", "drifting"])("under %s noise a ratio of 1.03 is caught nine times in ten", async (machine) => {
  expect(await failures(30, { slower: costing(1.03, 1e6) }, machine)).toBeGreaterThanOrEqual(0.9);
});
