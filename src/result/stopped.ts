import { CannotCompare, messageOf, NothingToCompare } from "../failure.ts";
import { bySide } from "../sides.ts";
import type { Result } from "./result.ts";

/** The part of a result that preparation knows. */
export type Facts = Pick<Result, "settings" | "plugins" | "baseline" | "candidate" | "dependencies" | "warnings">;

/** The result of a run that ended with `error` before it judged anything. */
export function stoppedResult(error: unknown): Result {
  const isExpected = error instanceof CannotCompare || error instanceof NothingToCompare;
  const isSystems = error instanceof Error && "syscall" in error;
  const fault = `Duel itself failed. Please report this:\n${error instanceof Error ? error.stack : error}`;
  return {
    schema: 1,
    status: error instanceof NothingToCompare ? "nothing_to_compare" : "error",
    message: isExpected || isSystems ? messageOf(error) : fault,
    unprepared: (error instanceof CannotCompare && error.side) || null,
    seconds: 0,
    ...noFacts(),
    shard: null,
    across: {},
    benchmarks: [],
    trials: [],
  };
}

export function noFacts(): Facts {
  return { settings: {}, plugins: [], ...bySide(() => ({ commit: null, ruby: null })), dependencies: [], warnings: [] };
}
