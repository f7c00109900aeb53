import type { Steps } from "../steps.ts";
import { newlyCompiled } from "./jit.ts";
import type { Workload } from "./workload.ts";

export interface Observer {
  start(): void;
  stop(): void;
}

/** In nanoseconds. */
export interface Sample {
  totals: { cpu: number; wall: number };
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

/** The compiler is timed only roughly, so a stretch always keeps some of its time. */
const MOST_COMPILING = 0.99;

export function now(): number {
  const time = hrtime();
  return (time[0] - origin) * 1e9 + time[1];
}

export function cpuNow(): number {
  const { user, system } = cpuUsage();
  return (user + system) * 1000;
}

/** Adds up the timed stretches of one sample. It leaves out optimising, which production does on another thread. */
export class Stopwatch implements Observer {
  /** The CPU nanoseconds that were left out. */
  compiled = 0;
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
    newlyCompiled();
    this.cpuBegan = cpuNow();
    this.wallBegan = now();
  }

  stop(): void {
    const wall = now() - this.wallBegan;
    const cpu = cpuNow() - this.cpuBegan;
    this.observer?.stop();
    // V8 times its compiler by the clock, which also runs while another process has the core.
    const share = Math.min(newlyCompiled() / Math.max(1, wall), MOST_COMPILING);
    const busy = Math.abs(cpu - wall) < AGREEING_NS ? wall : cpu;
    this.compiled += busy * share;
    this.wall += wall * (1 - share);
    this.cpu += busy * (1 - share);
  }
}
