import { CPU, PEAK_MEMORY, WALL } from "../../engine/method.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { SuiteRunner } from "../runner.ts";
import type { Launcher } from "./launcher.ts";
import { startCommandPair } from "./pair.ts";

/** Runs whole processes. One runs at a time, as two copies of a command may write to the same files. */
export function commandRunner(comparison: Comparison): SuiteRunner<DefinitionOf<"process">> {
  // A command inherits nothing from its launcher, so rounds that share one are still independent.
  const idle: Launcher[] = [];
  return {
    abilities: {
      parallel: false,
      repeatsCalls: false,
      sharesProcesses: false,
      startsOnOpen: false,
      longSamples: false,
    },
    traitsOf: ({ runs }) => ({ methods: [CPU, WALL, PEAK_MEMORY], iterations: runs ?? 1 }),
    start: async () => ({ pair: await startCommandPair(comparison, idle) }),
    async stop() {
      await Promise.all(idle.splice(0).map((launcher) => launcher.stop()));
    },
  };
}
