import { join, relative } from "node:path";
import validRange from "semver/ranges/valid.js";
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

  const other = others.find((each) => each.workspace.folder === folder && mayFollow(workspace, each.workspace));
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
  if (isAlike) return linked({ ...libraries, source: other.source }, context);
  const installFrom = (followed?: string): Promise<string> => install(workspace, { version, node, followed }, context);
  // The other side's versions may conflict with what this one asks for.
  const source = await (other && !workspace.lock
    ? installFrom(other.source).catch(() => installFrom())
    : installFrom());
  return linked({ ...libraries, source }, context);
}

/**
 * Whether a workspace may take libraries or versions from the other side's. An installed version does not show which
 * tag or alias it came from, so without a lockfile both must ask for those in the same words.
 */
function mayFollow(workspace: Workspace, other: Workspace): boolean {
  const unranged = ({ packages }: Workspace): string =>
    [...packages.values()]
      .flatMap((manifest) => Object.entries(requiredBy(manifest)).filter(([, range]) => !validRange(range)))
      .sort()
      .join();
  return workspace.lock !== undefined || unranged(workspace) === unranged(other);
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
