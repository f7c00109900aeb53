import type { BenchmarkResult, Result } from "../result/result.ts";
import { Noise } from "../stats/shortcut.ts";
import { benchmarkResult, withPeakMemory } from "./benchmark-result.ts";
import { BenchmarkRun } from "./benchmark-run.ts";
import type { Plan } from "./plan.ts";
import type { Benchmark } from "./runner.ts";
import { playStages } from "./stages.ts";

export interface Judged<Own = Benchmark> {
  benchmark: Own;
  result: BenchmarkResult;
  /** The nanoseconds that a sample takes on the slower side, hooks included. */
  elapsed: number;
}

export interface Verdicts<Own> extends Pick<Result, "across" | "shard"> {
  judged: Judged<Own>[];
  /** False if time ran out. */
  finished: boolean;
}

/** Measures both versions and gives every benchmark its verdict. */
export async function judgePlan<Own extends Benchmark>(plan: Plan<Own>): Promise<Verdicts<Own>> {
  const noises = new Map<string, Noise>();
  const runs = plan.benchmarks.map((benchmark) => ({ benchmark, ...runsOf(benchmark, plan, noises) }));
  const played = await playStages(plan, [...runs.map(({ main }) => main), ...runs.flatMap(({ peak }) => peak ?? [])]);
  const judged = runs.map(({ benchmark, main, peak }) => ({
    benchmark,
    result: peak ? withPeakMemory(benchmarkResult(main), benchmarkResult(peak)) : benchmarkResult(main),
    elapsed: main.taker.sizing?.elapsed ?? 0,
  }));
  return { ...played, judged };
}

/** A measure that needs a fresh heap cannot share rounds with the others, so it goes through the stages beside them. */
function runsOf(
  benchmark: Benchmark,
  plan: Plan,
  noises: Map<string, Noise>,
): { main: BenchmarkRun; peak?: BenchmarkRun } {
  const runner = plan.runners[benchmark.kind];
  if (!runner) throw new Error(`There is no runner for ${benchmark.kind} benchmarks.`);
  const noiseOf = (measure: string): Noise => {
    const key = `${benchmark.kind} ${measure}`;
    const noise = noises.get(key) ?? new Noise();
    noises.set(key, noise);
    return noise;
  };
  const fresh = benchmark.measures.filter(({ source }) => source === "fresh heap");
  const others = benchmark.measures.filter((measure) => !fresh.includes(measure));
  const shared = { ...plan, noiseOf };
  const main = new BenchmarkRun(benchmark, others, runner, shared);
  return { main, peak: fresh.length > 0 ? new BenchmarkRun(benchmark, fresh, runner, shared, main) : undefined };
}
