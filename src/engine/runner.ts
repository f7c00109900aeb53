import type { BenchmarkResult } from "../result/result.ts";
import type { Side, Sides } from "../sides.ts";
import type { Measure } from "./measures.ts";

// All that the engine knows of what runs a benchmark. It asks a runner what it can do, and never which one it is.

/** A benchmark, as its runner describes it to the engine. */
export interface Benchmark extends Pick<BenchmarkResult, "name" | "file" | "line" | "kind"> {
  measures: Measure[];
  /** Iterations in a sample. Left out where the engine may choose. */
  iterations?: number;
  /** With `iterations`, how its samples treat the garbage collector. By default they leave it on. */
  collector?: Batch["collector"];
  /** Whether it is known to need every core and, unless `collector` says otherwise, the garbage collector running. */
  threaded?: boolean;
  /** Benchmarks with the same sequence need workers to themselves, which go through them in order. */
  sequence?: string;
}

export interface Abilities {
  /** Several pairs can run at once, each on a core of its own. */
  parallel: boolean;
  /** An iteration is a call in a worker that stays alive. So earlier calls warm it, and later ones may differ from them. */
  repeatsCalls: boolean;
  /** Each sample counts its iterations from the first again, so calls are consecutive only within one sample. */
  restartsCalls?: boolean;
  /** The benchmarks of a pair share its processes, so one can spoil another. */
  sharesProcesses: boolean;
  /** The processes start when a benchmark is opened, and not when the pair is. */
  startsOnOpen: boolean;
  /** Starting and warming take most of every round, so none is played only to rule out what would be noticed. */
  expensiveRounds?: boolean;
  /** A sample is long and noisy, and covers many calls by itself, as under load from many connections. */
  longSamples: boolean;
}

/** What a new pair is for. */
export interface PairUse {
  /** Which of the pairs that run at once this is, from 0. Null if it has the machine to itself. */
  lane: number | null;
  /** Whether `open` is to measure the peak memory of the first call. */
  peak: boolean;
  /** Whether a JIT may compile after fewer calls than it would in production. That only ever clears a benchmark. */
  hurried: boolean;
  /** Whether its rounds can only clear a benchmark or raise a suspicion, so that they need not be wholly independent. */
  screening?: boolean;
}

export interface Runner<Own = Benchmark> {
  abilities: Abilities;
  /** `startSeconds` is given for a pair that was started ahead of time. */
  start(use: PairUse): Promise<{ pair: Pair<Own>; startSeconds?: number }>;
  /** Calls the benchmarks on the candidate, in a worker that is never timed. It leaves out those it cannot tell of. */
  trace?(benchmarks: Own[]): Promise<Map<Own, Trace>>;
}

/** What a benchmark's first calls showed under a tracer. It decides where rounds go, and never a verdict. */
export interface Trace {
  /** Whether it ran a changed line. */
  reached: boolean;
  /** For how many calls that is known. */
  calls: number;
  /** If it did not: its later calls, in order, in samples no longer than a round's and with the collector running. */
  samples: Pick<Sample, "totals" | "collecting">[];
  /** Whether it may have slept in them, or waited for a lock or an answer. */
  waited?: boolean;
}

/** A runner for each kind of benchmark, all in the same two folders. */
export type Runners = Partial<Record<Benchmark["kind"], Runner>>;

/**
 * A fresh worker for each side, which lives for one round. Calls never overlap, and they report a benchmark's failure
 * as a reply: they throw only when the whole run must stop.
 */
export interface Pair<Own = Benchmark> {
  /** Makes a benchmark ready for sampling. It may give a first sample, which is not judged with the others. */
  open(benchmark: Own): Promise<Sides<Reply>>;
  sample(benchmark: Own, batch: Batch): Promise<Sides<Reply>>;
  /** Follows every `open` that lost no worker. It has no samples. */
  close(benchmark: Own): Promise<Sides<Reply>>;
  /** Ends the workers and all that they started. Safe to call at any time, and again. */
  stop(): Promise<void>;
}

export interface Batch {
  /** Iterations a sample. */
  n: number;
  /** Whose sample comes when. Both sides appear equally often, and never run at the same time. */
  turns: Side[];
  /** `held`: collect garbage before each sample and never during it. `on`: leave the collector alone. */
  collector: "held" | "on";
  /** Samples that each turn takes and throws away before its own, to warm a JIT. */
  discarded?: number;
  /** Asks for the exact value of a `bounded` count, and with `explain` for its details too. */
  exact?: "count" | "explain";
  /** Makes the project's caches look empty to each iteration. It is asked only of a runner that said `cached`. */
  emptyCache?: boolean;
}

/**
 * One side's answer. `raised` marks a failure of the project's own code, which is not the change's doing if the baseline
 * has it too. Misuse of Duel, an unexpected HTTP status and a timeout lack it.
 */
export type Reply =
  | { state: "done"; samples: Sample[]; runtime?: RuntimeReport }
  /**
   * The benchmark failed, and the worker can go on. An `objection` says that it would measure the wrong thing, which is
   * an error even on the baseline alone.
   */
  | { state: "failed"; error: string; raised?: boolean; objection?: boolean }
  /**
   * The worker hung or died, so the pair is of no more use. With `blameless`, the way in which it was started may be the
   * cause. The runner then starts all later pairs in another way, and the round is taken again.
   */
  | { state: "lost"; error: string; raised?: boolean; blameless?: boolean };

/** `n` iterations on one side. */
export interface Sample {
  /**
   * By measure, in the measure's own unit. Null or absent where it could not be read. A runner whose samples the engine
   * sizes must give `cpu` and `wall`, in nanoseconds.
   */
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
  /** Whether it found something in one of the project's caches. */
  cached?: boolean | null;
  /** The HTTP response that a first call got. */
  response?: BenchmarkResult["response"];
  /** The nanoseconds of a first call that went to collecting garbage. */
  collecting?: number;
}

/** What a batch of samples showed of the language's runtime. A runner that cannot hold the collector gives none. */
export interface RuntimeReport {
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
  /** The samples during which a JIT compiled. */
  compiling: number;
  /** Calls after which the JIT compiles a method; 0 without a JIT. */
  jitThreshold: number;
  /** Objects alive when the version had loaded. */
  liveObjects: number;
}
