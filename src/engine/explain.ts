import type { Sides } from "../sides.ts";
import { benchmarkResult } from "./benchmark-result.ts";
import type { Comparison } from "./comparison.ts";
import type { Contest } from "./contest.ts";
import type { Definition } from "./definition.ts";
import type { RubyPair } from "./ruby/pair.ts";
import type { RubyRig } from "./ruby/rig.ts";

/** More findings than this have a common cause, which the first ones will show. */
const MOST_EXPLAINED = 40;

/**
 * Profiles each Ruby benchmark that regressed, and then those that were noticed, to fill in their causes. Whatever goes
 * wrong here only leaves them out.
 */
export async function explainFindings(contests: Contest[], rig: RubyRig, comparison: Comparison): Promise<void> {
  const { versions, settings, deadline, progress } = comparison;
  const findings = contests
    .map((contest) => ({ contest, benchmark: benchmarkResult(contest) }))
    .filter(({ benchmark }) => benchmark.kind === "ruby" && benchmark.regressed.length + benchmark.noticed.length > 0)
    .sort((a, b) => Number(a.benchmark.passed) - Number(b.benchmark.passed))
    .slice(0, MOST_EXPLAINED);
  if (findings.length === 0 || settings.causes === 0) return;
  progress({ type: "step", text: "Looking for causes" });
  const { findCauses } = await import("../causes/causes.ts");
  const profiler = new Profiler(rig);
  for (const { contest, benchmark } of findings) {
    if (performance.now() > deadline) break;
    const profile = (request: object, firstCall: boolean): Promise<Sides<unknown>> =>
      profiler.profile(contest.benchmark, request, firstCall);
    const elapsed = contest.sizing?.elapsed ?? 0;
    contest.causes = await findCauses({ versions, benchmark, profile, elapsed, seconds: settings.causes });
  }
  await profiler.stop();
}

/** One pair for all the profiles, started when the first is asked for, and again after a failure or for a first call. */
class Profiler {
  private pair: RubyPair | undefined;
  private open: Definition | undefined;

  constructor(private readonly rig: RubyRig) {}

  async profile(benchmark: Definition, request: object, firstCall: boolean): Promise<Sides<unknown>> {
    try {
      if (firstCall) await this.stop();
      this.pair ??= (await this.rig.start({ core: null })).pair;
      if (this.open !== benchmark) {
        if (this.open) await this.pair.close();
        await this.pair.open(benchmark, !firstCall);
        this.open = benchmark;
      }
      return await this.pair.profile(request);
    } catch (error) {
      this.open = undefined;
      await this.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    if (this.open) await this.pair?.close();
    await this.pair?.stop();
    this.pair = this.open = undefined;
  }
}
