import { join } from "node:path";
import { namesIn, remove, textOf, upFrom } from "../system/files.ts";
import { besidePath, emptyTree, isTreeOf, ownersOf } from "./owned-trees.ts";
import { lock, STATE, STATE_ENTRY, stateFolder } from "./state.ts";

/**
 * Removes the baseline's tree, the copy of the candidate and Duel's state, and returns the folders that it cleared.
 * @throws CannotCompare if a run is using them.
 */
export async function clean(project: string): Promise<string[]> {
  const hadState = namesIn(join(project, STATE)).some((name) => STATE_ENTRY.test(name));
  const trees = upFrom(project)
    .slice(0, -1)
    .flatMap((top) => ownersOf(project).map((owner) => ({ owner, tree: besidePath(top, owner) })))
    .flatMap(({ owner, tree }) => (isTreeOf(owner, tree) ? tree : []));
  if (!hadState && trees.length === 0) return [];
  const state = stateFolder(project);
  await lock(state);
  for (const tree of trees) {
    emptyTree(tree);
    remove(tree);
  }
  for (const name of namesIn(state)) if (STATE_ENTRY.test(name)) remove(join(state, name));
  if (namesIn(state).length === 1 && textOf(join(state, ".gitignore")) === "*\n") remove(state);
  return hadState ? [...trees, join(project, STATE)] : trees;
}
