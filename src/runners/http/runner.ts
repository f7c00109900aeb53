import { REQUEST_TIME } from "../../engine/method.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { SuiteRunner } from "../runner.ts";
import type { TrialRecord } from "./record.ts";
import { serverSolo } from "./solo.ts";

/** Puts servers under load. The HTTP client is loaded only when a pair is started. */
export function httpRunner(comparison: Comparison): SuiteRunner<DefinitionOf<"load">> {
  const records = new Map<string, TrialRecord>();
  const traced = new Map<string, string[]>();
  return {
    abilities: { parallel: false, repeatsCalls: false, sharesProcesses: true, startsOnOpen: true, longSamples: true },
    traitsOf: () => ({ methods: [REQUEST_TIME], iterations: 1 }),
    start: async () => ({ pair: new (await import("./pair.ts")).ServerPair(comparison, records, traced) }),
    solo: () => serverSolo(comparison),
    trials: () => [...records.values()].flatMap(({ rows }) => [...rows.baseline, ...rows.candidate]),
  };
}
