import { SIDES } from "../sides.ts";
import type { Count, Measure } from "./measures.ts";
import { callsOf, type Observation, observe, type Sampled, sampledAfter } from "./observation.ts";
import type { Sampler } from "./sampler.ts";
import { CLEAR_OF_ALLOWANCE, LONGEST_FOR_FLOOR_NS, type Sizing } from "./sizing.ts";

// Some counts are expensive to take exactly, so ordinary samples give only an upper bound. A bound near zero is as good
// as the count. Any other is counted again: in one short sample, and then in several if it seems to have grown.

const SHORT_NS = 10_000_000;

/** The samples behind a count that seems to have grown: as many as fit in `ns`. */
const GROWTH_SAMPLES = { fewest: 2, most: 6, ns: 120_000_000 };

/** Replaces one benchmark's bounds with exact counts, where they leave a doubt. */
export class Recounter {
  private readonly bounded: Count[];
  /** A recount, if it finds the sides equal. It stands for later rounds too, for as long as their bounds are equal. */
  private equal: Promise<Sampled | undefined> = Promise.resolve(undefined);
  /** Whether a recount has shown growth. Every round then counts for itself. */
  private grown = false;

  constructor(measures: Measure[]) {
    this.bounded = measures.filter((measure): measure is Count => measure.kind === "counted" && measure.bounded);
  }

  /** Gives `sampled` its `recount`, if it needs one. */
  async complete(sampler: Sampler, sizing: Sizing, sampled: Sampled): Promise<void> {
    if (!this.inDoubt(sampled)) return;
    const equal = this.grown ? undefined : await this.findEqual(sampler, sizing, sampled);
    sampled.recount = equal ?? (await this.countGrowth(sampler, sizing, sampled));
    this.grown ||= this.grew(sampled);
  }

  /** Pairs that run at once wait for each other here, so that only one of them counts. */
  private findEqual(sampler: Sampler, sizing: Sizing, sampled: Sampled): Promise<Sampled | undefined> {
    const n = Math.ceil(Math.max(callsOf(sampled), this.telling(sizing, SHORT_NS)));
    const found = this.equal.then(async (earlier) => {
      if (earlier && !this.grew(sampled)) return earlier;
      const exact = sampledAfter(0, await sampler.takeExact(n, 1, "count"), n);
      return this.grew(exact) ? undefined : exact;
    });
    this.equal = found.catch(() => undefined);
    return found;
  }

  private async countGrowth(sampler: Sampler, sizing: Sizing, sampled: Sampled): Promise<Sampled> {
    const { fewest, most, ns } = GROWTH_SAMPLES;
    const telling = this.telling(sizing, LONGEST_FOR_FLOOR_NS);
    const fitting = Math.floor((ns * sizing.n) / (sizing.length * telling));
    const count = Math.min(sampled.samples.candidate.length, most, Math.max(fewest, fitting));
    const n = Math.ceil(Math.max(telling, callsOf(sampled) / count));
    // A small cache has filled by the end of these calls.
    await sampler.take(n, 1, "on");
    return sampledAfter(0, await sampler.takeExact(n, count, "explain"), n);
  }

  /** The iterations that outweigh the allowance, or as many of them as take `longest` nanoseconds. */
  private telling({ n, length }: Sizing, longest: number): number {
    const allowance = Math.max(...this.bounded.map(({ allowance }) => allowance));
    return Math.min(CLEAR_OF_ALLOWANCE * allowance, (longest * n) / length);
  }

  private inDoubt(sampled: Sampled): boolean {
    return this.some(sampled, ({ tolerance }, { values, n }) =>
      SIDES.some((side) => Math.abs(values[side]) > (tolerance * n) / 2),
    );
  }

  /** Whether a count grew at a rate that would fail in long samples, where the allowance hardly matters. */
  private grew(sampled: Sampled): boolean {
    return this.some(sampled, ({ tolerance }, { values, n }) => values.candidate - values.baseline > tolerance * n);
  }

  private some(sampled: Sampled, holds: (measure: Count, observation: Observation) => boolean): boolean {
    return this.bounded.some((measure) => {
      const observation = observe(measure, sampled);
      return observation !== undefined && holds(measure, observation);
    });
  }
}
