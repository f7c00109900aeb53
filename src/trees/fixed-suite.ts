import { join } from "node:path";
import { contentOf, copyInto, digestBytes, entryAt, isWithin, removeFrom, textOf } from "../system/files.ts";
import { temporaryFolder } from "../system/processes.ts";
import type { Baseline, Sources } from "./version.ts";

/** What makes up a suite. Paths are relative to the top of the repository. */
export interface SuiteContents {
  /** The project's folder. */
  directory: string;
  /** Benchmarks, helpers, inputs and settings. They replace a commit's own. */
  files: string[];
  /** What the settings need. A commit that has its own copy of one keeps that. */
  spares: string[];
  /** Whether only the suite may have a file at this path. */
  isReserved(path: string): boolean;
  /** The files of a tree that would be run as benchmarks. */
  benchmarksIn(tree: string): string[];
}

/**
 * One version of the benchmarks and settings, which commits are given in place of their own. It is copied aside at
 * once, so the user can go on working in the checkout.
 */
export class FixedSuite {
  private readonly folder = temporaryFolder();
  private readonly files: Set<string>;
  /** The files of commits' own suites that have been removed from a tree. */
  private readonly removed = new Set<string>();

  constructor(
    top: string,
    private readonly contents: SuiteContents,
  ) {
    this.files = new Set(contents.files);
    for (const path of [...contents.files, ...contents.spares]) copyInto(this.folder, path, join(top, path));
  }

  /** Gives the suite to a tree that holds a commit's `sources`, and returns what the tree then holds. */
  layOver(tree: string, sources: Sources): Sources {
    const { directory, spares, isReserved, benchmarksIn } = this.contents;
    const paths = new Set(sources.paths);
    if (![...paths].some((path) => isWithin(directory, path))) return sources;
    const laid = new Set([...this.files, ...spares.filter((path) => !paths.has(path))]);
    for (const path of laid) copyInto(tree, path, join(this.folder, path));
    for (const path of [...[...paths].filter(isReserved), ...benchmarksIn(tree)]) {
      if (laid.has(path) || spares.includes(path) || !paths.delete(path)) continue;
      this.removed.add(path);
      if (entryAt(join(tree, path))) removeFrom(tree, path);
    }
    const identify = (path: string): string =>
      laid.has(path) ? digestBytes(contentOf(join(this.folder, path))) : sources.identify(path);
    return { paths: new Set([...paths, ...laid]), identify };
  }

  /** The baseline as if it had always had this suite. What a change did to its own benchmarks is then no part of it. */
  givenTo(baseline: Baseline): Baseline {
    const { spares, isReserved } = this.contents;
    const isOfCommit = (path: string): boolean =>
      spares.includes(path) || !(this.files.has(path) || this.removed.has(path) || isReserved(path));
    const isLentToBoth = async (path: string): Promise<boolean> =>
      spares.includes(path) && (await baseline.textOf(path)) === undefined;
    return {
      ...baseline,
      async changes() {
        const paths = (await baseline.changes()).filter(isOfCommit);
        const lent = await Promise.all(paths.map(isLentToBoth));
        return paths.filter((_, index) => !lent[index]);
      },
      files: async () => [...(await baseline.files()).filter(isOfCommit), ...this.files],
      textOf: async (path) => (isOfCommit(path) ? baseline.textOf(path) : textOf(join(this.folder, path))),
      writeTo: async (tree) => this.layOver(tree, await baseline.writeTo(tree)),
    };
  }
}
