import { expect, test } from "vitest";
import { isStalled } from "../../../src/runners/http/stall.ts";

// Each connection is the milliseconds of its first request, and then those of the next two.
const STALLED = [1, 41, 44];
const LATE_START = [30, 41, 44];
const SLOW = [45, 45, 46];

test.each([
  ["every later request waits", [STALLED, STALLED, STALLED, STALLED], true],
  ["one first request was late too", [STALLED, LATE_START, STALLED, STALLED, STALLED], true],
  ["the handler is that slow", [SLOW, SLOW], false],
  ["a slow handler is sometimes quick", [STALLED, SLOW, STALLED, STALLED, SLOW], false],
  ["only one later request waits", Array(2).fill([1, 41, 2]), false],
  ["a request is long anyway", [[500, 540, 540]], false],
])("when %s, on %j, a stall is %s", async (_, connections, stalled) => {
  const left = [...connections];
  const alone = async () => {
    const [firstLatency, ...latencies] = left.shift();
    return { firstLatency, latencies };
  };
  expect([await isStalled([{ latencies: [44] }], alone), left]).toEqual([stalled, []]);
});

test("a quick server is sent no more requests", async () => {
  expect(await isStalled([{ latencies: [1, 2, 60] }], () => expect.unreachable())).toBe(false);
});
