import { join } from "node:path";
import { entryAt, remove, textOf } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { openGit } from "./git.ts";

const LARGEST_POINTER_BYTES = 1024;
const FILES_AT_ONCE = 500;

const FILTER = ["-c", "filter.lfs.process=git-lfs filter-process", "-c", "filter.lfs.required=true"];

/**
 * Makes each LFS file of `tree` a pointer if it is one in the user's `checkout`, and its content if not.
 * @param env Points git at the tree and its index.
 */
export async function matchLfsState(checkout: string, tree: string, env: Environment): Promise<void> {
  const tracked = await openGit(tree, env).list("ls-files", "-z", ":(attr:filter=lfs)");
  const files = tracked.filter((path) => entryAt(join(tree, path)));
  const theirs = new Map(files.map((path) => [path, isPointer(join(checkout, path))]));
  // A file that the change removes becomes a pointer if all the other LFS files are pointers.
  const states = new Set(theirs.values());
  const otherwise = states.has(true) && !states.has(false);
  for (const pointer of [true, false]) {
    const wrong = files.filter(
      (path) => (theirs.get(path) ?? otherwise) === pointer && isPointer(join(tree, path)) !== pointer,
    );
    const git = openGit(tree, { ...env, GIT_LFS_SKIP_SMUDGE: pointer ? "1" : "0" });
    for (const path of wrong) remove(join(tree, path));
    while (wrong.length > 0) {
      const some = wrong.splice(0, FILES_AT_ONCE);
      await git.run(...(pointer ? [] : FILTER), "-c", "core.splitIndex=false", "checkout-index", "-u", "--", ...some);
    }
  }
}

function isPointer(path: string): boolean | undefined {
  const size = entryAt(path)?.size;
  if (size === undefined) return undefined;
  return size <= LARGEST_POINTER_BYTES && /^version \S+\r?\noid sha256:/.test(textOf(path) ?? "");
}
