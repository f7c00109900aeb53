import { availableParallelism } from "node:os";
import type { Judged } from "../../engine/judge.ts";
import { settingsIn } from "../../engine/limits.ts";
import {
  ALLOCATIONS,
  BUILT_IN,
  CPU,
  CPU_WITH_GC,
  INSTRUCTIONS,
  type Method,
  PEAK_MEMORY,
  WALL,
} from "../../engine/method.ts";
import type { Benchmark, PairUse, Trace } from "../../engine/runner.ts";
import { secondsSince } from "../../system/clock.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Found, Reached, Solo, SuiteRunner, Traits } from "../runner.ts";
import { explainFindings } from "./explain.ts";
import { foundIn } from "./found.ts";
import type { RubyPair } from "./pair.ts";
import { type LoadedPair, RubyPairs } from "./pairs.ts";
import { Tracer } from "./reach/tracer.ts";
import { RubySolo } from "./solo.ts";

type Block = DefinitionOf<"ruby">;

const FIRST_CALL_MEMORY: Method = { ...PEAK_MEMORY, source: "fresh heap" };

/** A project's metric, or a plugin's. The exact count of `:retained` takes two full garbage collections. */
const methodOf = (name: string): Method => ({ name, bounded: name === "retained_objects" });

/** Runs blocks of Ruby, in workers that stay alive for a round. */
export class RubyRunner implements SuiteRunner<Block> {
  readonly abilities = {
    parallel: true,
    repeatsCalls: true,
    sharesProcesses: true,
    startsOnOpen: false,
    longSamples: false,
  };
  private readonly pairs: RubyPairs;
  private readonly tracer: Tracer;
  /** By lane, the pairs that `find` started and that have yet to play a round. */
  private readonly waiting = new Map<number, Promise<LoadedPair & { startSeconds: number }>>();

  constructor(private readonly comparison: Comparison) {
    this.pairs = new RubyPairs(comparison);
    this.tracer = new Tracer(comparison, () => this.pairs.rubygems);
  }

  /** The pairs that find out what the benchmarks are go on to play the first rounds. */
  async find(): Promise<Found> {
    const { suite, settings, baselineMissing } = this.comparison;
    const began = performance.now();
    for (let lane = 0; suite.needsRuby && lane < settings.jobs; lane++) {
      const starting = this.pairs.start({ core: this.coreOf(lane), describe: lane === 0, hurried: true });
      this.waiting.set(
        lane,
        starting.then((started) => ({ ...started, startSeconds: secondsSince(began) })),
      );
    }
    // A lane's failure is thrown when that lane asks for its pair.
    void Promise.allSettled(this.waiting.values());
    const { loaded, baseline } = (await this.waiting.get(0)) ?? {};
    return foundIn(loaded, baselineMissing ? undefined : baseline);
  }

  traitsOf({ only, peakMemory, apart, file }: Block, configured: Found["configured"]): Traits {
    const metrics = Object.keys(configured).filter((name) => !BUILT_IN.some((method) => method.name === name));
    const all: Method[] = [CPU, WALL, INSTRUCTIONS, CPU_WITH_GC, ALLOCATIONS, ...metrics.map(methodOf)];
    const isTiming = ({ name, defaults }: Method): boolean =>
      (settingsIn(this.comparison.settings, configured[name]).kind ?? defaults?.kind) === "ratio";
    const methods = all.filter((method) => only === null || isTiming(method) === (only === "timing"));
    return {
      methods: peakMemory ? [...methods, FIRST_CALL_MEMORY] : methods,
      twins: true,
      threaded: only === "timing",
      sequence: apart && file !== null ? file : undefined,
    };
  }

  start({ lane, peak, hurried }: PairUse): Promise<{ pair: RubyPair; startSeconds?: number }> {
    if (lane === null || peak) return this.pairs.start({ core: null, peak, hurried });
    if (!hurried) return this.pairs.start({ core: this.coreOf(lane) });
    const waiting = this.waiting.get(lane);
    this.waiting.delete(lane);
    return waiting ?? this.pairs.start({ core: this.coreOf(lane), hurried });
  }

  solo(): Solo<Block> {
    return new RubySolo(this.comparison);
  }

  trace(benchmarks: (Block & Benchmark)[]): Promise<Map<Block & Benchmark, Trace>> {
    return this.tracer.trace(benchmarks);
  }

  reach(benchmarks: Block[]): Promise<Reached> {
    return this.tracer.reach(benchmarks);
  }

  explain(judged: Judged<Block>[]): Promise<void> {
    return explainFindings(judged, this.pairs, this.comparison);
  }

  async stop(): Promise<void> {
    await this.tracer.stop();
    await Promise.allSettled([...this.waiting.values()].map(async (waiting) => (await waiting).pair.stop()));
    await this.pairs.stop();
  }

  /** The core to pin a lane to. When every core has a pair, pinning ensures that both sides run on the same one. */
  private coreOf(lane: number): number | null {
    const { jobs } = this.comparison.settings;
    return jobs > 1 && jobs === availableParallelism() ? lane : null;
  }
}
