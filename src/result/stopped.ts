import { CannotCompare, NothingToCompare, reasonOf } from "../failure.ts";
import { bySide } from "../sides.ts";
import type { Result } from "./result.ts";

/** The fields of a result that are found out while the sides are prepared. */
export type Facts = Pick<
  Result,
  "settings" | "plugins" | "baseline" | "candidate" | "dependencies" | "warnings" | "removed" | "edited_settings"
>;

/** The result of a run that ended with `error` before it judged anything. */
export function stoppedResult(error: unknown): Result {
  return {
    schema: 1,
    status: error instanceof NothingToCompare ? "nothing_to_compare" : "error",
    message: explain(error),
    unprepared: (error instanceof CannotCompare && error.side) || null,
    seconds: 0,
    ...noFacts(),
    shard: null,
    across: {},
    benchmarks: [],
    reach: null,
    changed_files: null,
    trials: [],
  };
}

function explain(error: unknown): string {
  if (error instanceof CannotCompare || error instanceof NothingToCompare) return error.message;
  if (!(error instanceof Error && "syscall" in error)) {
    return `Duel itself failed. Please report this:\n${error instanceof Error ? error.stack : error}`;
  }
  if (/\bE[MN]FILE\b/.test(error.message)) {
    return "Duel ran out of open files. Raise the limit, as with `ulimit -n 1024`, or lower --jobs.";
  }
  if (/^(EACCES|EPERM|EROFS)/.test(error.message) && "path" in error) {
    const advice = String(error.path).includes("/tmp/duel/")
      ? "Duel keeps its state in tmp/duel: make all of that writable for this user, or remove it."
      : "Check its owner and permissions, and its folder's.";
    return `Cannot use ${error.path}: ${reasonOf(error)}. ${advice}`;
  }
  // Node's error for a failed write does not name the file.
  return /^(ENOSPC|EDQUOT)/.test(error.message)
    ? `A disk is full (${error.message}). Duel needs room in the project, beside it and in the temporary folder.`
    : error.message;
}

export function noFacts(): Facts {
  return {
    settings: {},
    plugins: [],
    ...bySide(() => ({ commit: null, ruby: null })),
    dependencies: [],
    warnings: [],
    removed: [],
    edited_settings: [],
  };
}
