import type { Setback } from "./sampler.ts";

/** Why a benchmark has no verdict. */
export interface Ending {
  /** `broken`: it raises on both sides. `skipped`: on the baseline alone. */
  state: "skipped" | "broken" | "error";
  reason: string;
}

/** What a failure is to be weighed against. */
export interface Standing {
  rounds: number;
  /** How often the baseline has failed, this time included. */
  baselineFailures: number;
  looksSlower: boolean;
  /** Set if there is no baseline to speak of: the reason to skip a benchmark that the candidate can run. */
  skipping: string | undefined;
}

/**
 * The candidate's failure is an error, unless the baseline raises too. The baseline's alone is a reason to skip, but
 * only when it repeats, and not once the candidate looks slower: an accident must not let a regression through.
 */
export function endingAfter({ outcomes }: Setback, standing: Standing): Ending | undefined {
  const { baseline, candidate } = outcomes;
  const { rounds, baselineFailures, looksSlower, skipping } = standing;
  if (candidate.state !== "done") {
    const broken = !skipping && [baseline, candidate].every((it) => it.state !== "done" && it.raised);
    return { state: broken ? "broken" : "error", reason: candidate.error };
  }
  if (baseline.state === "done" || baselineFailures <= 1 + rounds / 4) return undefined;
  return (baseline.state === "lost" || looksSlower) && rounds >= 3
    ? { state: "error", reason: `On the baseline, which had run it before: ${baseline.error}` }
    : { state: "skipped", reason: skipping ?? baseline.error };
}

/** The first line of what went wrong, the candidate's if both sides failed. */
export function headlineOf({ outcomes: { baseline, candidate } }: Setback): string {
  const [failed] = [candidate, baseline].filter((outcome) => outcome.state !== "done");
  return failed?.error.split("\n", 1)[0] ?? "";
}
