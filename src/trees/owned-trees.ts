import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { digest, entryAt, ifReadable, namesIn, remove, textOf } from "../system/files.ts";

/** Names the owner of a tree: a project, or its copy. It is where neither git nor the project's code will see it. */
const OWNER = ".git/duel-project";

export interface ClaimedTree {
  tree: string;
  /** Set if the tree is not beside the project. */
  warning?: string;
}

/**
 * A path beside `top` that is as long in characters and in bytes, because the length of paths moves a process's memory
 * and with it timings. Each project of a repository has its own, so they can be compared at once.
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
  // With nothing to replace, the neighbouring character takes as many bytes.
  if (plain === 0) name[0] = String.fromCodePoint((name[0]?.codePointAt(0) ?? 0) ^ 1);
  return join(dirname(top), name.join(""));
}

export function isTreeOf(project: string, tree: string): boolean {
  const stats = entryAt(tree);
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && textOf(join(tree, OWNER)) === project;
}

/** The owners of a project's two trees: the baseline's, and the copy of the candidate. */
export function ownersOf(project: string): [baseline: string, copy: string] {
  return [project, `${project}\ncopy`];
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

function claimEither(top: string, owner: string, fallback: string): string {
  const beside = besidePath(top, owner);
  if (isTreeOf(owner, beside) || ifReadable(() => claim(beside, owner, top))) return beside;
  if (!isTreeOf(owner, fallback)) {
    remove(fallback);
    claim(fallback, owner, top);
  }
  return fallback;
}

/** Removes all but the mark of ownership, so that a run which is killed meanwhile leaves a tree that is still Duel's. */
export function emptyTree(tree: string): void {
  const inGit = namesIn(join(tree, ".git")).map((name) => `.git/${name}`);
  for (const path of [...inGit, ...namesIn(tree)]) if (path !== ".git" && path !== OWNER) remove(join(tree, path));
}

/** The tree is no more open to other users than the repository is. */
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
