import type { Judged } from "../engine/judge.ts";
import type { MeasureSettings, Method } from "../engine/method.ts";
import type { Batch, Benchmark, Reply, Runner } from "../engine/runner.ts";
import type { BenchmarkResult, ChangedFile } from "../result/result.ts";
import type { Sides } from "../sides.ts";
import type { TrialRow } from "../trials/rows.ts";
import type { Definition } from "./definition.ts";

/** What a runner found in the project's files. */
export interface Found {
  /** On each side, whatever the filter and the shard. A runner may find benchmarks for another to run. */
  defined: Sides<Definition[]>;
  /** A result for each file that did not load. */
  unloaded: BenchmarkResult[];
  /** What the project says of each measure, by name. */
  configured: Record<string, MeasureSettings>;
}

/** How a benchmark is to be measured. */
export interface Traits extends Pick<Benchmark, "iterations" | "collector" | "threaded" | "sequence"> {
  methods: Method[];
  /** Whether both sides are forked from one process. */
  twins?: boolean;
}

/** How much of the change a runner's benchmarks ran. */
export interface Reached {
  /** By name, whether a benchmark ran a changed line, if that is known. */
  reached: Map<string, boolean>;
  /** Null if nothing was traced. */
  files: ChangedFile[] | null;
}

/**
 * The candidate's half of a `Pair`, for `duel check`. It starts its processes when they are first needed, and again if it
 * is used after `stop`.
 */
export interface Solo<Own extends Definition = Definition> {
  find?(): Promise<Found>;
  open(benchmark: Own & Benchmark): Promise<Reply>;
  /** Takes one sample. */
  sample(benchmark: Own & Benchmark, batch: Omit<Batch, "turns">): Promise<Reply>;
  close(benchmark: Own & Benchmark): Promise<Reply>;
  stop(): Promise<void>;
}

/** Runs one kind of benchmark in one pair of folders. The engine sees only the `Runner` in it. */
export interface SuiteRunner<Own extends Definition = Definition> extends Runner<Own & Benchmark> {
  find?(): Promise<Found>;
  traitsOf(definition: Own, configured: Found["configured"]): Traits;
  /** Without it, `duel check` starts a pair whose baseline is an empty folder, and gives that side no turns. */
  solo?(): Solo<Own>;
  /** Sums up what `trace` found. It first traces those of the benchmarks that the engine did not ask for. */
  reach?(benchmarks: Own[]): Promise<Reached>;
  /** Fills in the causes of what regressed or was noticed. */
  explain?(judged: Judged<Own>[]): Promise<void>;
  /** The result's `trials`. */
  trials?(): TrialRow[];
  /** Ends the processes that it keeps outside its pairs. Safe to call again. */
  stop?(): Promise<void>;
}
