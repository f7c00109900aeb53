import { basename, join, relative, resolve } from "node:path";
import { buildCommand } from "../build/build.ts";
import { isCompiled, projectFiles } from "../build/stale-output.ts";
import type { Sides } from "../sides.ts";
import { copyInto, entryAt, isWithin, makeFolder, removeFrom, textOf, walk, writeWhole } from "../system/files.ts";
import { locatedEnvironment } from "../trees/environment.ts";
import { makeScratchFolders } from "../trees/local-files.ts";
import { claimCopyTree, emptyTree } from "../trees/owned-trees.ts";
import { type CheckoutFiles, copyRepositories, listCheckout } from "../trees/repository-copy.ts";
import { isSource } from "../trees/roles.ts";
import { STATE } from "../trees/state.ts";
import { baseOf } from "../trees/suite-files.ts";
import type { Version } from "../trees/version.ts";
import type { Change } from "./change.ts";
import type { Run } from "./run.ts";

const CODE_FOLDERS = ["lib", "app", "ext", "src", "exe", "bin", "config"];

/**
 * Copies the built candidate into a tree of Duel's, so that it is as clean as the baseline. The copy leaves out git's
 * history, Duel's state, and stray files such as logs. Unchanged files of an earlier copy are reused.
 */
export async function copyCandidate(
  run: Run,
  versions: Sides<Version>,
  change: Pick<Change, "paths" | "suiteFiles">,
): Promise<Version> {
  const { repository, settings, state } = run;
  const { top, directory } = repository;
  const tree = claimCopyTree(top, settings.project, state);
  const listing = versions.baseline.commit ? await listCheckout(repository) : undefined;
  const all = walk(top, (path) => `/${path}`.endsWith(`/${STATE}`) || join(top, path) === state);

  const mark = join(tree, ".git/duel-settings");
  const origin = repository.head && listing ? repository.head.folders.own : "";
  if (textOf(mark) !== origin) emptyTree(tree);
  writeWhole(mark, origin);
  const local = await run.localFiles.list(repository);
  const isLocal = new Set(local);
  const lasting = all.filter((path) => !isLocal.has(path));
  mirror(top, tree, listing ? lasting.filter(belongs(listing, run, versions, change)) : lasting);
  run.localFiles.lend(repository, local, tree);
  makeFolder(tree, directory);
  makeScratchFolders(repository, tree);
  if (listing) await copyRepositories(listing, tree);
  return provisionCopy(versions.candidate, tree, run);
}

/** Returns a test of whether a file belongs in the copy. Paths are relative to the top of the repository. */
function belongs(
  { tracked, untracked }: CheckoutFiles,
  { repository: { top }, settings, project }: Run,
  { baseline, candidate }: Sides<Version>,
  { paths, suiteFiles }: Pick<Change, "paths" | "suiteFiles">,
): (path: string) => boolean {
  const { root } = candidate;
  const fromTop = (path: string): string => relative(top, resolve(root, path));
  const began = Date.now() - (performance.now() - project.began);
  const folders = [...CODE_FOLDERS, ...settings.watch.map(baseOf).filter(Boolean)].map(fromTop);
  const isCode = (path: string): boolean => isSource(path) || folders.some((folder) => isWithin(folder, path));
  // Compiled files count even if they are old, since a build does not rewrite output that is up to date.
  const compiled = buildCommand(settings, candidate) ? projectFiles(root).filter((path) => isCompiled(root, path)) : [];
  const known = new Set([...[...suiteFiles.files, ...compiled].map(fromTop), ...walk(baseline.tree)]);
  // A file that the changed code names is part of the change, though it is not committed yet.
  const changedCode = paths.filter(isSource).map((path) => textOf(join(root, path)) ?? "");
  const isNamed = (path: string): boolean => changedCode.some((code) => code.includes(basename(path)));
  return (path) => {
    if (tracked.has(path) || known.has(path)) return true;
    const { ctimeMs = 0, mode = 0 } = entryAt(join(top, path)) ?? {};
    return ctimeMs >= began || (untracked.has(path) && (isCode(path) || (mode & 0o100) !== 0 || isNamed(path)));
  };
}

/** Leaves `tree` with these files of `top`, and no others. */
function mirror(top: string, tree: string, paths: string[]): void {
  const wanted = new Set(paths);
  for (const path of walk(tree)) if (!wanted.has(path)) removeFrom(tree, path);
  for (const path of paths) {
    try {
      copyInto(tree, path, join(top, path));
    } catch (error) {
      // A server that is running may have deleted the file meanwhile.
      if (entryAt(join(top, path))) throw error;
    }
  }
}

async function provisionCopy(original: Version, tree: string, run: Run): Promise<Version> {
  const { commit, outside } = original;
  const location = { tree, root: join(tree, run.repository.directory), outside, commit };
  const copy = await run.provision("candidate", location, (language, version) =>
    language.provisionCopy(version, run, original),
  );
  return {
    ...copy,
    env: { ...copy.env, ...locatedEnvironment(run.variables.candidate ?? {}, location, run.candidate) },
  };
}
