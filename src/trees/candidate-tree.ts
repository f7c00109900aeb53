import { dirname, join } from "node:path";
import { CannotCompare } from "../failure.ts";
import { copyInto, isFolder, isWithin, removeFrom, walk } from "../system/files.ts";
import { checkOutFrom, sourcesOf } from "./checkout.ts";
import type { FixedSuite } from "./fixed-suite.ts";
import { folderContents } from "./folder-baseline.ts";
import { openGit } from "./git.ts";
import { openRepository, type Repository } from "./repository.ts";
import { STATE } from "./state.ts";
import type { Location } from "./version.ts";

/** Where the candidate is, and what it is. */
export interface CandidateTree {
  repository: Repository;
  candidate: Location;
  /** Null for a folder, and outside git. */
  commit: string | null;
  /** The benchmarks and settings that both sides have in place of their own. */
  suite?: FixedSuite;
}

/** A commit, perhaps with other benchmarks than its own, or a folder less the paths that `without` accepts. */
export type CandidateSource =
  { commit: string; suite?: FixedSuite } | { folder: string; without?: (path: string) => boolean };

/** The user's checkout as the candidate, with whatever is not yet committed. */
export function checkoutAsCandidate(repository: Repository, project: string): CandidateTree {
  const { top, head } = repository;
  return { repository, candidate: { tree: top, root: project, outside: dirname(top) }, commit: head?.commit ?? null };
}

/**
 * Makes `tree`, which Duel owns, look like a checkout of the user's repository with the given commit or folder in it.
 * A folder becomes uncommitted edits on top of the user's HEAD, so that git can tell how it differs from a baseline.
 * Of what earlier comparisons left in the tree, only Duel's state stays.
 */
export async function writeCandidate(
  source: CandidateSource,
  origin: Repository,
  tree: string,
): Promise<CandidateTree> {
  const { directory, gitEnv } = origin;
  const root = join(tree, directory);
  const commit = "commit" in source ? source.commit : null;
  const folder = "folder" in source ? folderContents(source.folder, origin, source.without) : undefined;
  const head = commit ?? origin.head?.commit;
  const suite = "commit" in source ? source.suite : undefined;
  const own = head ? sourcesOf(await checkOutFrom(origin, head, tree, join(tree, ".git"))) : undefined;
  const committed = own ? [...(suite?.layOver(tree, own) ?? own).paths] : [];

  const wanted = new Set([
    ...committed.filter((path) => !folder || !isWithin(folder.at, path)),
    ...(folder?.files ?? []),
  ]);
  for (const path of walk(tree, (path) => path === join(directory, STATE)))
    if (!wanted.has(path)) removeFrom(tree, path);
  if (folder) for (const path of folder.files) copyInto(tree, path, folder.original(path));
  if (!isFolder(root) || ![...wanted].some((path) => isWithin(directory, path))) {
    throw new CannotCompare(
      `The candidate, ${commit ?? folder?.from}, has no files in ${directory || "it"}.`,
      "candidate",
    );
  }

  const repository = head ? await openRepository(root, gitEnv) : { ...origin, top: tree, git: openGit(tree, gitEnv) };
  const candidate = { tree, root, outside: dirname(folder?.from ?? origin.top) };
  return { repository: { ...repository, origin }, candidate, commit, suite };
}
