import type { Comparison } from "../engine/comparison.ts";
import type { DefinitionOf } from "../engine/definition.ts";
import type { Pair } from "../engine/pair.ts";
import type { TrialRow } from "../trials/rows.ts";
import type { TrialRecord } from "./record.ts";

/** Runs the load benchmarks of one comparison. */
export interface LoadRig {
  /** A pair for one round. Its servers start when a benchmark is opened. */
  start(): Promise<Pair<DefinitionOf<"load">>>;
  /** A row for each side of each batch that was sampled without a failure. */
  trials(): TrialRow[];
}

/** Costs nothing until a pair is started, which loads the HTTP client. */
export function createLoadRig(comparison: Comparison): LoadRig {
  const records = new Map<string, TrialRecord>();
  const traced = new Map<string, string[]>();
  return {
    start: async () => new (await import("./pair.ts")).ServerPair(comparison, records, traced),
    trials: () => [...records.values()].flatMap(({ rows }) => [...rows.baseline, ...rows.candidate]),
  };
}
