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
// Rounds in one build would all share that luck. So a suspect is confirmed with both sides linked anew for each round,
// with their functions in a random order, and layout becomes noise like any other.
//
// Linking costs far more than a round, so screening takes turns in a few layouts. In those, every function starts on a
// cache line if Go can arrange that, which makes the code that did not change run alike on both sides.

const FOR_SCREENING = { aligned: 4, unaligned: 8 };
const CACHE_LINE = 64;

/** Binaries can be large, so older layouts are deleted. */
const KEPT = 16;

/** Both sides' binaries of one package, linked with the same seed. */
export interface Layout {
  folder: string;
  built: Promise<Sides<Built>>;
  /** By benchmark, the rounds that it has had in this layout. */
  rounds: Map<string, number>;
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
  private readonly forScreening: Layout[];
  private readonly fresh: Layout[] = [];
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
    this.first = this.link(this.canAlign);
    this.forScreening = [this.first];
    this.matters = this.first.built.then(haveOtherCode, () => false);
  }

  /** The layout for a benchmark's next round, which is `current` if that will do. */
  async claim(benchmark: string, screening: boolean, current?: Layout): Promise<Layout> {
    if (!this.canVary || !(await this.matters)) return this.first;
    const pool = screening ? this.forScreening : this.fresh;
    const roundsIn = ({ rounds }: Layout): number => rounds.get(benchmark) ?? 0;
    let [layout] = pool.toSorted((a, b) => roundsIn(a) - roundsIn(b) || Number(b === current) - Number(a === current));
    const isFull = screening && pool.length >= FOR_SCREENING[this.canAlign ? "aligned" : "unaligned"];
    // Starting other processes in the middle of a round is not worth it merely to even out screening.
    if (isFull && current) layout = current;
    if (!layout || (roundsIn(layout) > 0 && !isFull)) {
      layout = this.link(screening && this.canAlign);
      pool.push(layout);
      // As many as there are lanes may be about to start.
      for (const { folder } of pool.splice(0, pool.length - KEPT - this.comparison.settings.jobs)) remove(folder);
    }
    layout.rounds.set(benchmark, roundsIn(layout) + 1);
    return layout;
  }

  discard(): void {
    remove(this.scratch);
  }

  private link(isAligned: boolean): Layout {
    const { baselineMissing } = this.comparison;
    const folder = join(this.scratch, String(this.count++));
    const flags = [
      ...(this.canVary ? [`-randlayout=${randomInt(1, 2 ** 31)}`] : []),
      ...(isAligned ? [`-funcalign=${CACHE_LINE}`] : []),
    ];
    const built = bothSides(async (side): Promise<Built> => {
      if (side === "baseline" && baselineMissing) return { state: "failed", error: baselineMissing };
      // The sides' paths are equally long.
      return this.builders[side].build(join(folder, `${side[0]}.test`), flags);
    });
    return { folder, built, rounds: new Map() };
  }
}

function haveOtherCode({ baseline, candidate }: Sides<Built>): boolean {
  if (baseline.state !== "built" || candidate.state !== "built") return false;
  return !instructionsOf(readFileSync(baseline.path)).equals(instructionsOf(readFileSync(candidate.path)));
}
