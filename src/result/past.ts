import type { Result } from "./result.ts";

// What `duel replay` and `duel bisect` find.

export interface Commit {
  id: string;
  parents: string[];
  subject: string;
}

/** A commit, and its comparison with its first parent. */
export interface Replayed {
  commit: Commit;
  result: Result;
}

/** Adjacent commits, oldest first, over which a benchmark got slower. */
export interface Stretch {
  commits: Commit[];
  /** The measure after them, divided by the measure before them. */
  ratio: number;
}

/** A stretch that was confirmed on its own. It has several commits only if those before its last cannot be measured. */
export interface Step extends Stretch {
  result: Result;
}

export interface Bisection {
  /** The commits that were searched, oldest first. */
  commits: Commit[];
  /** The comparison of the good commit with the bad one. */
  whole: Result;
  /** What the search followed. Null if nothing got slower. */
  target: { benchmark: string; measure: string } | null;
  /** The largest first. */
  steps: Step[];
  /** Where there was growth that no one commit was shown to cause, oldest first. */
  stretches: Stretch[];
  /** Whether the steps account for nearly all of the growth. */
  explained: boolean;
  /** The commits that were tried and could not be measured. */
  skipped: { commit: Commit; reason: string }[];
  comparisons: number;
}
