import { realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import { isFolder } from "../system/files.ts";
import { checkOut } from "./checkout.ts";
import { folderBaseline } from "./folder-baseline.ts";
import { commitOf, isPath, lastRelease, leftMainAt, shallowAdvice } from "./history.ts";
import type { Repository } from "./repository.ts";
import type { Baseline } from "./version.ts";

/** The baseline that `base` names, or the default one. */
export async function findBaseline(
  base: string | undefined,
  repository: Repository,
  settings: Settings,
  state: string,
): Promise<Baseline> {
  const { git, head } = repository;
  const isRef = base !== undefined && base !== "last-release" && !isPath(base);
  const named = head && isRef ? ((await commitOf(git, base)) ?? (await commitOf(git, `origin/${base}`))) : undefined;
  if (!named && base !== undefined && base !== "last-release") {
    const folder = [resolve(base), resolve(settings.project, base)].find(isFolder);
    if (folder) return folderBaseline(realpathSync(folder), repository);
    const why = head ? await shallowAdvice(git) : ` ${repository.problem}`;
    throw new CannotCompare(`The baseline ${JSON.stringify(base)} (--base) is neither a commit nor a folder.${why}`);
  }
  if (!head) {
    throw new CannotCompare(
      `${repository.problem} Compare with another copy of the project, with --base DIR, or commit the baseline to ` +
        "a main branch (c.main_branch names it).",
    );
  }
  const commit =
    named ?? (await (base ? lastRelease(git, settings.releaseTags) : leftMainAt(git, settings.mainBranch)));
  return commitBaseline(commit, repository, state);
}

export function commitBaseline(commit: string, repository: Repository, state: string): Baseline {
  const { git, gitEnv, top, head } = repository;
  if (!head) throw new CannotCompare(`${repository.problem}`);
  const stateInTop = `${relative(top, state)}/`;
  return {
    commit,
    name: commit.slice(0, 7),
    outside: dirname(top),
    async changes() {
      const [committed, uncommitted] = await Promise.all([
        commit === head.commit
          ? []
          : git.list("diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", commit, head.commit),
        git.list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"),
      ]);
      const paths = [...committed, ...uncommitted.map((entry) => entry.slice(3).replace(/\/$/, ""))];
      return paths.filter((path) => !path.startsWith(stateInTop));
    },
    files: () => git.list("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit),
    textOf: (path) => git.ask("cat-file", "blob", `${commit}:${path}`),
    async writeTo(tree) {
      const ids = await checkOut({ folders: head.folders, commit, checkout: top, gitEnv, state }, tree);
      return { paths: new Set(ids.keys()), identify: (path) => ids.get(path) ?? "" };
    },
  };
}

/** Throws `error` again. A CannotCompare is reworded to say that the fault lies with the baseline. */
export function blameBaseline(error: unknown): never {
  throw error instanceof CannotCompare ? new CannotCompare(`For the baseline: ${error.message}`, "baseline") : error;
}
