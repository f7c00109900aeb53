import type { Progress } from "../progress.ts";
import type { Clock } from "../system/clock.ts";
import type { Benchmark, Runners } from "./runner.ts";

/** Gives a number from 0 to below 1, as `Math.random` does. */
export type Random = () => number;

export interface Rules {
  confidence: number;
  /** The fewest rounds behind a verdict. */
  processes: number;
  /** Pairs at once, where a runner allows several. */
  jobs: number;
  /** Seconds that one worker may spend warming a JIT. */
  warm: number;
  shard?: { index: number; count: number };
}

/** All that the engine needs to judge some benchmarks. */
export interface Plan<Own extends Benchmark = Benchmark> {
  benchmarks: Own[];
  /** These run the candidate in the user's own folder. */
  runners: Runners;
  /** Runners for a copy of the candidate without the folder's stray files. Undefined if none can be made. */
  cleanCopy(): Promise<Runners | undefined>;
  /** Present if native code changed: runners for new builds, each with a random layout. Undefined if none can be made. */
  freshLayout?(): Promise<Runners | undefined>;
  /** Set if there is no baseline: the reason to skip each benchmark that the candidate can run. */
  baselineMissing?: string;
  rules: Rules;
  /** The time on `clock` at which the time limit is reached. */
  deadline: number;
  clock: Clock;
  random: Random;
  progress: Progress;
}
