import type { Result } from "../result/result.ts";
import { withStatus } from "../result/status.ts";

const CAUTION = "These figures come from a run of the pull request's own code, which could have altered them.";

/**
 * Keeps the figures of a result that a stranger's code wrote, and drops whatever a reader would take as Duel's own word:
 * the verdict, the acceptances, the settings, and the arguments of the command that a maintainer is told to run.
 * @param head The commit that the event says was measured.
 */
export function distrust(result: Result, head: string | null): Result {
  const benchmarks = result.benchmarks.map((benchmark) => ({
    ...benchmark,
    accepted: false,
    passed: benchmark.regressed.length === 0 && benchmark.error === null,
  }));
  const across = Object.fromEntries(
    Object.entries(result.across).map(([measure, found]) => [measure, { ...found, accepted: false }]),
  );
  const { limit, confidence, directory } = result.settings;
  return withStatus({
    ...result,
    status: result.unprepared === null ? result.status : "error",
    settings: { limit, confidence, directory },
    candidate: { ...result.candidate, commit: head },
    warnings: [CAUTION, ...result.warnings],
    benchmarks,
    across,
  });
}
