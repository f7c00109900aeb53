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

// Where the linker happens to put a function can move its timing by several percent, and any edit moves the functions
// after it. Rounds in one build would all share that luck. So each round of a benchmark has the two sides linked anew,
// with their functions in a random order, and layout becomes noise like any other.

/** Binaries can be large, so older layouts are deleted. */
const KEPT = 16;

/** Both sides' binaries of one package, linked with the same seed. */
export interface Layout {
  folder: string;
  built: Promise<Sides<Built>>;
  /** The benchmarks that have had a round in it. */
  users: Set<string>;
}

/** The layouts of one package. */
export class Layouts {
  readonly builders: Sides<Builder>;
  readonly first: Layout;
  /** Whether the sides' machine code differs. If not, one layout is as fair as many. */
  readonly matters: Promise<boolean>;
  private readonly scratch = temporaryFolder();
  private readonly later: Layout[] = [];
  private count = 0;

  constructor(
    private readonly comparison: Comparison,
    name: string,
  ) {
    const { versions, settings } = comparison;
    // Only the user's own checkout is sure to have its own test files.
    this.builders = bySide((side) => new Builder(versions[side], name, versions[side].root !== settings.project));
    this.first = this.link();
    this.matters = this.first.built.then(haveOtherCode, () => false);
  }

  get canVary(): boolean {
    return Object.values(this.builders).every(({ version }) => toolchainOf(version).variesLayout);
  }

  /** A layout in which a benchmark has had no round, which is `current` if possible. It then counts as used. */
  async claim(benchmark: string, current?: Layout): Promise<Layout> {
    if (!this.canVary || !(await this.matters)) return this.first;
    let layout = [current, this.first, ...this.later].find((it) => it && !it.users.has(benchmark));
    if (!layout) {
      layout = this.link();
      this.later.push(layout);
      // As many as there are lanes may be about to start.
      const spare = this.later.length - KEPT - this.comparison.settings.jobs;
      for (const { folder } of this.later.splice(0, spare)) remove(folder);
    }
    layout.users.add(benchmark);
    return layout;
  }

  discard(): void {
    remove(this.scratch);
  }

  private link(): Layout {
    const { baselineMissing } = this.comparison;
    const folder = join(this.scratch, String(this.count++));
    const seed = randomInt(1, 2 ** 31);
    const built = bothSides(async (side): Promise<Built> => {
      if (side === "baseline" && baselineMissing) return { state: "failed", error: baselineMissing };
      // The sides' paths are equally long.
      return this.builders[side].build(join(folder, `${side[0]}.test`), seed);
    });
    return { folder, built, users: new Set() };
  }
}

function haveOtherCode({ baseline, candidate }: Sides<Built>): boolean {
  if (baseline.state !== "built" || candidate.state !== "built") return false;
  return !instructionsOf(readFileSync(baseline.path)).equals(instructionsOf(readFileSync(candidate.path)));
}
