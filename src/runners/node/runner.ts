import type { Judged } from "../../engine/judge.ts";
import { ALLOCATED_BYTES, CPU, CPU_WITH_GC, type Method, WALL } from "../../engine/method.ts";
import type { Benchmark, PairUse, Trace } from "../../engine/runner.ts";
import type { Side } from "../../sides.ts";
import { coreOfLane } from "../../system/cores.ts";
import type { Comparison } from "../comparison.ts";
import type { Found, Reached, SuiteRunner, Traits } from "../runner.ts";
import { explainFindings } from "../workers/explain.ts";
import { foundIn } from "../workers/found.ts";
import { LoadedFiles } from "../workers/loaded-files.ts";
import type { Unloaded } from "../workers/lone-worker.ts";
import { Tracer } from "../workers/reach/tracer.ts";
import { followingInWorkers } from "../workers/reach/tracing-worker.ts";
import { followableModules } from "./followable.ts";
import { listSides } from "./list.ts";
import { NodePair } from "./pair.ts";
import { nodeOwnCodeCheck } from "./provision/own-code.ts";
import { type Bench, NodeSide } from "./side.ts";

/**
 * The same code gives the same bytes to within about 3%. But V8 leaves out objects that never leave a function, and a
 * harmless edit can change which those are. So growth is only noticed.
 */
const ROUGH_BYTES: Method = {
  name: ALLOCATED_BYTES.name,
  defaults: { ...ALLOCATED_BYTES.defaults, limit: 1.1, tolerance: 64, fails: false },
  rare: "never",
};

const PROFILING_FLAGS = [
  // Otherwise optimised code is profiled by function, and not by line.
  "--detailed-line-info",
  // V8's profilers charge an inlined function's bytes, and some of its time, to its caller.
  "--no-turbo-inlining",
  "--no-maglev-inlining",
];

/** Runs the benchmarks of vitest, tinybench, benchmark.js and mitata. */
export class NodeRunner implements SuiteRunner<Bench> {
  readonly abilities = {
    parallel: true,
    repeatsCalls: true,
    sharesProcesses: false,
    startsOnOpen: true,
    expensiveRounds: true,
    longSamples: false,
  };
  private readonly sides: { candidate: NodeSide; baseline?: NodeSide };
  private readonly tracer: Tracer<Bench>;
  private readonly loaded: LoadedFiles;

  constructor(private readonly comparison: Comparison) {
    this.loaded = new LoadedFiles(comparison, nodeOwnCodeCheck);
    const sideOf = (side: Side): NodeSide =>
      new NodeSide({ ...comparison, version: comparison.versions[side] }, (files) => this.loaded.check(side, files));
    this.sides = {
      candidate: sideOf("candidate"),
      ...(!comparison.baselineMissing && { baseline: sideOf("baseline") }),
    };
    const launch = (): Promise<Unloaded> => this.sides.candidate.launch();
    const tracing = { ...followableModules(comparison.versions.candidate), launch };
    this.tracer = new Tracer<Bench>(comparison, followingInWorkers(comparison, tracing));
  }

  async find(): Promise<Found> {
    const lists = await listSides(Object.values(this.sides), this.comparison.settings.jobs);
    const [candidate, baseline] = lists.map(({ definitions, failures }) => ({
      suite: { benchmarks: definitions, measures: {} },
      failures,
    }));
    return foundIn("node", candidate, baseline);
  }

  traitsOf(): Traits {
    return { methods: [CPU, WALL, CPU_WITH_GC, ROUGH_BYTES] };
  }

  async start({ lane, hurried }: PairUse): Promise<{ pair: NodePair }> {
    const { jobs, warm } = this.comparison.settings;
    const core = lane === null ? null : coreOfLane(lane, jobs);
    const { unchecked } = this.loaded;
    return { pair: new NodePair(this.sides, { core, hurried: hurried || !this.sides.baseline, warm, unchecked }) };
  }

  trace(benchmarks: (Bench & Benchmark)[]): Promise<Map<Bench & Benchmark, Trace>> {
    return this.tracer.trace(benchmarks);
  }

  reach(benchmarks: Bench[]): Promise<Reached> {
    return this.tracer.reach(benchmarks);
  }

  explain(judged: Judged<Bench>[]): Promise<void> {
    const { warm } = this.comparison.settings;
    const options = { core: null, hurried: true, warm, flags: PROFILING_FLAGS };
    return explainFindings(judged, async () => new NodePair(this.sides, options), this.comparison);
  }

  stop(): Promise<void> {
    return this.tracer.stop();
  }
}
