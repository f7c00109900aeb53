import { mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { digest, entryAt, ifReadable, namesIn, remove, textOf, upFrom } from "../system/files.ts";
import { temporaryFolder } from "../system/processes.ts";
import { LOCKS } from "./state.ts";

/** The file that says whose tree this is. It lies under `.git`, where the project's code will not see it. */
const OWNER = ".git/duel-project";

/** Emptying a tree keeps its owner, and the lock that a candidate's tree holds. */
const KEPT = [".git", OWNER, `.git/${LOCKS}`];

export interface ClaimedTree {
  tree: string;
  /** Set if the tree is not beside the project. */
  warning?: string;
}

/**
 * A path beside `top` with the same length in characters and in bytes. The length of paths shifts a process's memory,
 * which changes timings. Each project of a repository gets a different path, so that they can be compared at once.
 * It has no colon, since PATH and its like cannot name such a folder. If need be, it lies further up.
 */
export function besidePath(top: string, project: string): string {
  const characters = [...basename(top)];
  const plain = characters.filter((character) => character < "\x80").length;
  const prefix = plain >= 10 ? ".duel-" : plain >= 3 ? "." : "";
  const letters = [
    ...prefix.padEnd(
      plain,
      BigInt(`0x${digest(project)}`)
        .toString(36)
        .slice(1),
    ),
  ];
  const name = characters.map((character) => (character < "\x80" ? letters.shift() : character));
  // A name with no ASCII letters has its first character swapped for an adjacent one of the same size.
  if (plain === 0) name[0] = String.fromCodePoint((name[0]?.codePointAt(0) ?? 0) ^ 1);
  const parent = upFrom(dirname(top)).find((folder) => !folder.includes(delimiter)) ?? "/";
  return join(parent, name.join(""));
}

export function isTreeOf(project: string, tree: string): boolean {
  const stats = entryAt(tree);
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && textOf(join(tree, OWNER)) === project;
}

/** Whether a tree is one of Duel's, and not the user's checkout. */
export function isOwnedTree(tree: string): boolean {
  return entryAt(join(tree, OWNER)) !== undefined;
}

/**
 * The owners of a project's trees: the baseline, the clean copy of the candidate, and a candidate that is not the
 * user's checkout.
 */
export function ownersOf(project: string): [baseline: string, copy: string, candidate: string] {
  return [project, `${project}\ncopy`, `${project}\ncandidate`];
}

/** Finds or makes the folder of the baseline's tree. */
export function claimBaselineTree(top: string, project: string, state: string): ClaimedTree {
  const beside = besidePath(top, project);
  const tree = claimEither(top, project, join(state, "base"));
  if (tree === beside) return { tree };
  const why = entryAt(beside) ? "is taken" : "cannot be written";
  return {
    tree,
    warning: `The baseline is in tmp/duel/base, as ${beside} ${why}. The two versions' paths differ in length, which can move timings a little.`,
  };
}

/** Finds or makes the folder for a copy of the candidate. */
export function claimCopyTree(top: string, project: string, state: string): string {
  const [, owner] = ownersOf(project);
  return claimEither(top, owner, join(state, "copy"));
}

/** Finds or makes the folder for a candidate that is a commit or a folder. It is never inside the user's checkout. */
export function claimCandidateTree(top: string, project: string): string {
  const [, , owner] = ownersOf(project);
  const name = basename(top).replaceAll(delimiter, "-");
  return claimBeside(top, owner) ?? claimEither(top, owner, join(realpathSync(temporaryFolder()), name));
}

function claimBeside(top: string, owner: string): string | undefined {
  const beside = besidePath(top, owner);
  return isTreeOf(owner, beside) || ifReadable(() => claim(beside, owner, top)) ? beside : undefined;
}

function claimEither(top: string, owner: string, fallback: string): string {
  const beside = claimBeside(top, owner);
  if (beside) return beside;
  if (!isTreeOf(owner, fallback)) {
    remove(fallback);
    claim(fallback, owner, top);
  }
  return fallback;
}

/** Removes a tree's files. The mark of ownership stays, so the tree is still Duel's if the run is killed meanwhile. */
export function emptyTree(tree: string): void {
  const inGit = namesIn(join(tree, ".git")).map((name) => `.git/${name}`);
  for (const path of [...inGit, ...namesIn(tree)]) if (!KEPT.includes(path)) remove(join(tree, path));
}

/** Creates the tree with the repository's permissions, so that other users can read no more than they could. */
function claim(tree: string, project: string, top: string): true {
  mkdirSync(tree, { mode: statSync(top).mode | 0o700 });
  try {
    mkdirSync(join(tree, ".git"));
    writeFileSync(join(tree, OWNER), project);
  } catch (error) {
    // Without its mark, the folder would count as someone else's for ever.
    remove(tree);
    throw error;
  }
  return true;
}
