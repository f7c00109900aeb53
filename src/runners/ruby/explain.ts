import type { Judged } from "../../engine/judge.ts";
import type { Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import type { RubyPair } from "./pair.ts";
import type { RubyPairs } from "./pairs.ts";

/** More findings than this have a common cause, which the first ones will show. */
const MOST_EXPLAINED = 40;

/**
 * Profiles each Ruby benchmark that regressed, and then those that were noticed, to fill in their causes. Whatever goes
 * wrong here only leaves them out.
 */
export async function explainFindings(
  judged: Judged<Definition>[],
  pairs: RubyPairs,
  { versions, settings, deadline, progress }: Comparison,
): Promise<void> {
  const findings = judged
    .filter(({ result }) => result.regressed.length + result.noticed.length > 0)
    .sort((a, b) => Number(a.result.passed) - Number(b.result.passed))
    .slice(0, MOST_EXPLAINED);
  if (findings.length === 0 || settings.causes === 0) return;
  progress({ type: "step", text: "Looking for causes" });
  const { findCauses, findStatements } = await import("../../causes/causes.ts");
  const profiler = new Profiler(pairs);
  for (const { benchmark, result, elapsed } of findings) {
    if (performance.now() > deadline) break;
    const profile = (request: object, firstCall: boolean): Promise<Sides<unknown>> =>
      profiler.profile(benchmark, request, firstCall);
    const inquiry = { versions, benchmark: result, profile, elapsed, seconds: settings.causes };
    result.statements = await findStatements(inquiry);
    result.causes = await findCauses(inquiry);
  }
  await profiler.stop();
}

/** One pair for all the profiles, started when the first is asked for, and again after a failure or for a first call. */
class Profiler {
  private pair: RubyPair | undefined;
  private open: Definition | undefined;

  constructor(private readonly pairs: RubyPairs) {}

  async profile(benchmark: Definition, request: object, firstCall: boolean): Promise<Sides<unknown>> {
    try {
      if (firstCall) await this.stop();
      this.pair ??= (await this.pairs.start({ core: null })).pair;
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
