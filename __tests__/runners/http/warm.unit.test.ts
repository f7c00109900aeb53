import { expect, test } from "vitest";
import { Warming } from "../../../src/runners/http/warm.ts";

/** Warms servers whose milliseconds a request, on the slower side, depend on how many trials they have had. */
async function warming(cost, concurrency, servers = new Warming(Number.POSITIVE_INFINITY)) {
  const sizes = [];
  const trials = async (requests) => {
    const duration = requests * cost(sizes.push(requests));
    return { baseline: { duration: duration / 2, elapsed: duration / 2 }, candidate: { duration, elapsed: duration } };
  };
  return { ...(await servers.run(trials, concurrency)), sizes };
}

test("goes on while a server gets faster, and sizes trials for the slower side", async () => {
  const { requests, sizes } = await warming((trial) => Math.max(0.25, 128 / 2 ** trial), 16);
  expect(sizes).toHaveLength(12);
  expect(requests).toBe(80);
});

test("a slow server still gets enough requests for a JIT", async () => {
  expect((await warming(() => 500, 1)).sizes).toEqual(Array(20).fill(1));
});

test("a trial has several requests for each connection, however slow they are", async () => {
  expect([(await warming(() => 20, 16)).requests, (await warming(() => 20, 1)).requests]).toEqual([64, 1]);
});

test("quick requests are sent by the thousand, once for each server", async () => {
  const servers = new Warming(Number.POSITIVE_INFINITY);
  const sent = async () => (await warming(() => 0.1, 1, servers)).sizes.reduce((total, size) => total + size + 1, 0);
  expect(await sent()).toBeGreaterThanOrEqual(6000);
  expect(await sent()).toBeLessThan(500);
});

test("with no time to warm, one trial still checks the server", async () => {
  expect((await warming(() => 1, 4, new Warming(0))).sizes).toEqual([4]);
});
