import type { Side } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";

/** Throws CannotCompare if one of the files that a side loaded should have been its own, and is not. */
export type OwnCodeCheck = (side: Side, files: string[]) => void;

/** Records and checks the files that one comparison's workers load. */
export class LoadedFiles {
  private made?: OwnCodeCheck;
  private readonly seen = new Set<Definition>();

  constructor(
    private readonly comparison: Comparison,
    private readonly makeCheck: (comparison: Comparison) => OwnCodeCheck,
  ) {}

  /** Whether a worker is to list what this benchmark's first call loads. It is true only once for each. */
  readonly unchecked = (benchmark: Definition): boolean =>
    !this.seen.has(benchmark) && Boolean(this.seen.add(benchmark));

  check(side: Side, files: string[]): void {
    for (const file of files) this.comparison.loaded?.add(file);
    if (files.length === 0 || !this.comparison.checksOwnCode) return;
    this.made ??= this.makeCheck(this.comparison);
    this.made(side, files);
  }
}
