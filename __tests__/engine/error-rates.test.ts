import { expect, test } from "vitest";
import { RUN_RISK } from "../../src/result/across.ts";
import { Check } from "../../src/stats/check.ts";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { MACHINES, seeded } from "../support/noise.ts";

// `npm run bench -- simulation` runs the stopping rule's tests with more runs.
const SCALE = Number(process.env.SIMULATION_SCALE ?? 1);

const NOISES = ["skewed", "two-speed", "drifting"];

/** Whether the stopping rule alone fails a run of unchanged benchmarks. It is quick enough for thousands of runs. */
function ruleFails(benchmarks, machine, random, truth = 1) {
  let time = 0;
  const side = () => machine.worker(random) * machine.sample(random, time++);
  const play = (check) => {
    while (check.needs > 0 && check.length < 240) check.add({ ratio: (truth * side()) / side() });
    return check;
  };
  const checks = Array.from(
    { length: benchmarks },
    () => new Check({ limit: 1.02, risk: 0.005, fewest: 1, patience: 240 }),
  );
  const suspects = checks.filter((check) => play(check).suspect);
  for (const check of suspects) check.confirm(RUN_RISK / suspects.length);
  return suspects.some((check) => play(check).regressed);
}

const CASES = NOISES.flatMap((machine) => [
  [machine, 12, 250 * SCALE],
  [machine, 500, 6 * SCALE],
]);

test.each(CASES)(
  "under %s noise the stopping rule passes %i unchanged benchmarks",
  { timeout: 0 },
  (machine, benchmarks, runs) => {
    const random = seeded(1);
    const failed = Array.from({ length: runs }).filter(() => ruleFails(benchmarks, MACHINES[machine], random)).length;
    if (SCALE > 1) console.log(`${benchmarks} benchmarks, ${machine} noise: ${failed} of ${runs} runs failed`);
    expect(failed / runs).toBeLessThanOrEqual(0.001);
  },
);

test("the stopping rule passes benchmarks exactly at their limit, where screening alone fails a run in twenty", () => {
  const random = seeded(1);
  const runs = Array.from({ length: 100 }, () => ruleFails(12, MACHINES.skewed, random, 1.02));
  expect(runs.filter(Boolean)).toEqual([]);
});

/** The share of seeded runs that are as `wanted`. */
async function share(runs, costs, machine, wanted) {
  let found = 0;
  for (let seed = 1; seed <= runs; seed++) {
    if (wanted(await simulate(costs, { seed, machine }))) found += 1;
  }
  return found / runs;
}

test.each(NOISES)("under %s noise the whole engine passes 12 unchanged benchmarks", async (machine) => {
  const alarmed = ({ status, benchmarks }) =>
    status !== "passed" || benchmarks.some(({ noticed }) => noticed.length > 0);
  expect(await share(20, many(12, costing(1, 2e7)), machine, alarmed)).toBe(0);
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
