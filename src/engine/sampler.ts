import { bySide, type Sides } from "../sides.ts";
import type { Definition } from "./definition.ts";
import type { Batch, Outcome, Pair, Runtime, Sample } from "./pair.ts";
import { randomTurns } from "./turns.ts";

/** What both sides gave for one request. */
export interface Taken {
  samples: Sides<Sample[]>;
  /** Of the sides that have one. */
  runtimes: Partial<Sides<Runtime>>;
  /** As in `Sampled`. */
  waited: boolean;
}

/** A benchmark failed on one side at least. */
export class Setback extends Error {
  constructor(readonly outcomes: Sides<Outcome>) {
    super("A benchmark failed.");
  }

  get lostWorker(): boolean {
    return Object.values(this.outcomes).some(({ state }) => state === "lost");
  }
}

/** One benchmark, open in one pair. Every request goes to both sides alike, and a failure on either throws a Setback. */
export class Sampler {
  private constructor(
    private readonly pair: Pair,
    readonly benchmark: Definition,
  ) {}

  /** Opens the benchmark, gives `work` the first call, and closes it. */
  static async with<T>(
    pair: Pair,
    benchmark: Definition,
    work: (sampler: Sampler, first: Taken) => Promise<T>,
  ): Promise<T> {
    let result: T;
    try {
      result = await work(new Sampler(pair, benchmark), taken(alike(await pair.open(benchmark))));
    } catch (error) {
      if (error instanceof Setback && !error.lostWorker) await closeAfter(error, pair, benchmark);
      throw error;
    }
    taken(await pair.close(benchmark));
    return result;
  }

  async take(n: number, count: number, collector: Batch["collector"], discarded = 0): Promise<Taken> {
    return taken(await this.pair.sample(this.benchmark, { n, turns: randomTurns(count), collector, discarded }));
  }
}

/** The first failure is the one to report, unless closing shows the candidate at fault or costs a worker. */
async function closeAfter({ outcomes }: Setback, pair: Pair, benchmark: Definition): Promise<void> {
  const closed = await pair.close(benchmark);
  throw new Setback(
    bySide((side) => {
      const [before, after] = [outcomes[side], closed[side]];
      if (before.state === "done") return after;
      return after.state === "lost" ? { state: "lost", error: before.error } : before;
    }),
  );
}

/** A baseline that does something else is one that cannot run the benchmark. */
function alike(outcomes: Sides<Outcome>): Sides<Outcome> {
  const { baseline, candidate } = bySide((side) => {
    const opened = outcomes[side];
    return opened.state === "done" ? opened.samples[0]?.outcome : undefined;
  });
  if (!baseline || !candidate || baseline === candidate) return outcomes;
  const error = `It gives ${baseline}, and the candidate ${candidate}, so the two are not compared.`;
  return { ...outcomes, baseline: { state: "failed", error } };
}

function taken(outcomes: Sides<Outcome>): Taken {
  const { baseline, candidate } = outcomes;
  if (baseline.state !== "done" || candidate.state !== "done") throw new Setback(outcomes);
  return {
    samples: { baseline: baseline.samples, candidate: candidate.samples },
    runtimes: { baseline: baseline.runtime, candidate: candidate.runtime },
    waited: candidate.runtime !== undefined && candidate.runtime.waits !== 0,
  };
}
