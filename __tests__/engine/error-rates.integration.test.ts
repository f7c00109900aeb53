import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

// `npm run bench -- simulation` runs the tests whose names say `rate` with more seeds.
const SCALE = Number(process.env.SIMULATION_SCALE ?? 1);

const NOISES = ["skewed", "two-speed", "drifting"];

const CASES = NOISES.flatMap((machine) => [
  [machine, 12, 20 * SCALE],
  [machine, 500, Math.ceil(SCALE / 10)],
]);

test.each(CASES)(
  "the rate of false failures, under %s noise, of %i benchmarks",
  { timeout: 0 },
  async (machine, count, runs) => {
    let [failed, noticed] = [0, 0];
    for (let seed = 1; seed <= runs; seed++) {
      // Slow starts make the budgets run out in some runs.
      const options = { seed, machine, start: seed % 3, reached: seed % 2 ? [] : undefined };
      const { status, benchmarks } = await simulate(many(count, costing(1, 2e7)), options);
      failed += Number(status !== "passed");
      noticed += Number(benchmarks.some((benchmark) => benchmark.noticed.length > 0));
    }
    if (SCALE > 1)
      console.log(`${count} benchmarks, ${machine} noise: of ${runs} runs, ${failed} failed, ${noticed} noticed`);
    expect(failed / runs).toBeLessThanOrEqual(0.001);
    expect(noticed / runs).toBeLessThanOrEqual(0.01);
  },
);

test("benchmarks exactly at their limit raise suspicions, and confirmation turns them down", async () => {
  // At 60% confidence a fifth of them become suspects. No check across the board, which would rightly fail them.
  const options = { confidence: 0.6, measures: { cpu: { across: false } } };
  const { status, benchmarks } = await simulate(many(40, costing(1.05, 2e7)), options);
  expect(benchmarks.filter(({ confirmations }) => confirmations.length > 0).length).toBeGreaterThan(3);
  expect(status).toBe("passed");
});

/** How runs end in which one benchmark is slower. In half of them it is alone, and in half it runs no changed line. */
async function outcomes(ratio, machine) {
  const runs = 40 * SCALE;
  const counts = { failed: 0, noticed: 0, missed: 0 };
  for (let seed = 1; seed <= runs; seed++) {
    const costs = { slower: costing(ratio, 1e6), ...many(seed % 2 ? 0 : 3, costing(1, 1e6)) };
    const { status, byName } = await simulate(costs, { seed, machine, reached: seed & 2 ? [] : ["slower"] });
    counts[status === "failed" ? "failed" : byName.slower.noticed.length > 0 ? "noticed" : "missed"] += 1;
  }
  if (SCALE > 1) console.log(`${ratio} under ${machine} noise, ${runs} runs:`, counts);
  return { failed: counts.failed / runs, noticed: counts.noticed / runs };
}

test.each(["ordinary", "skewed", "drifting"])(
  "the rate of wrong passes, under %s noise",
  { timeout: 0 },
  async (machine) => {
    expect((await outcomes(1.03, machine)).noticed).toBeGreaterThanOrEqual(0.9);
    expect((await outcomes(1.07, machine)).failed).toBeGreaterThanOrEqual(0.99);
  },
);

// At 30% a slow baseline hides the slowdown exactly, in one round of five.
test.each([1.07, 1.3])("the rate of wrong passes at %f, under two-speed noise", { timeout: 0 }, async (ratio) => {
  expect((await outcomes(ratio, "two-speed")).failed).toBeGreaterThanOrEqual(0.97);
});
