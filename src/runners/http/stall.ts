import type { Side } from "../../sides.ts";
import { median } from "../../stats/spread.ts";
import type { Trial } from "./window.ts";

// A server that writes an answer in two parts holds back the second until the first is acknowledged (Nagle's algorithm),
// and the client delays its acknowledgement by 40 ms or more. It does not do so on a new connection, so the first request
// there is quick. A handler that really is slow is as slow then as later.

/** Linux delays by 40 ms. The rest allows for noise. */
const LEAST_STALL_MS = 25;
/** Beside a request that takes this long anyway, a stall hides little and is hard to tell from noise. */
const LONGEST_REQUEST_MS = 400;

/** A stall is confirmed if HITS new connections show it before MISSES fail to. */
const HITS = 4;
const MISSES = 2;

export const HIDDEN_BY_STALL = "The stall is so much of each request that a slower server might not have shown.";

/**
 * Whether every request but the first on a connection waits for a delayed acknowledgement.
 * @param usual Trials under the benchmark's own load.
 * @param alone Sends a first request and then so many more, on one new connection.
 */
export async function isStalled(usual: Trial[], alone: (requests: number) => Promise<Trial>): Promise<boolean> {
  if (median(usual.flatMap(({ latencies }) => latencies)) < LEAST_STALL_MS) return false;
  let [hits, misses] = [0, 0];
  while (hits < HITS && misses < MISSES) {
    const { firstLatency, latencies } = await alone(2);
    if (firstLatency > LONGEST_REQUEST_MS) return false;
    if (Math.min(...latencies) - firstLatency > LEAST_STALL_MS) hits++;
    else misses++;
  }
  return hits === HITS;
}

/** The note for a benchmark whose requests stall on these sides, if there are any. */
export function describeStall(sides: Side[]): string[] {
  if (sides.length === 0) return [];
  return [
    `On the ${sides.join(" and the ")}, each request after the first on a connection stalls for about 40 ms. ` +
      "That happens when a server writes its answer in parts, and Nagle's algorithm waits for a delayed ACK. " +
      "Set TCP_NODELAY on the server's sockets, or write each answer at once.",
  ];
}
