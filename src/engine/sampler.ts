import { bySide, type Sides } from "../sides.ts";
import { BenchmarkFailure } from "./failures.ts";
import type { Random } from "./plan.ts";
import type { Batch, Benchmark, Pair, Reply, RuntimeReport, Sample } from "./runner.ts";
import { randomTurns } from "./turns.ts";

/** What both sides gave for one request. */
export interface Taken {
  samples: Sides<Sample[]>;
  /** Of the sides that have one. */
  runtimes: Partial<Sides<RuntimeReport>>;
  /** As in `Sampled`. */
  waited: Sides<boolean>;
}

/** One benchmark in one pair. Every request goes to both sides alike, and a failure on either throws a BenchmarkFailure. */
export class Sampler {
  constructor(
    private readonly pair: Pair,
    private readonly benchmark: Benchmark,
    readonly random: Random,
  ) {}

  /** Opens the benchmark, gives `work` the first call, and closes it. */
  async whileOpen<T>(work: (first: Taken) => Promise<T>): Promise<T> {
    const { pair, benchmark } = this;
    let result: T;
    try {
      result = await work(taken(alike(await pair.open(benchmark))));
    } catch (error) {
      if (!(error instanceof BenchmarkFailure) || error.lostWorker) throw error;
      throw afterClosing(error, await pair.close(benchmark));
    }
    taken(await pair.close(benchmark));
    return result;
  }

  async take(n: number, count: number, collector: Batch["collector"], discarded = 0): Promise<Taken> {
    const turns = randomTurns(count, this.random);
    return taken(await this.pair.sample(this.benchmark, { n, turns, collector, discarded }));
  }

  async takeWithEmptyCache(count: number): Promise<Taken> {
    const turns = randomTurns(count, this.random);
    return taken(await this.pair.sample(this.benchmark, { n: 1, turns, collector: "on", emptyCache: true }));
  }

  async takeExact(n: number, count: number, exact: Batch["exact"]): Promise<Taken> {
    const turns = randomTurns(count, this.random);
    return taken(await this.pair.sample(this.benchmark, { n, turns, collector: "on", exact }));
  }
}

/** The first failure is the one to report, unless closing shows the other side at fault or costs a worker. */
function afterClosing({ replies }: BenchmarkFailure, closed: Sides<Reply>): BenchmarkFailure {
  return new BenchmarkFailure(
    bySide((side) => {
      const [before, after] = [replies[side], closed[side]];
      if (before.state === "done") return after;
      return after.state === "lost" ? { ...after, error: before.error } : before;
    }),
  );
}

/** A baseline that does something else is one that cannot run the benchmark. */
function alike(replies: Sides<Reply>): Sides<Reply> {
  const { baseline, candidate } = bySide((side) => {
    const opened = replies[side];
    return opened.state === "done" ? opened.samples[0]?.outcome : undefined;
  });
  if (!baseline || !candidate || baseline === candidate) return replies;
  const error = `It gives ${baseline}, and the candidate ${candidate}, so the two are not compared.`;
  return { ...replies, baseline: { state: "failed", error } };
}

function taken(replies: Sides<Reply>): Taken {
  const { baseline, candidate } = replies;
  if (baseline.state !== "done" || candidate.state !== "done") throw new BenchmarkFailure(replies);
  return {
    samples: { baseline: baseline.samples, candidate: candidate.samples },
    runtimes: { baseline: baseline.runtime, candidate: candidate.runtime },
    waited: { baseline: baseline.runtime?.waits !== 0, candidate: candidate.runtime?.waits !== 0 },
  };
}
