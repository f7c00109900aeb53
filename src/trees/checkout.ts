import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CannotCompare } from "../failure.ts";
import { digest, entryAt, remove, textOf, writeWhole } from "../system/files.ts";
import { type Git, openGit } from "./git.ts";
import { matchLfsState } from "./lfs.ts";
import { emptyTree } from "./owned-trees.ts";
import type { GitFolders, Repository } from "./repository.ts";
import { findSubmodule, type Superproject } from "./submodules.ts";
import type { Sources } from "./version.ts";

/** A commit to check out. It gets the sparse patterns, submodules and LFS state of the user's checkout. */
interface Source extends Superproject {
  /** Duel's state folder. */
  state: string;
}

export const GITLINK = "160000";

/** The user's repository writes the tree's index and the tree's repository reads it, so these extensions are off. */
const OWN_INDEX = ["core.splitIndex", "index.sparse", "core.untrackedCache", "core.ignoreStat", "submodule.recurse"];

/**
 * Checks a commit out into `tree`, rewriting only the files that differ, and returns their object ids by path.
 * The user's repository does the work, with an index that belongs to the tree. Its line endings, filters, sparse
 * patterns and partial-clone fetching therefore all apply. Unlike `git worktree`, this records nothing in it.
 */
export async function checkOutFrom(
  { head, top, gitEnv, problem }: Repository,
  commit: string,
  tree: string,
  state: string,
): Promise<Map<string, string>> {
  if (!head) throw new CannotCompare(`${problem}`);
  return checkOut({ folders: head.folders, commit, checkout: top, gitEnv, state }, tree);
}

export function sourcesOf(ids: Map<string, string>): Sources {
  return { paths: new Set(ids.keys()), identify: (path) => ids.get(path) ?? "" };
}

async function checkOut(source: Source, tree: string): Promise<Map<string, string>> {
  const { folders, commit, gitEnv } = source;
  const env = { ...gitEnv, GIT_DIR: folders.own, GIT_WORK_TREE: tree, GIT_INDEX_FILE: join(tree, ".git/index") };
  const stamp = settingsOf(folders);
  if (textOf(join(tree, ".git/duel-settings")) !== stamp) emptyTree(tree);
  mkdirSync(join(tree, ".git"), { recursive: true });
  const git = openGit(tree, { ...env, GIT_LFS_SKIP_SMUDGE: "1" });
  const [entries] = await Promise.all([
    git.list("ls-tree", "-r", "-z", "--full-tree", commit),
    reset(git, commit, tree),
  ]);
  await makeRepository(git, source, tree);
  writeWhole(join(tree, ".git/duel-settings"), stamp);

  const files = new Map<string, string>();
  for (const entry of entries) {
    const tab = entry.indexOf("\t");
    const [mode, , id = ""] = entry.slice(0, tab).split(" ");
    const path = entry.slice(tab + 1);
    files.set(path, id);
    if (mode !== GITLINK || !entryAt(join(tree, path))) continue;
    for (const [inner, innerId] of await checkOutSubmodule(source, tree, path, id))
      files.set(`${path}/${inner}`, innerId);
  }
  if (usesLfs(tree, files)) await matchLfsState(source.checkout, tree, env);
  return files;
}

async function reset(git: Git, commit: string, tree: string): Promise<void> {
  const args = [...OWN_INDEX.flatMap((name) => ["-c", `${name}=false`]), "read-tree", "--reset", "-u", commit];
  remove(join(tree, ".git/index.lock"));
  if ((await git.ask(...args)) !== undefined) return;
  emptyTree(tree);
  await git.run(...args);
}

async function checkOutSubmodule(
  outer: Source,
  tree: string,
  path: string,
  commit: string,
): Promise<Map<string, string>> {
  const folders = await findSubmodule(outer, path, commit, outer.state);
  if (folders) return checkOut({ ...outer, folders, commit, checkout: join(outer.checkout, path) }, join(tree, path));
  remove(join(tree, path, ".git"));
  return new Map();
}

/** A digest of the git settings that affect which files a checkout has and what is in them. */
function settingsOf({ own, common }: GitFolders): string {
  const settings = textOf(join(common, "config"))?.match(/^\s*(sparse|autocrlf|eol|symlinks).*/gim);
  const files = [join(own, "info/sparse-checkout"), join(own, "config.worktree"), join(common, "info/attributes")];
  return digest(own, settings, files.map(textOf));
}

/**
 * Makes the tree a git repository that borrows the user's objects, since builds run `git ls-files` and `git describe`.
 */
export async function makeRepository(
  git: Git,
  { folders, commit }: Pick<Source, "folders" | "commit">,
  tree: string,
): Promise<void> {
  const write = (name: string, text: string): void => writeWhole(join(tree, ".git", name), text);
  if (textOf(join(tree, ".git/HEAD")) === `${commit}\n`) return;
  const format = commit.length === 64 ? "1\n[extensions]\nobjectformat = sha256" : "0";
  const shallow = textOf(join(folders.common, "shallow"));
  mkdirSync(join(tree, ".git/refs"), { recursive: true });
  write("config", `[core]\nrepositoryformatversion = ${format}\n`);
  write("objects/info/alternates", `${join(folders.common, "objects")}\n`);
  if (shallow) write("shallow", shallow);
  const tags = await git.run("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags");
  write("packed-refs", tags && `${tags}\n`);
  write("HEAD", `${commit}\n`);
}

function usesLfs(tree: string, files: Map<string, string>): boolean {
  return [...files.keys()].some(
    (path) => path.endsWith(".gitattributes") && textOf(join(tree, path))?.includes("=lfs"),
  );
}
