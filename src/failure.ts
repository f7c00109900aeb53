import { getSystemErrorMap } from "node:util";
import type { Side } from "./sides.ts";

/** The run cannot go on. The message names the cause and what to do, and is shown without a stack. */
export class CannotCompare extends Error {
  /** @param side The version that could not be prepared, where the fault lies with one alone. */
  constructor(
    message: string,
    readonly side?: Side,
  ) {
    super(message);
  }
}

/** The run has no work to do, and passes. The message says why. */
export class NothingToCompare extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a system call failed, without its code or path: "permission denied". */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
