import { join, relative, resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { Settings } from "../settings/settings.ts";
import { copyInto, entryAt, isFolder, isWithin, makeFolder, removeFrom, walk } from "../system/files.ts";
import { STATE } from "./state.ts";
import type { SuiteFiles } from "./suite-files.ts";
import type { Sources } from "./version.ts";

/** What the baseline's tree holds once the candidate's files are laid over it. Paths are relative to the top of the repository. */
export interface Overlay {
  /** The candidate's files that were laid over the baseline. */
  laid: Set<string>;
  /** The inputs that the change adds, edits or removes, which are now as the candidate has them. */
  changedInputs: Set<string>;
  isInput(path: string): boolean;
  /** The baseline's own files that are still there. */
  own: string[];
  /** What earlier runs left in the tree, such as a build's output. */
  leftovers: string[];
}

/** The files in which the candidate declares one language's dependencies. */
export interface Manifests {
  /** Absolute paths: the manifest first, and then its lockfile. They need not exist. */
  paths: string[];
  /** Whether the settings name the manifest. If so, a baseline that lacks it gets the candidate's. */
  isNamed: boolean;
}

interface Given {
  settings: Settings;
  suiteFiles: SuiteFiles;
  manifests: Manifests[];
  /** The candidate's local files that the tree has already borrowed. */
  lent?: string[];
}

/** Gives the baseline's tree the candidate's benchmarks, helpers, inputs and `c.copy` files in place of its own. */
export function layOver(
  tree: string,
  sources: Sources,
  top: string,
  { settings, suiteFiles, manifests, lent = [] }: Given,
): Overlay {
  const { project } = settings;
  const directory = relative(top, project);
  const inTree = (paths: string[]): string[] =>
    paths.map((path) => relative(top, resolve(project, path))).filter((path) => !isWithin("..", path));
  // Each side keeps its own dependencies, even if the manifest lies among the benchmarks.
  const named = manifests.filter(({ isNamed }) => isNamed).map(({ paths }) => inTree(paths));
  const ownManifests = named.flat();
  const wanted = [
    ...inTree(copiedFiles(settings)),
    ...named.filter(([first = ""]) => !sources.paths.has(first)).flat(),
  ];
  const laid = new Set([
    ...inTree(suiteFiles.files).filter((path) => !ownManifests.includes(path)),
    ...(settings.sharedBundle ? inTree(manifests.flatMap(({ paths }) => paths).filter(entryAt)) : []),
    ...wanted.filter((path) => !sources.paths.has(path) && entryAt(join(top, path))),
    ...lent,
  ]);

  makeFolder(tree, directory);
  for (const path of laid) if (!lent.includes(path)) copyInto(tree, path, join(top, path));
  const inProject = (path: string): string => {
    if (!directory) return path;
    return isWithin(directory, path) ? path.slice(directory.length + 1) : relative(directory, path);
  };
  const isInput = (path: string): boolean => suiteFiles.isInput(inProject(path));
  const changedInputs = layInputs(tree, top, inTree(suiteFiles.changedInputs), isInput);
  const overlay: Overlay = { laid, changedInputs, isInput, own: [], leftovers: [] };
  // This cache is kept between runs. Rails validates its entries, and boots far more slowly without them.
  const cache = join(directory, "tmp/cache");
  for (const path of walk(tree, (path) => path === cache)) {
    if (laid.has(path) || changedInputs.has(path)) continue;
    if (!sources.paths.has(path)) overlay.leftovers.push(path);
    else if (suiteFiles.isReserved(inProject(path)) && !ownManifests.includes(path) && !entryAt(join(top, path)))
      removeFrom(tree, path);
    else overlay.own.push(path);
  }
  return overlay;
}

/** Makes `paths` in the tree as they are under `top`, and returns the files concerned. A path may be a submodule. */
function layInputs(tree: string, top: string, paths: string[], isInput: (path: string) => boolean): Set<string> {
  const filesIn = (root: string): string[] =>
    paths.flatMap((path) => {
      const entry = entryAt(join(root, path));
      if (!entry?.isDirectory()) return entry ? path : [];
      return walk(join(root, path))
        .map((inner) => join(path, inner))
        .filter(isInput);
    });
  const [old, fresh] = [filesIn(tree), new Set(filesIn(top))];
  for (const path of old) if (!fresh.has(path)) removeFrom(tree, path);
  for (const path of fresh) copyInto(tree, path, join(top, path));
  return new Set([...old, ...fresh]);
}

/** The absolute paths of the files that `c.copy` names. */
export function copiedFiles({ project, copy }: Settings): string[] {
  return copy.flatMap((pattern) => {
    const path = resolve(project, pattern);
    if (isFolder(path))
      return walk(path, (inner) => join(path, inner) === join(project, STATE)).map((inner) => join(path, inner));
    return entryAt(path) ? [path] : globSync(pattern, { cwd: project, dot: true, ignore: [`${STATE}/**`] });
  });
}
