import { join, relative } from "node:path";
import { copyInto, entryAt, haveSameContent, isFolder, isWithin, textOf, walk } from "../system/files.ts";
import { temporaryFolder } from "../system/processes.ts";
import type { Baseline, Sources } from "./version.ts";

/**
 * Keeps the baseline's own copies of the changed files, before the candidate's are laid over them. They could not be
 * recovered by checking the baseline out again, as that would also undo what its build did to tracked files. Paths are
 * relative to the project.
 */
export class Originals {
  /** The changed files that the baseline has. */
  readonly paths: string[] = [];
  private sources = new Set<string>();
  private folder = "";

  constructor(
    private readonly changed: string[],
    /** The project within its repository. */
    private readonly directory: string,
  ) {}

  /** Wraps `baseline` so that its changed files are copied aside as soon as it is written to a tree. */
  watching(baseline: Baseline): Baseline {
    return { ...baseline, writeTo: async (tree) => this.setAside(tree, await baseline.writeTo(tree)) };
  }

  /** Whether the baseline has a file, or files in a folder, changed or not. */
  has(path: string): boolean {
    const inTree = this.inTree(path);
    return inTree === "." || [...this.sources].some((source) => isWithin(inTree, source));
  }

  /** Those of `paths` that `tree` no longer has as the baseline wrote them. */
  replacedIn(tree: string): string[] {
    const isIntact = (path: string): boolean => haveSameContent(join(this.folder, path), join(tree, path));
    return this.paths.filter((path) => !isIntact(this.inTree(path)));
  }

  /** The text of the baseline's copy of one of `paths`. */
  textOf(path: string): string | undefined {
    return textOf(join(this.folder, this.inTree(path)));
  }

  /** Writes the baseline's copy of one of `paths` into a tree that Duel owns. */
  putInto(tree: string, path: string): void {
    copyInto(tree, this.inTree(path), join(this.folder, this.inTree(path)));
  }

  private setAside(tree: string, sources: Sources): Sources {
    this.sources = sources.paths;
    // A changed submodule is listed as one path, which stands for all of its files.
    const filesAt = (path: string): string[] =>
      entryAt(join(tree, path))?.isDirectory() ? walk(join(tree, path)).map((inner) => join(path, inner)) : [path];
    for (const path of new Set(this.changed.flatMap((path) => filesAt(this.inTree(path))))) {
      if (!sources.paths.has(path) || !entryAt(join(tree, path)) || isFolder(join(tree, path))) continue;
      this.folder ||= temporaryFolder();
      copyInto(this.folder, path, join(tree, path));
      this.paths.push(relative(`/${this.directory}`, `/${path}`));
    }
    return sources;
  }

  private inTree(path: string): string {
    return join(this.directory, path);
  }
}
