import { bothSides, bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import { sharesPadding } from "./jit.ts";
import { candidateLoaded, loadRequest, randomSeed } from "./loading.ts";
import { RubyPair } from "./pair.ts";
import { Parents } from "./parents.ts";
import type { Loaded } from "./protocol.ts";
import { ownCodeCheck } from "./provision/own-code.ts";
import { bundleOf, rubyOf } from "./provision/runtime.ts";
import { type PlainLoad, Sharing } from "./sharing/sharing.ts";
import type { Answer } from "./worker-process.ts";

export interface PairPurpose {
  core: number | null;
  peak?: boolean;
  describe?: boolean;
  hurried?: boolean;
  observe?: boolean;
}

export interface LoadedPair {
  pair: RubyPair;
  loaded: Loaded;
  baseline?: Loaded;
}

interface Attempt extends Omit<PlainLoad, "steps"> {
  loads: Sides<Answer<Loaded>>;
  /** Whether it was forked from a parent that had loaded dependencies. */
  shared: boolean;
}

/** Makes pairs of Ruby workers for one comparison. */
export class RubyPairs {
  /** Whether a worker was found to need RubyGems from its start. */
  rubygems = false;
  private checkLoaded?: ReturnType<typeof ownCodeCheck>;
  private readonly checked = new Set<Definition>();
  private readonly parents = new Parents();
  /** Known once the first pair has loaded. Later pairs wait for that, and fail if it did. */
  private sharing: Promise<Sharing> | undefined;

  constructor(private readonly comparison: Comparison) {}

  /** A pair whose candidate has loaded. If its baseline has not, every benchmark fails there with the reason. */
  async start(use: PairPurpose): Promise<LoadedPair> {
    // A twin's first use of its parent's memory would count towards its peak.
    if (use.peak) return this.startPlain(use);
    if (!this.sharing) {
      const first = this.startPlain({ ...use, observe: true });
      this.sharing = first.then((started) => this.share(started));
      await (await this.sharing).states;
      return first;
    }
    const sharing = await this.sharing;
    const attempt = await this.attempt(use, sharing);
    if (!attempt.shared) return this.settle(use, attempt);
    const hasLoaded = SIDES.every((side) => attempt.loads[side].state === "done");
    if (await sharing.accepts(attempt.pair, hasLoaded)) return loadedPair(attempt);
    await attempt.pair.stop();
    return this.startPlain(use);
  }

  /** Ends the processes that pairs are forked from. Each pair is stopped by whoever started it. */
  async stop(): Promise<void> {
    await Promise.allSettled([this.parents.stop(), this.sharing?.then((sharing) => sharing.stop())]);
  }

  private share({ loaded, baseline, ...first }: Attempt & LoadedPair): Sharing {
    const steps = { baseline: baseline?.steps ?? [], candidate: loaded.steps ?? [] };
    return new Sharing({ ...first, steps }, this.comparison.versions, this.comparison.settings.timeout);
  }

  private async startPlain(use: PairPurpose): Promise<Attempt & LoadedPair> {
    return this.settle(use, await this.attempt(use));
  }

  /** Tries once more if a worker died as it loaded, or may have failed for want of RubyGems. */
  private async settle(use: PairPurpose, first: Attempt): Promise<Attempt & LoadedPair> {
    const retry = SIDES.some((side) => {
      const load = first.loads[side];
      if (load.state === "lost") return !load.hung;
      // Without RubyGems from the start, a default gem is loaded even where a newer release is installed.
      const mayDiffer = load.rubygems || !bundleOf(this.comparison.versions[side]);
      const lean = !first.launches[side].rubygems;
      const failed = lean && mayDiffer && (load.state === "failed" || load.body.failures.length > 0);
      this.rubygems ||= failed;
      return failed;
    });
    if (retry) await first.pair.stop();
    const attempt = retry ? await this.attempt(use) : first;
    if (attempt.loads.candidate.state !== "done") await attempt.pair.stop();
    return loadedPair(attempt);
  }

  private async attempt(use: PairPurpose, sharing?: Sharing): Promise<Attempt> {
    const { versions, suite, settings, prepareWorker } = this.comparison;
    const { core, peak = false, describe = false, observe } = use;
    const prepared = await bothSides(prepareWorker);
    const launches = bySide((side) => ({
      ruby: rubyOf(versions[side]),
      env: { ...versions[side].env, ...prepared[side].env },
      rubygems: this.rubygems,
      steadyMalloc: !peak,
      hurried: use.hurried ?? false,
    }));
    const shared = await sharing?.launch(launches);
    const { workers, kill } = shared ?? this.parents.launch(launches);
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
    const { ruby, env, hurried } = launches.candidate;
    const padding = sharesPadding(ruby, env, hurried) ? randomSeed() : undefined;
    try {
      const loads = await pair.load((side) => {
        const env = shared?.envs[side] ?? launches[side].env;
        return loadRequest({ version: versions[side], suite, settings }, { env, seed, describe, observe, padding });
      });
      const perWorker = SIDES.flatMap((side) => Object.keys(prepared[side].env));
      return { pair, loads, launches, perWorker, shared: shared !== undefined };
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

function loadedPair(attempt: Attempt): Attempt & LoadedPair {
  const { baseline, candidate } = attempt.loads;
  return {
    ...attempt,
    loaded: candidateLoaded(candidate),
    baseline: baseline.state === "done" ? baseline.body : undefined,
  };
}
