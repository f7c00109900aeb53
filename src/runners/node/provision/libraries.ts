import { join, relative } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import { CannotCompare } from "../../../failure.ts";
import { entryAt, remove } from "../../../system/files.ts";
import { isOwnedTree } from "../../../trees/owned-trees.ts";
import type { Version } from "../../../trees/version.ts";
import { requiredBy } from "../manifest.ts";
import { adjustmentsOf, install } from "./install.ts";
import { hasInstalled, isUpToDate, MODULES } from "./installed.ts";
import type { Node } from "./interpreter.ts";
import { isMadeOfLinks, linkModules } from "./links.ts";
import type { Workspace } from "./workspaces.ts";

/** Where one workspace of a side has its libraries. */
export interface Libraries {
  workspace: Workspace;
  /** A tree, or a folder of Duel's that is laid out like one. */
  source: string;
  adjustments: string;
}

/**
 * Gives a workspace its libraries. They are the tree's own if those are up to date, or else the other side's if those
 * will do, and only otherwise a new installation.
 */
export async function provideLibraries(
  workspace: Workspace,
  { version, node, others }: { version: Version; node: Node; others: Libraries[] },
  context: BuildContext,
): Promise<Libraries> {
  const { tree, folder, packages } = workspace;
  const libraries = { workspace, adjustments: adjustmentsOf(workspace, node) };
  for (const modules of modulesOf(workspace)) if (isMadeOfLinks(modules)) remove(modules);
  if (hasInstalled(workspace, tree) && isUpToDate(workspace, tree)) return { ...libraries, source: tree };

  const other = others.find((each) => each.workspace.folder === folder);
  const wantsNothing = [...packages.values()].every(
    (manifest) => Object.keys({ ...requiredBy(manifest), ...manifest.optionalDependencies }).length === 0,
  );
  const isAlike = other?.adjustments === libraries.adjustments && isUpToDate(workspace, other.source);
  // The libraries may also be in a folder above the repository.
  if (!isAlike && (wantsNothing || isUpToDate(workspace, tree))) return { ...libraries, source: tree };
  if (isInTheWay(workspace)) {
    const path = relative(version.root, join(tree, folder, MODULES));
    throw new CannotCompare(`${path} is out of date. Run ${workspace.manager} install.`, version.side);
  }
  const source = isAlike ? other.source : await install(workspace, { version, node, followed: other?.source }, context);
  return linked({ ...libraries, source }, context);
}

/** Links a workspace to its source. What this adds to the user's checkout is removed when the run ends. */
export function linked(libraries: Libraries, { localFiles }: BuildContext): Libraries {
  const { workspace, source } = libraries;
  linkModules(
    workspace,
    source,
    (path) => isOwnedTree(workspace.tree) || localFiles.removeAfterRun(workspace.tree, path),
  );
  return libraries;
}

/** Whether the user has a node_modules that Duel would have to replace. */
export function isInTheWay(workspace: Workspace): boolean {
  const isUsers = (modules: string): boolean => entryAt(modules) !== undefined && !isMadeOfLinks(modules);
  const { tree } = workspace;
  return !isOwnedTree(tree) && modulesOf(workspace).some(isUsers) && !isUpToDate(workspace, tree);
}

function modulesOf({ tree, packages }: Workspace): string[] {
  return [...packages.keys()].map((folder) => join(tree, folder, MODULES));
}
