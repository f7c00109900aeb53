import { dirname, join, relative, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { gemfileOf, lockfileOf } from "../runners/ruby/provision/gemfile.ts";
import type { Settings } from "../settings/settings.ts";
import { copyInto, entryAt, isFolder, isWithin, makeFolder, removeFrom, walk } from "../system/files.ts";
import { STATE } from "./state.ts";
import type { SuiteFiles } from "./suite-files.ts";
import type { Sources } from "./version.ts";

/** Paths here are relative to the top of the repository. */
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

/** Gives the baseline's tree the candidate's benchmarks, helpers, inputs and `c.copy` files in place of its own. */
export function layOver(
  tree: string,
  sources: Sources,
  top: string,
  settings: Settings,
  suiteFiles: SuiteFiles,
): Overlay {
  const { project, gemfile } = settings;
  const directory = relative(top, project);
  const inTree = (paths: string[]): string[] =>
    paths.map((path) => relative(top, resolve(project, path))).filter((path) => !isWithin("..", path));
  // Each side has its own bundle, even if the Gemfile sits among the benchmarks.
  const bundle = inTree(gemfile ? [gemfile, lockfileOf(gemfile)] : []);
  const wanted = [...inTree(copied(settings)), ...(sources.paths.has(bundle[0] ?? "") ? [] : bundle)];
  const laid = new Set([
    ...inTree(suiteFiles.files).filter((path) => !bundle.includes(path)),
    ...(settings.sharedBundle ? inTree(bundleFiles(settings, top)) : []),
    ...wanted.filter((path) => !sources.paths.has(path) && entryAt(join(top, path))),
  ]);

  makeFolder(tree, directory);
  for (const path of laid) copyInto(tree, path, join(top, path));
  const inProject = (path: string): string =>
    directory && isWithin(directory, path)
      ? path.slice(directory.length + 1)
      : directory
        ? relative(directory, path)
        : path;
  const isInput = (path: string): boolean => suiteFiles.isInput(inProject(path));
  const changedInputs = layInputs(tree, top, inTree(suiteFiles.changedInputs), isInput);
  const overlay: Overlay = { laid, changedInputs, isInput, own: [], leftovers: [] };
  // Rails checks what it caches here, and boots far more slowly without it.
  const cache = join(directory, "tmp/cache");
  for (const path of walk(tree, (path) => path === cache)) {
    if (laid.has(path) || changedInputs.has(path)) continue;
    if (!sources.paths.has(path)) overlay.leftovers.push(path);
    else if (suiteFiles.isReserved(inProject(path)) && !bundle.includes(path) && !entryAt(join(top, path)))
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

/** The candidate's Gemfile and lockfile, as far as it has them. */
function bundleFiles({ project, gemfile }: Settings, top: string): string[] {
  const candidate = { tree: top, root: project, outside: dirname(top) };
  const path = gemfileOf(gemfile, candidate, candidate);
  return path ? [path, lockfileOf(path)].filter(entryAt) : [];
}

function copied({ project, copy }: Settings): string[] {
  return copy.flatMap((pattern) => {
    const path = resolve(project, pattern);
    if (isFolder(path))
      return walk(path, (inner) => join(path, inner) === join(project, STATE)).map((inner) => join(path, inner));
    return entryAt(path) ? [path] : globSync(pattern, { cwd: project, dot: true, ignore: [`${STATE}/**`] });
  });
}
