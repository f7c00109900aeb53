import { findCauses } from "../causes/causes.ts";
import { benchmarkResult } from "./benchmark-result.ts";
import type { Comparison } from "./comparison.ts";
import type { Contest } from "./contest.ts";
import type { RubyPair } from "./ruby/pair.ts";
import type { RubyRig } from "./ruby/rig.ts";
import { Sampler } from "./sampler.ts";

/** More regressions than this have a common cause, which the first ones will show. */
const MOST_EXPLAINED = 40;

/** Profiles each Ruby benchmark that regressed, to fill in its causes. Whatever goes wrong here only leaves them out. */
export async function explainRegressions(contests: Contest[], rig: RubyRig, comparison: Comparison): Promise<void> {
  const { versions, deadline, progress } = comparison;
  const regressions = contests
    .map((contest) => ({ contest, benchmark: benchmarkResult(contest) }))
    .filter(({ benchmark }) => benchmark.kind === "ruby" && benchmark.regressed.length > 0)
    .slice(0, MOST_EXPLAINED);
  if (regressions.length > 0) progress({ type: "step", text: "Looking for causes" });
  let pair: RubyPair | undefined;
  for (const { contest, benchmark } of regressions) {
    if (performance.now() > deadline) break;
    try {
      pair ??= (await rig.start({ core: null })).pair;
      const profile = pair.profile.bind(pair);
      contest.causes = await Sampler.with(pair, contest.benchmark, () => findCauses({ versions, benchmark, profile }));
    } catch {
      await pair?.stop();
      pair = undefined;
    }
  }
  await pair?.stop();
}
