import type { Comparison } from "../engine/comparison.ts";
import type { DefinitionOf } from "../engine/definition.ts";
import type { Pair } from "../engine/pair.ts";
import { startCommandPair } from "./pair.ts";

/** Runs the process benchmarks of one comparison. */
export interface CommandRig {
  /** A pair for one round. */
  start(): Promise<Pair<DefinitionOf<"process">>>;
}

export function createCommandRig(comparison: Comparison): CommandRig {
  return { start: () => startCommandPair(comparison) };
}
