import { expect, test } from "vitest";
import { warm } from "../../src/load/warm.ts";

/** Warms servers whose milliseconds a request, on the slower side, depend on how many trials they have had. */
async function warming(cost, concurrency, deadline = Number.POSITIVE_INFINITY) {
  const sizes = [];
  const trials = async (requests) => {
    const duration = requests * cost(sizes.push(requests));
    return { baseline: { duration: duration / 2 }, candidate: { duration } };
  };
  return { requests: await warm(trials, concurrency, deadline), sizes };
}

test("goes on while a server gets faster, and sizes trials for the slower side", async () => {
  const { requests, sizes } = await warming((trial) => Math.max(0.125, 64 / 2 ** trial), 16);
  expect(sizes).toHaveLength(12);
  expect(requests).toBe(160);
});

test("a slow server still gets enough requests for a JIT", async () => {
  expect((await warming(() => 500, 1)).sizes).toEqual(Array(20).fill(1));
});

test("with no time to warm, one trial still checks the server", async () => {
  expect((await warming(() => 1, 4, 0)).sizes).toEqual([4]);
});
