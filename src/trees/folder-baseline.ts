import { dirname, join, relative } from "node:path";
import {
  contentOf,
  copyInto,
  digestBytes,
  entryAt,
  haveSameContent,
  isFolder,
  isWithin,
  textOf,
  walk,
  writeWhole,
} from "../system/files.ts";
import { besidePath, emptyTree, ownersOf } from "./owned-trees.ts";
import type { Repository } from "./repository.ts";
import { STATE } from "./state.ts";
import type { Baseline } from "./version.ts";

/** A folder of the user's that stands for one side. Paths are relative to the top of the repository. */
export interface FolderContents {
  /** The folder that is copied, and the path in a tree at which it goes. */
  from: string;
  at: string;
  files: string[];
  /** The files that the candidate's tree has under `at`. */
  candidateFiles(): string[];
  /** The absolute path of one of `files`. */
  original(path: string): string;
}

export function folderContents(
  folder: string,
  { top, directory }: Repository,
  without?: (path: string) => boolean,
): FolderContents {
  const project = join(top, directory);
  const { from, at } = extentOf(folder, directory);
  const candidate = join(top, at);
  const foreign = [from, candidate, ...ownersOf(project).map((owner) => besidePath(top, owner))];
  const filesOf = (root: string): string[] => {
    const nested = foreign.filter((path) => path !== root && isWithin(root, path)).map((path) => relative(root, path));
    const skip = (path: string): boolean =>
      nested.includes(path) || `/${path}`.endsWith(`/${STATE}`) || without?.(path) === true;
    return walk(root, skip).map((path) => join(at, path));
  };
  const original = (path: string): string => join(from, relative(at, path));
  return { from, at, files: filesOf(from), candidateFiles: () => filesOf(candidate), original };
}

/** A baseline that is a folder of the user's, which is copied and never written to. */
export function folderBaseline(folder: string, repository: Repository): Baseline {
  const { top } = repository;
  const { from, files, candidateFiles, original } = folderContents(folder, repository);
  return {
    commit: null,
    name: folder,
    outside: dirname(from),
    changes: async () =>
      [...new Set([...files, ...candidateFiles()])].filter((path) => differ(original(path), join(top, path))),
    files: async () => files,
    textOf: async (path) => textOf(original(path)),
    async writeTo(tree) {
      const mark = join(tree, ".git/duel-settings");
      if (textOf(mark) !== folder) emptyTree(tree);
      writeWhole(mark, folder);
      for (const path of files) copyInto(tree, path, original(path));
      return { paths: new Set(files), identify: (path) => digestBytes(contentOf(original(path))) };
    },
  };
}

/**
 * Decides which folder to copy, and where in the tree it goes. For a project in a subdirectory, `folder` may be a
 * checkout of the whole repository, or that subdirectory of one. In both cases the whole checkout is copied.
 */
function extentOf(folder: string, directory: string): { from: string; at: string } {
  const above = folder.slice(0, -directory.length - 1);
  if (directory && folder.endsWith(`/${directory}`) && entryAt(join(above, ".git"))) return { from: above, at: "" };
  const isWhole = isFolder(join(folder, directory)) && !isFolder(join(folder, "lib"));
  const isCheckout = isFolder(join(folder, directory)) && entryAt(join(folder, ".git"));
  return { from: folder, at: isWhole || isCheckout ? "" : directory };
}

function differ(one: string, other: string): boolean {
  return [one, other].some((path) => entryAt(path)?.isDirectory() === false) && !haveSameContent(one, other);
}
