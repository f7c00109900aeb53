import { CPU, PEAK_MEMORY, WALL } from "../../engine/method.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { SuiteRunner } from "../runner.ts";
import { startCommandPair } from "./pair.ts";

/** Runs whole processes. One runs at a time, as two copies of a command may write to the same files. */
export function commandRunner(comparison: Comparison): SuiteRunner<DefinitionOf<"process">> {
  return {
    abilities: {
      parallel: false,
      repeatsCalls: false,
      sharesProcesses: false,
      startsOnOpen: false,
      longSamples: false,
    },
    traitsOf: ({ runs }) => ({ methods: [CPU, WALL, PEAK_MEMORY], iterations: runs ?? 1 }),
    start: async () => ({ pair: await startCommandPair(comparison) }),
  };
}
