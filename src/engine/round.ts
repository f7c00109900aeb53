import type { BenchmarkResult } from "../result/result.ts";
import type { Clock } from "../system/clock.ts";
import { memoryGrew, takeCollected } from "./collector.ts";
import { takeWithEmptyCache } from "./empty-cache.ts";
import type { Evidence, Round } from "./evidence.ts";
import { firstCallOf } from "./first-call.ts";
import { consecutiveCalls, longCalls, owedCalls, takeLong, takeLongAtOnce, warmSuspect } from "./long-round.ts";
import { joined, partOf, type Sampled, sampledAfter } from "./observation.ts";
import { Recounter } from "./recount.ts";
import { maySkipLongRound, repeatsWanted, wantsCollector, wantsLongRound } from "./round-parts.ts";
import type { Abilities, Benchmark } from "./runner.ts";
import { furtherSamples, usualSamples } from "./sample-count.ts";
import type { Sampler, Taken } from "./sampler.ts";
import { type Sizing, size, withPaceOf } from "./sizing.ts";
import { type WarmBudget, WarmUp } from "./warm-up.ts";

/** The circumstances in which a round is taken. */
export interface Occasion {
  /** Whether this pair has the machine to itself. */
  alone: boolean;
  /** This benchmark's share, in nanoseconds, of what it cost to start the pair. */
  startShare: number;
  /** The rounds that the benchmark has had in this stage. */
  stageRounds: number;
  warm: WarmBudget;
  /** As in `PairUse`. */
  hurried: boolean;
  /** Its first call, if these workers have made that already. */
  first?: Taken;
  clock: Clock;
}

/** A round begins with a sample that only warms the caches, unless samples are longer than this. */
const LONGEST_WARMING_NS = 50_000_000;

/** Takes one benchmark's samples, round after round, and remembers how that is best done. */
export class RoundTaker {
  /** Its long round waits for a trace, which may make it needless. */
  awaitsTrace = false;
  /** What the candidate's first call was answered, if it is a request. */
  response: BenchmarkResult["response"] = null;
  tracedCalls = 0;
  private sized: Sizing | undefined;
  /** The round of many consecutive calls that a benchmark gets once, unless the change leaves it untouched. */
  private longRound: "owed" | "running" | "done";
  /** Whether the candidate keeps or takes so much more memory that a held collector could hide a cost. */
  private memoryGrew = false;
  /** A JIT is `restless` if it kept compiling when hurried, which it might not in production. */
  private jit: "none" | "seen" | "restless" = "none";
  private readonly recounter: Recounter;

  /** @param firstCallOnly Whether a round is no more than the first call. */
  constructor(
    private readonly benchmark: Benchmark,
    private readonly evidence: Evidence,
    private readonly abilities: Abilities,
    private readonly firstCallOnly: boolean,
  ) {
    this.longRound = firstCallOnly ? "done" : "owed";
    this.recounter = new Recounter(evidence.measures);
  }

  /** Undefined until a first round has chosen it. */
  get sizing(): Sizing | undefined {
    return this.sized;
  }

  /** Whether its next round may have a hurried JIT. Without a JIT, all rounds can be started alike. */
  get mayHurry(): boolean {
    if (this.firstCallOnly || this.jit === "restless") return false;
    return this.jit === "none" || this.evidence.isScreening;
  }

  get owesLongRound(): boolean {
    if (this.longRound === "done" || this.awaitsTrace) return false;
    // Calls can be slower under a tracer, which then makes too few to have met the rarest cost even once.
    const isCovered = !this.sized || 2 * this.tracedCalls >= owedCalls(this.sized);
    return !(isCovered && maySkipLongRound(this.evidence));
  }

