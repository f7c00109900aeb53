import { join, relative } from "node:path";
import { entryAt, namesIn, remove, textOf, upFrom } from "../system/files.ts";
import { besidePath, emptyTree, isTreeOf, ownersOf } from "./owned-trees.ts";
import { LOCKS, lock, STATE, STATE_ENTRY, stateFolder } from "./state.ts";

/**
 * Removes the trees that Duel made for a project, and its state. It returns the folders that it cleared.
 * @throws CannotCompare if a run is using them.
 */
export async function clean(project: string): Promise<string[]> {
  const hadState = namesIn(join(project, STATE)).some((name) => STATE_ENTRY.test(name));
  const trees = upFrom(project)
    .slice(0, -1)
    .flatMap((top) => treesBeside(top, project));
  if (!hadState && trees.length === 0) return [];
  const state = stateFolder(project);
  await lock(state);
  for (const tree of trees) if (entryAt(join(tree, ".git", LOCKS))) await lock(join(tree, ".git"));
  for (const tree of trees) {
    emptyTree(tree);
    remove(tree);
  }
  for (const name of namesIn(state)) if (STATE_ENTRY.test(name)) remove(join(state, name));
  if (namesIn(state).length === 1 && textOf(join(state, ".gitignore")) === "*\n") remove(state);
  return hadState ? [...trees, join(project, STATE)] : trees;
}

/** A candidate that is not the checkout is a project itself, with trees of its own. Those come first. */
function treesBeside(top: string, project: string): string[] {
  return ownersOf(project).flatMap((owner) => {
    const tree = besidePath(top, owner);
    return isTreeOf(owner, tree) ? [...treesBeside(tree, join(tree, relative(top, project))), tree] : [];
  });
}
