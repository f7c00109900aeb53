import { bothSides, bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import { candidateLoaded, loadRequest, randomSeed } from "./loading.ts";
import { RubyPair } from "./pair.ts";
import { Parents } from "./parents.ts";
import type { Loaded } from "./protocol.ts";
import { ownCodeCheck } from "./provision/own-code.ts";
import { bundleOf, rubyOf } from "./provision/runtime.ts";
import type { Answer } from "./worker-process.ts";

export interface PairPurpose {
  core: number | null;
  peak?: boolean;
  describe?: boolean;
  hurried?: boolean;
}

export interface LoadedPair {
  pair: RubyPair;
  loaded: Loaded;
  baseline?: Loaded;
}

/** Makes pairs of Ruby workers for one comparison. */
export class RubyPairs {
  /** Whether a worker was found to need RubyGems from its start. */
  rubygems = false;
  private checkLoaded?: ReturnType<typeof ownCodeCheck>;
  private readonly checked = new Set<Definition>();
  private readonly parents = new Parents();

  constructor(private readonly comparison: Comparison) {}

  /** A pair whose candidate has loaded. If its baseline has not, every benchmark fails there with the reason. */
  async start(use: PairPurpose): Promise<LoadedPair> {
    const lean = !this.rubygems;
    const first = await this.attempt(use);
    const retry = SIDES.some((side) => {
      const load = first.loads[side];
      if (load.state === "lost") return !load.hung;
      // Without RubyGems from the start, a default gem is loaded even where a newer release is installed.
      const mayDiffer = load.rubygems || !bundleOf(this.comparison.versions[side]);
      const failed = lean && mayDiffer && (load.state === "failed" || load.body.failures.length > 0);
      this.rubygems ||= failed;
      return failed;
    });
    if (retry) await first.pair.stop();
    const { pair, loads } = retry ? await this.attempt(use) : first;
    if (loads.candidate.state !== "done") await pair.stop();
    const baseline = loads.baseline.state === "done" ? loads.baseline.body : undefined;
    return { pair, loaded: candidateLoaded(loads.candidate), baseline };
  }

  /** Ends the processes that pairs are forked from. Each pair is stopped by whoever started it. */
  stop(): Promise<void> {
    return this.parents.stop();
  }

  private async attempt(use: PairPurpose): Promise<{ pair: RubyPair; loads: Sides<Answer<Loaded>> }> {
    const { versions, suite, settings, prepareWorker } = this.comparison;
    const { core, peak = false, describe = false } = use;
    const prepared = await bothSides(prepareWorker);
    const envs = bySide((side) => ({ ...versions[side].env, ...prepared[side].env }));
    const { workers, kill } = this.parents.launch(
      bySide((side) => ({
        ruby: rubyOf(versions[side]),
        env: envs[side],
        rubygems: this.rubygems,
        steadyMalloc: !peak,
        hurried: use.hurried,
      })),
    );
    const pair = new RubyPair(workers, {
      timeout: settings.timeout,
      core,
      peak,
      unchecked: (benchmark) => !this.checked.has(benchmark) && Boolean(this.checked.add(benchmark)),
      inspect: (side, answer) => this.inspect(side, answer),
      release: async () => {
        await kill();
        await bothSides((side) => prepared[side].stop());
      },
    });
    const seed = randomSeed();
    try {
      const loads = await pair.load((side) =>
        loadRequest({ version: versions[side], suite, settings }, { env: envs[side], seed, describe }),
      );
      return { pair, loads };
    } catch (error) {
      await pair.stop();
      throw error;
    }
  }

  private inspect(side: Side, answer: Answer<unknown>): void {
    if (answer.state === "lost") return;
    this.rubygems ||= answer.rubygems;
    if (answer.loaded.length === 0 || !this.comparison.checksOwnCode) return;
    this.checkLoaded ??= ownCodeCheck(this.comparison);
    this.checkLoaded(side, answer.loaded);
  }
}
