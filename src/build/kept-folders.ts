import { join, relative, resolve } from "node:path";
import { digest, entryAt, isWithin, textOf, walk } from "../system/files.ts";
import { isLockfile } from "../trees/manifests.ts";
import type { Version } from "../trees/version.ts";
import type { BuildContext } from "./context.ts";
import { Snapshot } from "./snapshot.ts";
import { backdate, projectFiles } from "./stale-output.ts";

/**
 * Restores the folders of `cachePaths` from an earlier build with the same tools and dependencies, and then builds.
 * That build had other sources, so the restored files are backdated to make the build check them.
 */
export async function withKeptFolders(
  version: Version,
  tools: string,
  context: BuildContext,
  build: () => Promise<void>,
): Promise<void> {
  const { cache, cachePaths = [] } = context.front;
  const { tree, root, side } = version;
  const folders = cachePaths
    .map((path) => relative(tree, resolve(root, path)))
    .filter((path) => !isWithin("..", path) && !entryAt(join(tree, path)));
  if (!cache || folders.length === 0) return build();

  const locks = projectFiles(root).filter(isLockfile);
  const key = `folders-${side}-${digest(
    folders,
    tools,
    locks.sort().map((path) => textOf(join(root, path))),
  )}`;
  const snapshot = new Snapshot(join(context.state, "transit", side), cache);
  const restored = await snapshot.restore(key, tree);
  backdate(tree, restored ?? []);
  await build();
  if (!restored)
    await snapshot.save(
      key,
      tree,
      folders.flatMap((folder) => walk(join(tree, folder)).map((path) => join(folder, path))),
    );
  snapshot.discard();
}
