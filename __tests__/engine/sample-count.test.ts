import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

/** Eight requests of 10 ms, in an application that takes 2 s to start. */
const requests = (cost, machine) => simulate(many(8, cost), { machine, start: 2, reached: [], traced: 20 });

const samplesIn = ({ log }) => log.flatMap(({ turns }) => turns).length / 2;

test("where pairs are expensive, noisy samples are met with more samples and not with more pairs", async () => {
  const [steady, shaky] = [await requests(costing(1, 1e7), "steady"), await requests(costing(1, 1e7), "shaky")];
  expect(samplesIn(shaky.pairs[1])).toBeGreaterThan(1.5 * samplesIn(steady.pairs[1]));
  expect(shaky.pairs.length).toBeLessThanOrEqual(5);
  expect(shaky.benchmarks.map(({ timed }) => timed.cpu.verdict)).toEqual(Array(8).fill("same"));
});

test("a round that only confirms a count takes few samples", async () => {
  const growing = (call) => ({ ...costing(1, 1e7)(call), allocations: call.n * (call.side === "candidate" ? 20 : 10) });
  const { pairs, status } = await simulate({ b0: growing }, { machine: "shaky", start: 2 });
  expect(status).toBe("failed");
  expect(samplesIn(pairs.at(-1))).toBeLessThan(samplesIn(pairs[1]) / 2);
});
