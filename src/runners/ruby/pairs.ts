import { bySide, SIDES, type Side } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import {
  hasDied,
  type LoadedPair,
  loadedPair,
  PairLoader,
  type PairPurpose,
  type Attempt as Tried,
} from "../workers/pair-loader.ts";
import { Parents } from "../workers/parents.ts";
import { randomSeed } from "../workers/protocol.ts";
import type { Answer } from "../workers/worker.ts";
import { sharesPadding } from "./jit.ts";
import { rubyProgram } from "./launch.ts";
import { loadRequest } from "./loading.ts";
import { type LoadRequest, type RubyLoaded, rubyLoadAnswer } from "./protocol.ts";
import { ownCodeCheck } from "./provision/own-code.ts";
import { bundleOf, rubyOf } from "./provision/runtime.ts";
import { type PlainLoad, Sharing } from "./sharing/sharing.ts";

interface Purpose extends PairPurpose {
  observe?: boolean;
}

interface Attempt extends Tried<RubyLoaded>, Pick<PlainLoad, "launches"> {
  /** Whether it was forked from a parent that had loaded dependencies. */
  shared: boolean;
}

type Settled = Attempt & LoadedPair<RubyLoaded>;

/** Makes pairs of Ruby workers for one comparison. */
export class RubyPairs {
  /** Whether a worker was found to need RubyGems from its start. */
  rubygems = false;
  private readonly loader: PairLoader;
  private readonly parents = new Parents(rubyProgram);
  /** Known once the first pair has loaded. Later pairs wait for that, and fail if it did. */
  private sharing: Promise<Sharing> | undefined;

  constructor(private readonly comparison: Comparison) {
    this.loader = new PairLoader(comparison, ownCodeCheck, (_side, answer) => {
      this.rubygems ||= loadedRubygems(answer);
    });
  }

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

  private share({ loaded, baseline, ...first }: Settled): Sharing {
    const steps = { baseline: baseline?.steps ?? [], candidate: loaded.steps ?? [] };
    return new Sharing({ ...first, steps }, this.comparison.versions, this.comparison.settings.timeout);
  }

  private async startPlain(use: Purpose): Promise<Settled> {
    return this.settle(use, await this.attempt(use));
  }

  /** Tries once more if a worker died as it loaded, or may have failed for want of RubyGems. */
  private async settle(use: Purpose, first: Attempt): Promise<Settled> {
    const retry = SIDES.some((side) => {
      const load = first.loads[side];
      if (load.state === "lost") return hasDied(load);
      // Without RubyGems from the start, a default gem is loaded even where a newer release is installed.
      const mayDiffer = loadedRubygems(load) || !bundleOf(this.comparison.versions[side]);
      const lean = !first.launches[side].rubygems;
      const failed = lean && mayDiffer && (load.state === "failed" || load.body.failures.length > 0);
      this.rubygems ||= failed;
      return failed;
    });
    if (retry) await first.pair.stop();
    const attempt = retry ? await this.attempt(use) : first;
    return { ...attempt, ...(await loadedPair(attempt)) };
  }

  private async attempt(use: Purpose, sharing?: Sharing): Promise<Attempt> {
    const { versions, suite, settings } = this.comparison;
    const { peak = false, describe = false, hurried = false, observe } = use;
    const { launched, ...attempt } = await this.loader.load(use, rubyLoadAnswer, async (envs) => {
      const launches = bySide((side) => ({
        ruby: rubyOf(versions[side]),
        env: envs[side],
        rubygems: this.rubygems,
        steadyMalloc: !peak,
        hurried,
      }));
      const shared = await sharing?.launch(launches);
      const seed = randomSeed();
      const padding = sharesPadding(launches.candidate.ruby, envs.candidate, hurried) ? randomSeed() : undefined;
      const request = (side: Side): LoadRequest => {
        const env = (shared?.envs ?? envs)[side];
        return loadRequest({ version: versions[side], suite, settings }, { env, seed, describe, observe, padding });
      };
      return { ...(shared ?? this.parents.launch(launches)), request, launches, shared: shared !== undefined };
    });
    return { ...attempt, launches: launched.launches, shared: launched.shared };
  }
}

function loadedRubygems(answer: Answer<unknown>): boolean {
  return answer.state !== "lost" && answer.whole.rubygems === true;
}
