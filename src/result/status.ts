import type { Result } from "./result.ts";

/** The status that a run's judged benchmarks add up to. */
export function statusOf({ benchmarks, across }: Pick<Result, "benchmarks" | "across">): Result["status"] {
  const slowerAcross = Object.values(across).some(({ verdict, accepted }) => verdict === "slower" && !accepted);
  if (slowerAcross || benchmarks.some(({ passed }) => !passed)) return "failed";
  return benchmarks.every(({ skipped }) => skipped !== null) ? "nothing_to_compare" : "passed";
}
