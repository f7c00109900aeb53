import { CPU, CPU_WITH_GC, WALL } from "../../engine/method.ts";
import { bySide, otherSide, type Side } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Listing } from "../language.ts";
import type { Traits } from "../runner.ts";
import type { Unloaded } from "../workers/lone-worker.ts";
import { PairLoader } from "../workers/pair-loader.ts";
import { Parents } from "../workers/parents.ts";
import { WorkerRunner } from "../workers/runner.ts";
import type { Workers } from "../workers/workers.ts";
import { pythonConventions } from "./conventions.ts";
import { launchLonePython, launchOf, loadRequest, placesOf, pythonProgram } from "./launch.ts";
import { pythonOwnCodeCheck } from "./own-code.ts";

/** Runs the tests that use the `benchmark` fixture, under pytest, in workers that stay alive for a round. */
export class PythonRunner extends WorkerRunner<DefinitionOf<"python">> {
  constructor(comparison: Comparison) {
    super(comparison, pythonWorkers(comparison));
  }

  /** Python keeps no count of the objects that it has allocated. */
  traitsOf(): Traits {
    return { methods: [CPU, WALL, CPU_WITH_GC], twins: true };
  }
}

function pythonWorkers(comparison: Comparison): Workers {
  const { versions } = comparison;
  const loader = new PairLoader(comparison, pythonOwnCodeCheck);
  const parents = new Parents(pythonProgram);
  const listing = (side: Side): Listing => ({ ...comparison, version: versions[side] });
  // `duel check` has no baseline to keep the candidate in step with.
  const other = comparison.baselineMissing ? versions.candidate : versions.baseline;
  const launchLone = (): Promise<Unloaded> => launchLonePython(listing("candidate"), other);
  return {
    kind: "python",
    isNeeded: true,
    startPair: (purpose) =>
      loader.start(purpose, (envs) => {
        const places = bySide((side) => placesOf(versions[side], envs[side], versions[otherSide(side)]));
        return {
          ...parents.launch(bySide((side) => launchOf(versions[side], envs[side], Object.values(places)))),
          request: (side) => loadRequest(listing(side), envs[side], places[side], purpose.describe ?? false),
        };
      }),
    launchLone,
    tracing: { canFollow: ({ file }) => pythonConventions.isSource(file), launch: launchLone },
    stop: () => parents.stop(),
  };
}
