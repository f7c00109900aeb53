import type { Judged } from "../../engine/judge.ts";
import type { Benchmark, PairUse, Trace } from "../../engine/runner.ts";
import { secondsSince } from "../../system/clock.ts";
import { coreOfLane } from "../../system/cores.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import type { Found, Reached, Solo, SuiteRunner, Traits } from "../runner.ts";
import { explainFindings } from "./explain.ts";
import { foundIn } from "./found.ts";
import type { WorkerPair } from "./pair.ts";
import type { LoadedPair } from "./pair-loader.ts";
import { Tracer } from "./reach/tracer.ts";
import { followingInWorkers } from "./reach/tracing-worker.ts";
import { WorkerSolo } from "./solo.ts";
import type { Workers } from "./workers.ts";

/** Runs benchmarks as calls, in workers that stay alive for a round. */
export abstract class WorkerRunner<Own extends Definition> implements SuiteRunner<Own> {
  readonly abilities = {
    parallel: true,
    repeatsCalls: true,
    sharesProcesses: true,
    startsOnOpen: false,
    longSamples: false,
  };
  private readonly tracer: Tracer<Own>;
  /** By lane, the pairs that `find` started and that have yet to play a round. */
  private readonly waiting = new Map<number, Promise<LoadedPair & { startSeconds: number }>>();

  constructor(
    protected readonly comparison: Comparison,
    protected readonly workers: Workers,
  ) {
    this.tracer = new Tracer<Own>(comparison, workers.tracing && followingInWorkers(comparison, workers.tracing));
  }

  abstract traitsOf(definition: Own, configured: Found["configured"]): Traits;

  /** The pairs that find out what the benchmarks are go on to play the first rounds. */
  async find(): Promise<Found> {
    const { settings, baselineMissing } = this.comparison;
    const began = performance.now();
    for (let lane = 0; this.workers.isNeeded && lane < settings.jobs; lane++) {
      const starting = this.workers.startPair({ core: this.coreOf(lane), describe: lane === 0, hurried: true });
      this.waiting.set(
        lane,
        starting.then((started) => ({ ...started, startSeconds: secondsSince(began) })),
      );
    }
    // A lane's failure is thrown when that lane asks for its pair.
    void Promise.allSettled(this.waiting.values());
    const { loaded, baseline } = (await this.waiting.get(0)) ?? {};
    return foundIn(this.workers.kind, loaded, baselineMissing ? undefined : baseline);
  }

  start({ lane, peak, hurried }: PairUse): Promise<{ pair: WorkerPair; startSeconds?: number }> {
    if (lane === null || peak) return this.workers.startPair({ core: null, peak, hurried });
    if (!hurried) return this.workers.startPair({ core: this.coreOf(lane) });
    const waiting = this.waiting.get(lane);
    this.waiting.delete(lane);
    return waiting ?? this.workers.startPair({ core: this.coreOf(lane), hurried });
  }

  solo(): Solo<Own> {
    return new WorkerSolo(this.workers, this.comparison.settings.timeout);
  }

  trace(benchmarks: (Own & Benchmark)[]): Promise<Map<Own & Benchmark, Trace>> {
    return this.tracer.trace(benchmarks);
  }

  reach(benchmarks: Own[]): Promise<Reached> {
    return this.tracer.reach(benchmarks);
  }

  explain(judged: Judged<Own>[]): Promise<void> {
    const startPair = async (): Promise<WorkerPair> => (await this.workers.startPair({ core: null })).pair;
    return explainFindings(judged, startPair, this.comparison);
  }

  async stop(): Promise<void> {
    await this.tracer.stop();
    await Promise.allSettled([...this.waiting.values()].map(async (waiting) => (await waiting).pair.stop()));
    await this.workers.stop?.();
  }

  private coreOf(lane: number): number {
    return coreOfLane(lane, this.comparison.settings.jobs);
  }
}
