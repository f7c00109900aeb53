import { relative, resolve } from "node:path";
import { messageOf } from "../failure.ts";
import type { Environment } from "../system/processes.ts";
import { type Git, openGit } from "./git.ts";

/** Where a repository keeps its objects and settings. */
export interface GitFolders {
  own: string;
  /** Differs from `own` in a linked worktree. */
  common: string;
}

/** The repository that holds the project. Outside git, `top` is the project. */
export interface Repository {
  top: string;
  /** The project's path relative to `top`. It is empty if the project is at the top. */
  directory: string;
  git: Git;
  gitEnv: Environment;
  /** Undefined outside git and before the first commit, and then `problem` says why. */
  head?: { commit: string; folders: GitFolders };
  problem?: string;
  /** The user's repository, if this one is a tree that Duel wrote from it to stand as the candidate. */
  origin?: Repository;
}

export async function openRepository(project: string, gitEnv: Environment = {}): Promise<Repository> {
  const git = openGit(project, { ...gitEnv, LC_ALL: "C" });
  try {
    const questions = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--revs-only", "HEAD"];
    const [top = project, own = "", common = "", commit] = (await git.run("rev-parse", ...questions)).split("\n");
    const found = { top, directory: relative(top, project), git: openGit(top, gitEnv), gitEnv };
    if (!commit) return { ...found, problem: "This repository has no commits yet." };
    return { ...found, head: { commit, folders: { own, common: resolve(project, common) } } };
  } catch (error) {
    const said = messageOf(error);
    const problem = said.includes("not a git repository") ? `${project} is not in a git repository.` : said;
    return { top: project, directory: "", git, gitEnv, problem };
  }
}
