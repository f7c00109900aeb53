import { within } from "./processes.ts";

/** Time, which a simulation can replace. */
export interface Clock {
  /** Milliseconds since some fixed moment. */
  now(): number;
  /** What `work` gives, or undefined if that takes longer than `seconds`. */
  within<T>(seconds: number, work: Promise<T>): Promise<T | undefined>;
}

export const realClock: Clock = { now: () => performance.now(), within };

export function secondsSince(time: number, clock = realClock): number {
  return (clock.now() - time) / 1000;
}
