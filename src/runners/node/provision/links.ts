import { cpSync, mkdirSync, readlinkSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { entryAt, ifReadable, isFolder, isWithin, namesIn, remove, textOf } from "../../../system/files.ts";
import { manifestIn, NO_MANIFEST } from "../manifest.ts";
import { MODULES, namesInstalledIn } from "./installed.ts";
import { localDependencies, type Workspace } from "./workspaces.ts";

/** This `.gitignore` hides a node_modules of links from git, and tells it apart from the user's own. */
const MARK = "# Duel made this folder for one run.\n*\n";

export function isMadeOfLinks(modules: string): boolean {
  return textOf(join(modules, ".gitignore")) === MARK;
}

/**
 * Gives each package of a workspace a new node_modules, with a link to each library that is installed in `source`. That
 * takes milliseconds, whereas a copy takes seconds. Links to the repository's own packages lead into the workspace's tree.
 * @param claim Is told of each folder before it is made.
 */
export function linkModules(workspace: Workspace, source: string, claim: (path: string) => void): void {
  const { tree, packages } = workspace;
  const own = localDependencies(workspace).filter(({ path }) => isFolder(join(tree, path)));
  const members = [...packages.values()].flatMap(({ name }) => name ?? []);
  for (const folder of packages.keys()) {
    const [from, to] = [join(source, folder, MODULES), join(tree, folder, MODULES)];
    const targets = new Map(namesInstalledIn(from).map((name) => [name, targetOf(join(from, name), source, tree)]));
    for (const { user, name, path } of own) if (user === folder) targets.set(name, join(tree, path));
    if (targets.size === 0) continue;

    claim(join(folder, MODULES));
    remove(to);
    mkdirSync(join(to, ".bin"), { recursive: true });
    writeFileSync(join(to, ".gitignore"), MARK);
    for (const [name, target] of targets) {
      mkdirSync(dirname(join(to, name)), { recursive: true });
      const isCopied = packages.size > 1 && entryAt(join(from, name))?.isDirectory() && needsAny(target, members);
      if (isCopied && target === join(from, name))
        cpSync(target, join(to, name), { recursive: true, verbatimSymlinks: true });
      else symlinkSync(target, join(to, name));
    }
    // A program is a relative link or a script with a relative path, so it finds its package through the links above.
    for (const name of namesIn(join(from, ".bin"))) {
      const program = join(from, ".bin", name);
      symlinkSync(ifReadable(() => readlinkSync(program)) ?? program, join(to, ".bin", name));
    }
  }
}

function targetOf(installed: string, source: string, tree: string): string {
  if (!entryAt(installed)?.isSymbolicLink()) return installed;
  const path = relative(source, ifReadable(() => realpathSync(installed)) ?? installed);
  return isWithin("..", path) || path.split("/").includes(MODULES) ? installed : join(tree, path);
}

/** Node looks for a library's imports from where it really lies. So a plugin of the project's must lie in its tree. */
function needsAny(library: string, names: string[]): boolean {
  const { dependencies, peerDependencies } = manifestIn(library) ?? NO_MANIFEST;
  return names.some((name) => name in dependencies || name in peerDependencies);
}
