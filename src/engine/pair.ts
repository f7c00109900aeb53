import type { Side, Sides } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import type { Definition } from "./definition.ts";

/** `n` iterations on one side. */
export interface Sample {
  /** By measure, in the measure's own unit. Null or absent where it could not be read. */
  totals: Record<string, number | null>;
  /** Nanoseconds that the sample took in all, its unmeasured parts included. */
  elapsed: number;
  details?: Record<string, string>;
  /** Why these timings may understate a cost. They can then show a slowdown, but cannot rule one out. */
  doubt?: string;
  /** Sentences for the benchmark's report. Each is shown once, however many samples have it. */
  notes?: string[];
  /** What a first call says that it did, such as `status 200`. */
  outcome?: string | null;
  /** The nanoseconds of a first call that went to collecting garbage. */
  collecting?: number;
}

/** What a batch of samples showed of the runtime. Only Ruby workers know. */
export interface Runtime {
  /** Collections that began during the samples, and whether malloc caused the last. */
  collections: number;
  collectedForMalloc: boolean;
  objects: number;
  /** The most bytes that one sample took from malloc and did not give back. */
  mallocBytes: number;
  /** CPU nanoseconds spent outside the benchmark's own thread, by other threads or by children. */
  otherThreads: number;
  /** How often the benchmark's thread gave up its core to wait. Null where the system does not say. */
  waits: number | null;
  /** A number that changes whenever the JIT compiles; null without a JIT. */
  compiled: number | null;
  /** Calls after which the JIT compiles a method. */
  jitThreshold: number;
  /** Objects alive when the version had loaded. */
  liveObjects: number;
}

export type Outcome =
  | { state: "done"; samples: Sample[]; runtime?: Runtime }
  /**
   * The benchmark failed, and the worker can go on. `raised` marks a failure of the project's own code, which is not
   * the change's doing if the baseline has it too. Misuse of Duel, an unexpected HTTP status and a timeout lack it.
   */
  | { state: "failed"; error: string; raised?: boolean }
  /** The worker hung or died, so the pair is of no more use. */
  | { state: "lost"; error: string; raised?: boolean };

export interface Batch {
  /** Iterations a sample. */
  n: number;
  /** Whose sample comes when. Both sides appear equally often, and never run at the same time. */
  turns: Side[];
  /** `held`: collect before each sample and never during it. `on`: leave the collector alone. */
  collector: "held" | "on";
  /** Samples that each turn takes and throws away before its own, to warm a JIT. */
  discarded?: number;
}

/**
 * A fresh worker for each side, which lives for one round. Calls never overlap, and they report a benchmark's failure
 * as an outcome: they throw only when the whole run must stop.
 */
export interface Pair<Benchmark extends Definition = Definition> {
  /** Makes a benchmark ready for sampling. Ruby workers and servers give a first sample, which is not judged. */
  open(benchmark: Benchmark): Promise<Sides<Outcome>>;
  sample(benchmark: Benchmark, batch: Batch): Promise<Sides<Outcome>>;
  /** Follows every `open` that lost no worker. It has no samples. */
  close(benchmark: Benchmark): Promise<Sides<Outcome>>;
  /** Ends the workers and all that they started. Safe to call at any time, and again. */
  stop(): Promise<void>;
}

/** Runs the project's `prepare(:worker)` blocks for one new worker. */
export type PrepareWorker = (side: Side) => Promise<{ env: Environment; stop(): Promise<void> }>;
