import { dirname } from "node:path";
import type { Judged } from "../../engine/judge.ts";
import type { Benchmark, Pair, PairUse } from "../../engine/runner.ts";
import { bothSides, bySide, SIDES, type Sides } from "../../sides.ts";
import { coreOfLane } from "../../system/cores.ts";
import { type Comparison, filesOf } from "../comparison.ts";
import { ownCodeCheck } from "../own-code.ts";
import type { Found, Reached, SuiteRunner, Traits } from "../runner.ts";
import { unloadedFiles } from "../unloaded.ts";
import { Tracer } from "../workers/reach/tracer.ts";
import { byPackage } from "./builder.ts";
import { goConventions } from "./conventions.ts";
import { type Discovered, discover, type GoBenchmark } from "./discovery.ts";
import { explain } from "./explain.ts";
import { Layouts, type Use } from "./layouts.ts";
import { leastLimit, methodsFor, metricSettings } from "./measures.ts";
import { collectorFor, commonPace, UNKNOWN_PACE } from "./pace.ts";
import { GoPair } from "./pair.ts";
import { followingInGo } from "./reach.ts";

const OWN_CODE =
  "Each version must be built from its own code. Look for a replace in go.mod, or a use in go.work, whose path leaves the repository and comes back.";

/** Runs Go's benchmarks in their packages' test binaries. */
export class GoRunner implements SuiteRunner<GoBenchmark> {
  readonly abilities = {
    parallel: true,
    repeatsCalls: true,
    restartsCalls: true,
    sharesProcesses: true,
    startsOnOpen: false,
    longSamples: false,
  };
  private readonly layouts = new Map<string, Layouts>();
  private readonly tracer: Tracer<GoBenchmark>;

  constructor(private readonly comparison: Comparison) {
    this.tracer = new Tracer(comparison, followingInGo(comparison));
  }

  async find(): Promise<Found> {
    const { suite, changed, progress } = this.comparison;
    const defined: Sides<GoBenchmark[]> = { baseline: [], candidate: [] };
    const unloaded: Found["unloaded"] = [];
    for (const [name, files] of byPackage(filesOf(suite, "go"))) {
      progress({ type: "step", text: `Building the benchmarks${name === "." ? "" : ` of ${name}`}` });
      const { baseline, candidate } = await this.findIn(name, files);
      defined.baseline.push(...baseline.benchmarks);
      defined.candidate.push(...candidate.benchmarks);
      // The baseline has the candidate's test files, so if those changed it cannot show that the package was broken before.
      const hasNewTests = changed.some((path) => dirname(path) === name && goConventions.isCompanion?.(path));
      unloaded.push(...unloadedFiles("go", candidate.failures, hasNewTests ? [] : baseline.failures));
    }
    return { defined, unloaded, configured: metricSettings(defined.candidate) };
  }

  /** A package's benchmarks share a pair and run in order, so that sub-benchmarks share their parent's set-up. */
  traitsOf(benchmark: GoBenchmark): Traits {
    const { n, parallel } = benchmark.pace;
    return {
      methods: methodsFor(benchmark),
      iterations: n,
      collector: collectorFor(benchmark.pace, n),
      threaded: parallel,
      sequence: benchmark.package,
    };
  }

  async start({ lane, screening = false }: PairUse): Promise<{ pair: Pair<GoBenchmark & Benchmark> }> {
    return { pair: this.newPair(lane ?? 0, screening ? "screening" : "confirming") };
  }

  reach(benchmarks: GoBenchmark[]): Promise<Reached> {
    return this.tracer.reach(benchmarks);
  }

  explain(judged: Judged<GoBenchmark>[]): Promise<void> {
    return explain(judged, () => this.newPair(0, "profiling"), this.comparison);
  }

  async stop(): Promise<void> {
    await this.tracer.stop();
    for (const layouts of this.layouts.values()) layouts.discard();
    this.layouts.clear();
  }

  private newPair(lane: number, use: Use): GoPair {
    return new GoPair(
      this.comparison,
      (name) => this.layoutsOf(name),
      coreOfLane(lane, this.comparison.settings.jobs),
      use,
    );
  }

  private layoutsOf(name: string): Layouts {
    const layouts = this.layouts.get(name) ?? new Layouts(this.comparison, name);
    this.layouts.set(name, layouts);
    return layouts;
  }

  private async findIn(name: string, files: string[]): Promise<Sides<Discovered>> {
    const { settings, checksOwnCode, baselineMissing } = this.comparison;
    const layouts = this.layoutsOf(name);
    const { builders, first, matters, canVary } = layouts;
    const [built, folders] = await Promise.all([first.built, checksOwnCode ? builders.baseline.sourceFolders() : []]);
    ownCodeCheck(this.comparison, { advice: OWN_CODE })("baseline", folders);
    const context = { ...this.comparison, willRun: (name: string) => settings.filter?.test(name) ?? true };
    const found = await bothSides((side) =>
      discover(built[side], builders[side], baselineMissing && side === "baseline" ? [] : files, context),
    );
    const paces = new Map(
      found.baseline.benchmarks.flatMap(({ name, pace }) => (pace === UNKNOWN_PACE ? [] : [[name, pace]])),
    );
    const hasOneLayout = !canVary && (await matters);
    const passedOver = SIDES.flatMap((side) => found[side].benchmarks[0]?.passedOver ?? []);
    const paced = (it: GoBenchmark): GoBenchmark => {
      const pace = commonPace(it.pace, paces.get(it.name));
      return { ...it, pace, passedOver, hasOneLayout, leastLimit: leastLimit(pace, hasOneLayout) };
    };
    return bySide((side) => ({ ...found[side], benchmarks: found[side].benchmarks.map(paced) }));
  }
}