  /** Undefined if the benchmark turns out to need the machine to itself, or a JIT that is not hurried, and lacks it. */
  take(sampler: Sampler, occasion: Occasion): Promise<Round | undefined> {
    const { evidence, abilities } = this;
    const { clock } = occasion;
    const began = clock.now();
    return sampler.whileOpen(async (first) => {
      if (this.firstCallOnly) return { usual: sampledAfter(0, first, 1) };
      this.response ??= first.samples.candidate[0]?.response ?? null;
      const warmUp = new WarmUp(sampler, first, occasion.warm, clock);
      const warmed = await warmUp.passThreshold();
      if (warmUp.hasJit && this.jit === "none") this.jit = "seen";
      // Compiling is part of what a round costs to start.
      const opening = abilities.startsOnOpen || warmUp.hasJit ? (clock.now() - began) * 1e6 : 0;
      const startShare = opening + (abilities.startsOnOpen ? 0 : occasion.startShare);
      const sizing = await this.sizeOnce(sampler, warmed);
      if (sizing.threaded && !occasion.alone) return undefined;
      if (abilities.repeatsCalls) await warmSuspect(sampler, evidence, sizing);
      const usual = await this.takeUsual(sampler, sizing, { ...occasion, startShare }, warmUp);
      if (warmUp.restless && occasion.hurried) {
        this.jit = "restless";
        this.sized = undefined;
        return undefined;
      }
      const long = abilities.longSamples ? usual : await this.takeLong(sampler, this.sized ?? sizing, usual);
      const repeats = await this.takeRepeats(sampler, sizing);
      const collected = wantsCollector(evidence, this.memoryGrew) ? await takeCollected(sampler, sizing) : undefined;
      for (const sampled of new Set([usual, long ?? usual, ...repeats])) {
        await this.recounter.complete(sampler, this.sized ?? sizing, sampled);
      }
      const emptyCache = await takeWithEmptyCache(sampler, evidence, usual);
      const firstCall = abilities.repeatsCalls ? firstCallOf(occasion.first ?? first) : undefined;
      return { usual, long, repeats, collected, emptyCache, firstCall, cold: warmUp.cutShort };
    });
  }

  record(round: Round): void {
    if (round.long) this.longRound = "done";
  }

  /** A long round that was under way and gave nothing is owed again. */
  allRoundsEnded(): void {
    if (this.longRound === "running") this.longRound = "owed";
  }

  private async sizeOnce(sampler: Sampler, first: Taken): Promise<Sizing> {
    const own = this.sized ?? (await size(sampler, this.benchmark, this.evidence.measures, first));
    // Another pair may have sized it meanwhile.
    this.sized ??= own;
    return this.sized;
  }

  private async takeUsual(sampler: Sampler, sizing: Sizing, occasion: Occasion, warmUp: WarmUp): Promise<Sampled> {
    const { evidence, abilities } = this;
    const { n, collector, elapsed } = sizing;
    const circumstances = { ...occasion, elapsed, abilities, hasJit: this.jit !== "none" };
    const warming = Number(abilities.repeatsCalls && elapsed < LONGEST_WARMING_NS);
    const count = usualSamples(evidence, circumstances);
    const taken = await warmUp.quietly(() => sampler.take(n, warming + count, collector));
    this.memoryGrew ||= collector === "held" && memoryGrew(taken, n);
    let usual = sampledAfter(warming, taken, n);
    if (evidence.isScreening && !abilities.longSamples) {
      // The few samples that sized the benchmark may all have been cold or disturbed. If far more fit, these only warmed it.
      this.sized = withPaceOf(this.sized ?? sizing, evidence.measures, usual);
      circumstances.elapsed = this.sized.elapsed;
      if (usualSamples(evidence, circumstances) > 2 * count)
        return this.takeUsual(sampler, this.sized, occasion, warmUp);
    }
    for (;;) {
      const further = furtherSamples(evidence, usual, circumstances);
      if (further === 0) return usual;
      usual = joined(usual, await sampler.take(n, further, collector));
    }
  }

  /** Each is two samples, so that it sees what happens on every other call. */
  private async takeRepeats(sampler: Sampler, { n, collector }: Sizing): Promise<Sampled[]> {
    const length = repeatsWanted(this.evidence);
    if (length === 0) return [];
    const all = sampledAfter(0, await sampler.take(n, 2 * length, collector), n);
    return Array.from({ length }, (_, at) => partOf(all, 2 * at, 2 * at + 2));
  }

  /** The samples on whose total a rare cost is looked for. They are the usual ones, if those have enough calls. */
  private async takeLong(sampler: Sampler, sizing: Sizing, usual: Sampled): Promise<Sampled | undefined> {
    const calls = longCalls(sizing, this.evidence, sampler.random);
    if (consecutiveCalls(usual, this.abilities) >= calls) return usual;
    if (this.longRound === "owed" && this.owesLongRound) this.longRound = "running";
    else if (!wantsLongRound(this.evidence)) return undefined;
    return (this.abilities.restartsCalls ? takeLongAtOnce : takeLong)(sampler, sizing, calls, usual);
  }
}
