import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";

const CORES = availableParallelism();

/** Chosen by chance, so that several runs on one machine do not all take the same cores. */
const FIRST = randomInt(CORES);

/**
 * The core on which both sides of a lane take their samples, as an index among those that this process may use. Cores
 * differ in speed from moment to moment, on a virtual machine by tens of percent, so the sides must share one.
 */
export function coreOfLane(lane: number, lanes: number): number {
  return (FIRST + lane * Math.max(1, Math.floor(CORES / lanes))) % CORES;
}
