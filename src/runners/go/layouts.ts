import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { instructionsOf } from "../../build/layouts/machine-code.ts";
import { bothSides, bySide, type Sides } from "../../sides.ts";
import { remove } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import type { Comparison } from "../comparison.ts";
import { Builder, type Built } from "./builder.ts";
import { toolchainOf } from "./toolchain.ts";

// Where the linker happens to put a function can move its timing by 15%, and any edit moves the functions after it.
// Rounds in one build would all share that luck. So each of a benchmark's rounds has both sides linked anew, with their
// functions in a random order, and layout becomes noise like any other. A package's benchmarks share these layouts.

/**
 * The bytes to which functions are aligned, if Go can arrange that. In screening each starts on a cache line, which makes
 * the code that did not change run alike on both sides. A suspect is confirmed with Go's own alignment.
 */
const ALIGNMENT = { screening: 64, confirming: 0 };

type Stage = keyof typeof ALIGNMENT;

/** What a pair is for. */
export type Use = Stage | "profiling";

/** Screening cannot fail a benchmark, so one that needs more rounds than this has the same layouts again. */
const MOST_FOR_SCREENING = 10;

/** Binaries can be large, so older layouts are deleted. */
const KEPT = 16;

/** Both sides' binaries of one package, linked with the same seed. */
export interface Layout {
  folder: string;
  built: Promise<Sides<Built>>;
  /** The benchmarks that have had a round in it. */
  usedBy: Set<string>;
}

/** The layouts of one package. */
export class Layouts {
  readonly builders: Sides<Builder>;
  readonly first: Layout;
  /** Whether the sides' machine code differs. If not, one layout is as fair as many. */
  readonly matters: Promise<boolean>;
  readonly canVary: boolean;
  private readonly canAlign: boolean;
  private readonly scratch = temporaryFolder();
  private readonly pools: Record<Stage, Layout[]> = { screening: [], confirming: [] };
  private count = 0;

  constructor(
    private readonly comparison: Comparison,
    name: string,
  ) {
    const { versions, settings, suite } = comparison;
    // Only the user's own checkout is sure to have its own test files.
    this.builders = bySide(
      (side) => new Builder(versions[side], name, suite.isFixed || versions[side].root !== settings.project),
    );
    const toolchains = Object.values(versions).map(toolchainOf);
    this.canVary = toolchains.every(({ variesLayout }) => variesLayout);
    this.canAlign = toolchains.every(({ alignsFunctions }) => alignsFunctions);
    this.first = this.link("screening");
    this.matters = this.first.built.then(haveOtherCode, () => false);
  }

  /** The layout for a benchmark's next round, which is `current` if that will do. */
  async claim(benchmark: string, stage: Use, current?: Layout): Promise<Layout> {
    if (stage === "profiling" || !this.canVary || !(await this.matters)) return this.first;
    const pool = this.pools[stage];
    const unused = pool.filter(({ usedBy }) => !usedBy.has(benchmark));
    const choices = unused.length === 0 && stage === "screening" && pool.length >= MOST_FOR_SCREENING ? pool : unused;
    const layout = choices.find((it) => it === current) ?? choices[randomInt(choices.length || 1)] ?? this.link(stage);
    // As many as there are lanes may be about to start.
    for (const { folder } of pool.splice(0, pool.length - KEPT - this.comparison.settings.jobs)) remove(folder);
    layout.usedBy.add(benchmark);
    return layout;
  }

  discard(): void {
    remove(this.scratch);
  }

  private link(stage: Stage): Layout {
    const { baselineMissing } = this.comparison;
    const folder = join(this.scratch, String(this.count++));
    const flags = [
      ...(this.canVary ? [`-randlayout=${randomInt(1, 2 ** 31)}`] : []),
      ...(this.canAlign ? [`-funcalign=${ALIGNMENT[stage]}`] : []),
    ];
    const built = bothSides(async (side): Promise<Built> => {
      if (side === "baseline" && baselineMissing) return { state: "failed", error: baselineMissing };
      // The sides' paths are equally long.
      return this.builders[side].relink(join(folder, `${side[0]}.test`), flags);
    });
    const layout: Layout = { folder, built, usedBy: new Set() };
    this.pools[stage].push(layout);
    return layout;
  }
}

function haveOtherCode({ baseline, candidate }: Sides<Built>): boolean {
  if (baseline.state !== "built" || candidate.state !== "built") return false;
  return !instructionsOf(readFileSync(baseline.path)).equals(instructionsOf(readFileSync(candidate.path)));
}
