import type { BenchmarkResult } from "../result/result.ts";
import { bySide, type Sides } from "../sides.ts";
import type { Version } from "../trees/version.ts";
import { compareFiles, type SourceChange } from "./change.ts";
import { allocationGraph, type Drawing, timeGraph } from "./flames.ts";
import type { Passes } from "./passes.ts";
import { measuredTime, type Regression } from "./regression.ts";

export interface Subject {
  versions: Sides<Version>;
  benchmark: BenchmarkResult;
  /** About the most frames that a graph may have. */
  mostFrames: number;
  /** Whether to take more profiles than the causes need, so that there are both graphs, and sharp ones. */
  illustrates: boolean;
}

/**
 * A benchmark's flame graphs. Any profiles that are taken only for them are kept apart, with a budget of their own, so
 * that asking for a report changes no cause.
 */
export class Graphs {
  #timing: Passes | undefined;
  #counting: Passes | undefined;
  readonly #time: Regression["time"];

  constructor(
    private readonly subject: Subject,
    private readonly regression: Regression,
    private readonly newPasses: () => Passes,
  ) {
    this.#time = regression.time ?? measuredTime(subject.benchmark);
  }

  /** This must come before any trace, which leaves code slower. */
  async sampleTime(): Promise<void> {
    if (!this.subject.illustrates) return;
    this.#timing = this.newPasses();
    while (await this.#timing.sampleTime({ ...this.regression, time: this.#time, allocations: false }));
  }

  /** @param taken The profiles that were taken for the causes. */
  async countObjects(taken: Passes): Promise<void> {
    const { objects } = this.regression;
    if (!this.subject.illustrates || !objects?.candidate || taken.hasTrace) return;
    this.#counting = this.newPasses();
    await this.#counting.trace();
    if (!this.#counting.hasTrace) await this.#counting.census(objects.candidate);
  }

  /** @param change How the files of `taken` changed. */
  draw(taken: Passes, change: SourceChange): Pick<BenchmarkResult, "flame_graphs"> {
    const { versions, mostFrames } = this.subject;
    const roots = bySide((side) => versions[side].root);
    const [timing = taken, counting = taken] = [this.#timing, this.#counting];
    const drawing = (passes: Passes): Drawing => ({
      change: passes === taken ? change : compareFiles(roots, [...new Set([...passes.files, ...taken.files])]),
      root: roots.candidate,
      mostFrames,
    });
    const time = this.#time ? timeGraph(timing.costs, this.#time, drawing(timing)) : undefined;
    const allocations = allocationGraph(counting.costs, drawing(counting));
    return time || allocations ? { flame_graphs: { time, allocations } } : {};
  }
}
