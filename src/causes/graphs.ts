import { EMPTY_CACHE } from "../engine/measures.ts";
import type { AllocationUnit, BenchmarkResult } from "../result/result.ts";
import { bySide, type Sides } from "../sides.ts";
import type { Version } from "../trees/version.ts";
import { compareFiles, type SourceChange } from "./change.ts";
import { allocationGraph, type Drawing, timeGraph } from "./flames.ts";
import type { Passes, Profile } from "./passes.ts";
import { measuredTime, type Regression } from "./regression.ts";

export interface Subject {
  versions: Sides<Version>;
  benchmark: BenchmarkResult;
  /** About the most frames that a graph may have. */
  mostFrames: number;
  /** Set if more profiles are to be taken than the causes need, so that there are both graphs, and sharp ones. */
  illustration?: { profile: Profile; seconds: number };
}

/**
 * A trace that runs out of time gives nothing, so it is allowed this many times the usual budget. That budget goes by the
 * time of a request with a warm cache, which may be a tenth of one without.
 */
const TRACE_PATIENCE = { warm: 3, cold: 12 };

/**
 * A benchmark's flame graphs. Any profiles that are taken only for them are kept apart, with a budget of their own, so
 * that asking for a report changes no cause.
 */
export class Graphs {
  #timing: Passes | undefined;
  #counting: Passes | undefined;
  readonly #time: Regression["time"];
  readonly #unit: AllocationUnit;
  /** Whether the growth shows only with an empty cache, in which state nothing is timed. */
  readonly #isCold: boolean;

  constructor(
    private readonly subject: Subject,
    private readonly regression: Regression,
    private readonly newPasses: (profile: Profile, seconds: number) => Passes,
  ) {
    const { benchmark } = subject;
    const failing = benchmark.regressed.length > 0 ? benchmark.regressed : benchmark.noticed;
    this.#isCold = failing.every((measure) => measure.endsWith(EMPTY_CACHE));
    this.#time = this.#isCold ? null : (regression.time ?? measuredTime(benchmark));
    this.#unit = unitOf(benchmark, regression);
  }

  /** This must come before any trace, which leaves code slower. */
  async sampleTime(): Promise<void> {
    const { illustration } = this.subject;
    if (!illustration) return;
    this.#timing = this.newPasses(illustration.profile, illustration.seconds);
    while (await this.#timing.sampleTime({ ...this.regression, time: this.#time, allocations: false }));
  }

  /** @param taken The profiles that were taken for the causes. */
  async countAllocations(taken: Passes): Promise<void> {
    const { illustration } = this.subject;
    const objects = this.regression.objects?.candidate;
    const inObjects = this.#unit === "objects";
    const isTaken = !this.#isCold && (inObjects ? taken.hasTrace : taken.hasCensus);
    if (!illustration || objects === 0 || isTaken) return;
    const state = this.#isCold ? { emptyCache: true, n: 1 } : {};
    const profile: Profile = (request, firstCall) => illustration.profile({ ...request, ...state }, firstCall);
    if (inObjects) {
      this.#counting = this.newPasses(profile, TRACE_PATIENCE[this.#isCold ? "cold" : "warm"] * illustration.seconds);
      await this.#counting.trace();
      if (this.#counting.hasTrace) return;
    }
    this.#counting = this.newPasses(profile, illustration.seconds);
    await this.#counting.census(objects ?? 0);
  }

  /** @param change How the files of `taken` changed. */
  draw(taken: Passes, change: SourceChange): Pick<BenchmarkResult, "flame_graphs"> {
    if (this.#isCold && !this.#counting) return {};
    const { versions, mostFrames } = this.subject;
    const roots = bySide((side) => versions[side].root);
    const [timing = taken, counting = taken] = [this.#timing, this.#counting];
    const drawing = (passes: Passes): Drawing => ({
      change: passes === taken ? change : compareFiles(roots, [...new Set([...passes.files, ...taken.files])]),
      root: roots.candidate,
      mostFrames,
    });
    const time = this.#time ? timeGraph(timing.costs, this.#time, drawing(timing)) : undefined;
    const allocations = allocationGraph(counting.costs, drawing(counting), this.#unit);
    if (allocations && this.#isCold) allocations.empty_cache = true;
    return time || allocations ? { flame_graphs: { time, allocations } } : {};
  }
}

/** Bytes are drawn if the runtime does not count objects, or if memory grew and their number did not. */
function unitOf({ regressed, noticed }: BenchmarkResult, { objects, allocations }: Regression): AllocationUnit {
  const bytesGrew = [...regressed, ...noticed].some((it) => it === "allocated_bytes" || it === "peak_memory");
  return objects === null || (bytesGrew && !allocations) ? "bytes" : "objects";
}
