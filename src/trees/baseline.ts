import { dirname, relative, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import { isFolder, truePath } from "../system/files.ts";
import { checkOutFrom, sourcesOf } from "./checkout.ts";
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
  const users = repository.origin ?? repository;
  if (base !== undefined && base !== "last-release") {
    const found = await commitOrFolder(base, users, `The baseline ${JSON.stringify(base)} (--base)`);
    return "commit" in found
      ? commitBaseline(found.commit, repository, state)
      : folderBaseline(found.folder, repository);
  }
  if (!repository.head) {
    throw new CannotCompare(
      `${repository.problem} Compare with another copy of the project, with --base DIR, or commit the baseline to ` +
        "a main branch (c.main_branch names it).",
    );
  }
  const tip = repository.origin ? repository.head.commit : "HEAD";
  const finding = base
    ? lastRelease(users.git, settings.releaseTags, tip)
    : leftMainAt(users.git, settings.mainBranch, tip);
  return commitBaseline(await finding, repository, state);
}

/**
 * What a name given for one side stands for. It is a commit if it can be, here or on origin, and otherwise a folder.
 * @param subject Begins the sentence of the error.
 * @throws CannotCompare if it is neither.
 */
export async function commitOrFolder(
  name: string,
  { git, head, top, directory, problem }: Repository,
  subject: string,
): Promise<{ commit: string } | { folder: string }> {
  const commit = head && !isPath(name) && ((await commitOf(git, name)) ?? (await commitOf(git, `origin/${name}`)));
  if (commit) return { commit };
  const folder = [resolve(name), resolve(top, directory, name)].find(isFolder);
  if (folder) return { folder: truePath(folder) };
  throw new CannotCompare(
    `${subject} is neither a commit nor a folder.${head ? await shallowAdvice(git) : ` ${problem}`}`,
  );
}

export function commitBaseline(commit: string, repository: Repository, state: string): Baseline {
  const { git, top, head } = repository;
  const users = repository.origin ?? repository;
  if (!head) throw new CannotCompare(`${repository.problem}`);
  const stateInTop = `${relative(top, state)}/`;
  return {
    commit,
    name: commit.slice(0, 7),
    outside: dirname(users.top),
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
    writeTo: async (tree) => sourcesOf(await checkOutFrom(users, commit, tree, state)),
  };
}

/** Throws `error` again. A CannotCompare is reworded to say that the fault lies with the baseline. */
export function blameBaseline(error: unknown): never {
  throw error instanceof CannotCompare ? new CannotCompare(`For the baseline: ${error.message}`, "baseline") : error;
}
