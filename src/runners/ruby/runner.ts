import { settingsIn } from "../../engine/limits.ts";
import {
  ALLOCATIONS,
  BUILT_IN,
  CPU,
  CPU_WITH_GC,
  INSTRUCTIONS,
  type Method,
  PEAK_MEMORY,
  WALL,
} from "../../engine/method.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Found, Traits } from "../runner.ts";
import { WorkerRunner } from "../workers/runner.ts";
import type { Workers } from "../workers/workers.ts";
import { launchLoneRuby } from "./lone-worker.ts";
import { RubyPairs } from "./pairs.ts";
import { runtimeOf } from "./provision/runtime.ts";
import { rubyFiles } from "./reach.ts";

type Block = DefinitionOf<"ruby">;

const FIRST_CALL_MEMORY: Method = { ...PEAK_MEMORY, source: "fresh heap" };

/** A project's metric, or a plugin's. The exact count of `:retained` takes two full garbage collections. */
const methodOf = (name: string): Method => ({ name, bounded: name === "retained_objects" });

/** Runs blocks of Ruby, in workers that stay alive for a round. */
export class RubyRunner extends WorkerRunner<Block> {
  constructor(comparison: Comparison) {
    super(comparison, rubyWorkers(comparison));
  }

  traitsOf({ name, only, peakMemory, apart, alone, file }: Block, configured: Found["configured"]): Traits {
    const metrics = Object.keys(configured).filter((name) => !BUILT_IN.some((method) => method.name === name));
    const all: Method[] = [CPU, WALL, INSTRUCTIONS, CPU_WITH_GC, ALLOCATIONS, ...metrics.map(methodOf)];
    const isTiming = ({ name, defaults }: Method): boolean =>
      (settingsIn(this.comparison.settings, configured[name]).kind ?? defaults?.kind) === "ratio";
    const methods = all.filter((method) => only === null || isTiming(method) === (only === "timing"));
    return {
      methods: peakMemory ? [...methods, FIRST_CALL_MEMORY] : methods,
      twins: true,
      threaded: only === "timing",
      sequence: alone ? `${file}: ${name}` : apart && file !== null ? file : undefined,
    };
  }
}

function rubyWorkers(comparison: Comparison): Workers {
  const pairs = new RubyPairs(comparison);
  const candidate = { ...comparison, version: comparison.versions.candidate };
  // Setting a hook makes a JIT discard its code, and the time it takes to compile again would look like a rare cost.
  const tracing = { ...rubyFiles, launch: () => launchLoneRuby(candidate, { rubygems: pairs.rubygems, jit: false }) };
  return {
    kind: "ruby",
    isNeeded: comparison.suite.needsRuby,
    startPair: (purpose) => pairs.start(purpose),
    launchLone: () => launchLoneRuby(candidate),
    tracing: runtimeOf(candidate.version)?.ruby.engine === "ruby" ? tracing : undefined,
    stop: () => pairs.stop(),
  };
}
