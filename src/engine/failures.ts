import type { Sides } from "../sides.ts";
import type { Reply } from "./runner.ts";

/** A benchmark failed on one side at least. */
export class BenchmarkFailure extends Error {
  constructor(readonly replies: Sides<Reply>) {
    super("A benchmark failed.");
  }

  get lostWorker(): boolean {
    return Object.values(this.replies).some(({ state }) => state === "lost");
  }

  get isBlameless(): boolean {
    return Object.values(this.replies).some((reply) => reply.state === "lost" && reply.blameless);
  }

  /** The first line of what went wrong, the candidate's if both sides failed. */
  get headline(): string {
    const [failed] = [this.replies.candidate, this.replies.baseline].filter((reply) => reply.state !== "done");
    return failed?.error.split("\n", 1)[0] ?? "";
  }
}

/** Why a benchmark has no verdict. */
export interface Ending {
  /** `broken`: it raises on both sides. `skipped`: on the baseline alone. */
  state: "skipped" | "broken" | "error";
  reason: string;
  /** Of the failure that ended it, if one did. */
  headline?: string;
}

/** What a failure is to be weighed against. */
export interface Standing {
  rounds: number;
  /** How often the baseline has failed, this time included. */
  baselineFailures: number;
  looksSlower: boolean;
  /** As in `Plan`. */
  baselineMissing: string | undefined;
}

/**
 * The candidate's failure is an error, unless the baseline raises too. The baseline's alone is a reason to skip, but
 * only when it repeats, and not once the candidate looks slower: an accident must not let a regression through.
 */
export function endingAfter({ replies, headline }: BenchmarkFailure, standing: Standing): Ending | undefined {
  const { baseline, candidate } = replies;
  const { rounds, baselineFailures, looksSlower, baselineMissing } = standing;
  if (candidate.state !== "done") {
    const broken = !baselineMissing && [baseline, candidate].every((it) => it.state !== "done" && it.raised);
    return { state: broken ? "broken" : "error", reason: candidate.error, headline };
  }
  if (baseline.state === "failed" && baseline.objection) {
    return { state: "error", reason: `On the baseline: ${baseline.error}`, headline };
  }
  if (baseline.state === "done" || baselineFailures <= 1 + rounds / 4) return undefined;
  return (baseline.state === "lost" || looksSlower) && rounds >= 3
    ? { state: "error", reason: `On the baseline, which had run it before: ${baseline.error}`, headline }
    : { state: "skipped", reason: baselineMissing ?? baseline.error, headline };
}
