import { availableParallelism } from "node:os";
import { createCommandRig } from "../commands/rig.ts";
import { createLoadRig } from "../load/rig.ts";
import type { TrialRow } from "../trials/rows.ts";
import type { Comparison } from "./comparison.ts";
import type { Definition } from "./definition.ts";
import type { Pair } from "./pair.ts";
import type { Arena } from "./rounds.ts";
import type { Loaded } from "./ruby/protocol.ts";
import { RubyRig } from "./ruby/rig.ts";

/** A pair that was started to find out what the benchmarks are. */
export interface FirstPair {
  pair: Pair;
  loaded: Loaded;
  baseline?: Loaded;
  startSeconds: number;
}

/** The sources of pairs for every kind of benchmark. @param firstPairs By lane. Each is used once. */
export function arenasOf(
  comparison: Comparison,
  rig = new RubyRig(comparison),
  firstPairs: (Promise<FirstPair> | undefined)[] = [],
): { arenas: Arena[]; trials(): TrialRow[] } {
  const { jobs } = comparison.settings;
  const commands = createCommandRig(comparison);
  const load = createLoadRig(comparison);
  const arenas: Arena[] = [
    {
      lanes: jobs,
      holds: (contest) => contest.benchmark.kind === "ruby" && !contest.sizing?.threaded,
      start: (lane) => firstPairs.splice(lane, 1, undefined)[0] ?? rig.start({ core: coreOf(lane, jobs) }),
    },
    // Threads, processes and servers may use every core, and two copies of a command may write to the same files.
    { lanes: 1, holds: ofKind("ruby"), start: () => rig.start({ core: null }) },
    { lanes: 1, holds: ofKind("process"), start: async () => ({ pair: await commands.start() }) },
    { lanes: 1, holds: ofKind("load"), start: async () => ({ pair: await load.start() }) },
  ];
  return { arenas, trials: load.trials };
}

function ofKind(kind: Definition["kind"]): Arena["holds"] {
  return (contest) => contest.benchmark.kind === kind;
}

/** With a core for every pair and none to spare, each keeps to its own, so that both twins meet the same one. */
export function coreOf(lane: number, lanes: number): number | null {
  return lanes > 1 && lanes === availableParallelism() ? lane : null;
}
