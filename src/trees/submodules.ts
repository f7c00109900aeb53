import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { CannotCompare, messageOf } from "../failure.ts";
import { digest, entryAt, isFolder, namesIn, remove } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { type Git, openGit } from "./git.ts";
import { commitOf } from "./history.ts";
import type { GitFolders } from "./repository.ts";

export interface Superproject {
  folders: GitFolders;
  commit: string;
  /** The user's own checkout of this repository. It need not exist. */
  checkout: string;
  gitEnv: Environment;
}

/**
 * Finds a repository that has a submodule's `commit`. If the user's lacks it, it is fetched into Duel's state. Returns
 * undefined if the user has left that submodule empty, so that the baseline's is left empty too.
 */
export async function findSubmodule(
  outer: Superproject,
  path: string,
  commit: string,
  state: string,
): Promise<GitFolders | undefined> {
  const checkout = join(outer.checkout, path);
  if (isFolder(checkout) && namesIn(checkout).length === 0) return undefined;
  const at = (folder: string): Git => openGit(state, { ...outer.gitEnv, GIT_DIR: folder, GIT_WORK_TREE: state });
  const { name, url } = await declarationOf(at(outer.folders.own), outer, path);
  const fetched = join(state, "submodules", digest(url, commit));
  const inPlace = entryAt(join(checkout, ".git"))
    ? await at(join(checkout, ".git")).ask("rev-parse", "--absolute-git-dir")
    : "";
  for (const own of [inPlace, join(outer.folders.own, "modules", name), fetched]) {
    if (own && isFolder(own) && (await commitOf(at(own), own === fetched ? "FETCHED" : commit)))
      return { own, common: own };
  }
  try {
    await fetchCommit(url, commit, fetched, outer.gitEnv);
    return { own: fetched, common: fetched };
  } catch (error) {
    throw new CannotCompare(`The baseline's submodule ${path} could not be fetched at ${commit}.\n${messageOf(error)}`);
  }
}

async function declarationOf(git: Git, outer: Superproject, path: string): Promise<{ name: string; url: string }> {
  const listing = (await git.ask("config", "-z", "--blob", `${outer.commit}:.gitmodules`, "--list")) ?? "";
  const settings = listing.split("\0").map((setting) => setting.split("\n"));
  const name = settings.find(([key, value]) => key?.endsWith(".path") && value === path)?.[0]?.slice(10, -5) ?? path;
  const url = settings.find(([key]) => key === `submodule.${name}.url`)?.[1] ?? "";
  if (!/^\.\.?\//.test(url)) return { name, url };
  const origin = (await git.ask("config", "remote.origin.url")) ?? outer.checkout;
  const [, host = "", folder = ""] = /^(\w+:\/\/[^/]*|[^/]*:)?(.*)$/s.exec(origin) ?? [];
  return { name, url: host + posix.join(folder, url) };
}

async function fetchCommit(url: string, commit: string, folder: string, gitEnv: Environment): Promise<void> {
  remove(folder);
  mkdirSync(folder, { recursive: true });
  const git = openGit(folder, gitEnv);
  await git.run("init", "--bare", "--quiet");
  await git.run("remote", "add", "--", "origin", url);
  // Not every server gives out a commit by its id.
  if ((await git.ask("fetch", "--quiet", "--depth=1", "origin", commit)) === undefined) {
    await git.run("fetch", "--quiet", "--tags", "origin");
  }
  await git.run("tag", "--no-sign", "FETCHED", commit);
}
