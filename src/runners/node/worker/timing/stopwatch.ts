import type { Steps } from "../steps.ts";
import type { Workload } from "./workload.ts";

export interface Observer {
  start(): void;
  stop(): void;
}

/** In nanoseconds. */
export interface Totals {
  cpu: number;
  wall: number;
}

export interface Sample {
  totals: Totals;
  elapsed: number;
}

// A benchmark may replace these with fakes.
const { cpuUsage, hrtime } = process;
const origin = hrtime()[0];

/**
 * The system gives CPU time in whole microseconds, and reading it takes about one. A stretch whose two clocks agree to
 * within this had the core throughout, so the finer clock is used for both.
 */
const AGREEING_NS = 4000;

export function now(): number {
  const time = hrtime();
  return (time[0] - origin) * 1e9 + time[1];
}

export function cpuNow(): number {
  const { user, system } = cpuUsage();
  return (user + system) * 1000;
}

/** Adds up the timed stretches of one sample. */
export class Stopwatch implements Observer {
  private cpu = 0;
  private wall = 0;
  private cpuBegan = 0;
  private wallBegan = 0;

  constructor(private readonly observer?: Observer) {}

  *time(workload: Workload, n: number): Steps<Sample> {
    const began = now();
    yield* workload.run(n, this);
    return { totals: { cpu: this.cpu, wall: this.wall }, elapsed: now() - began };
  }

  start(): void {
    this.observer?.start();
    this.cpuBegan = cpuNow();
    this.wallBegan = now();
  }

  stop(): void {
    const wall = now() - this.wallBegan;
    const cpu = cpuNow() - this.cpuBegan;
    this.observer?.stop();
    this.wall += wall;
    this.cpu += Math.abs(cpu - wall) < AGREEING_NS ? wall : cpu;
  }
}
