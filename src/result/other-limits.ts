import { quarterOf } from "./across.ts";
import type { BenchmarkResult, Result } from "./result.ts";

/**
 * Estimates whether a run would have failed with another `limit`, from the sizes of the slowdowns that it confirmed. It
 * knows of none below its `notice`. Errors and counts fail at any limit.
 */
export function wouldFailAt(limit: number, { benchmarks, across, settings }: Result): boolean {
  const used = settings.limit ?? limit;
  const fails = ({ error, regressed, noticed, timed }: BenchmarkResult): boolean =>
    error !== null ||
    [...regressed, ...noticed].some((measure) => {
      const timing = timed[measure];
      if (!timing) return regressed.includes(measure);
      // A timing with a limit of its own keeps it, except that a wide one, such as that of `wall`, can be widened.
      const own = timing.limit > used ? Math.max(timing.limit, limit) : timing.limit;
      const bar = timing.limit === used ? limit : own;
      return (regressed.includes(measure) || bar < timing.limit) && timing.median > bar;
    });
  const failsAcross = Object.values(across).some(
    ({ verdict, noticed, median }) => (verdict === "slower" || noticed) && median > quarterOf(limit),
  );
  return failsAcross || benchmarks.some(fails);
}
