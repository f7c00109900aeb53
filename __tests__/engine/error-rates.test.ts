import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

// `npm run bench -- simulation` runs the tests of unchanged benchmarks with more seeds.
const SCALE = Number(process.env.SIMULATION_SCALE ?? 1);

const NOISES = ["skewed", "two-speed", "drifting"];

/** The share of seeded runs that are as `wanted`. */
async function share(runs, costs, machine, wanted) {
  let found = 0;
  for (let seed = 1; seed <= runs; seed++) {
    if (wanted(await simulate(costs, { seed, machine }))) found += 1;
  }
  return found / runs;
}

const CASES = NOISES.flatMap((machine) => [
  [machine, 12, 20 * SCALE],
  [machine, 500, Math.ceil(SCALE / 10)],
]);

test.each(CASES)("under %s noise %i unchanged benchmarks pass", { timeout: 0 }, async (machine, count, runs) => {
  let [failed, noticed] = [0, 0];
  for (let seed = 1; seed <= runs; seed++) {
    // Slow starts make the budgets run out in some runs.
    const { status, benchmarks } = await simulate(many(count, costing(1, 2e7)), { seed, machine, start: seed % 3 });
    failed += Number(status !== "passed");
    noticed += Number(benchmarks.some((benchmark) => benchmark.noticed.length > 0));
  }
  if (SCALE > 1)
    console.log(`${count} benchmarks, ${machine} noise: of ${runs} runs, ${failed} failed, ${noticed} noticed`);
  expect(failed / runs).toBeLessThanOrEqual(0.001);
  expect(noticed / runs).toBeLessThanOrEqual(0.01);
});

test("benchmarks exactly at their limit raise suspicions, and confirmation turns them down", async () => {
  // At 60% confidence a fifth of them become suspects. No check across the board, which would rightly fail them.
  const options = { confidence: 0.6, measures: { cpu: { across: false } } };
  const { status, benchmarks } = await simulate(many(40, costing(1.05, 2e7)), options);
  expect(benchmarks.filter(({ confirmations }) => confirmations.length > 0).length).toBeGreaterThan(3);
  expect(status).toBe("passed");
});

test.each(["ordinary", "drifting"])("under %s noise 3% is noticed nine times in ten, and 7% fails", async (machine) => {
  const noticed = ({ status, byName }) => status === "passed" && byName.slower.noticed.includes("cpu");
  expect(await share(30, { slower: costing(1.03, 1e6) }, machine, noticed)).toBeGreaterThanOrEqual(0.9);
  expect(await share(30, { slower: costing(1.07, 1e6) }, machine, ({ status }) => status === "failed")).toBe(1);
});
