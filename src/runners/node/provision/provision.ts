import { delimiter, dirname, join, relative } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import type { Settings } from "../../../settings/settings.ts";
import { isWithin } from "../../../system/files.ts";
import { programsOnPath } from "../../../system/programs.ts";
import { type Dependency, type Location, type Version, withRuntime } from "../../../trees/version.ts";
import { requiredBy } from "../manifest.ts";
import { buildCommandOf, outputsAmong, packagesToBuild } from "./build.ts";
import { installedPackages } from "./installed.ts";
import type { Node } from "./interpreter.ts";
import { isInTheWay, type Libraries, linked, provideLibraries } from "./libraries.ts";
import { launchersFor } from "./managers.ts";
import { NodeRuntime, runtimeOf } from "./runtime.ts";
import { type Usage, usageOf } from "./usage.ts";
import { type Workspace, workspacesOf } from "./workspaces.ts";

export { chooseNode } from "./interpreter.ts";

const HARNESS = /^(vitest|tinybench|benchmark|mitata|@codspeed\/.*)$/;
const INSTALLS = /\b(?:npm|pnpm|yarn|bun)\s+(?:ci|i|install)\b/;

/** Gives a side its libraries, and decides how it is built. @param files The benchmarks, relative to the project. */
export async function provision(
  given: Version,
  { node, files, other }: { node: Node; files: string[]; other?: () => Promise<Version> },
  context: BuildContext,
): Promise<Version> {
  const { settings } = context;
  const all = workspacesOf(given, files);
  const version = { ...given, env: environmentOf(given, node, all, context) };
  const usage = usageOf(version, files, all);
  const outputs = await outputsAmong(usage.files, version.tree);
  const wanted = settings.build === undefined ? packagesToBuild(version.tree, outputs, all) : [];
  const theirs = other && runtimeOf(await other()).provided;
  // If only one side were built, the other might run a file that the build would have replaced.
  const built = [...new Set([...wanted, ...(version.side === "baseline" ? (theirs?.built ?? []) : [])])];

  const libraries: Libraries[] = [];
  const needed = built.length > 0 ? all : neededOf(all, version, files, usage, settings);
  for (const workspace of needed) {
    libraries.push(await provideLibraries(workspace, { version, node, others: theirs?.libraries ?? [] }, context));
  }
  // Without a build, a tool for development matters only if the benchmarks import it. Duel stands in for the harness.
  const isBuilt = built.length > 0 || Boolean(settings.build);
  const matters = (name: string): boolean => isBuilt || (usage.libraries.has(name) && !HARNESS.test(name));
  const installed = (): Dependency[] =>
    libraries.flatMap(({ workspace, source }) => installedPackages(workspace, source, matters));
  const provided = {
    libraries,
    named: [...usage.named],
    outputs,
    built,
    build: buildCommandOf(version, built),
    installed,
  };
  return withRuntime(version, new NodeRuntime(version.tree, node, provided));
}

/** Gives a side the Node of `original` and, if it is a copy of that, links to the same libraries. */
export function provisionLike(version: Version, original: Version, context: BuildContext, isCopy: boolean): Version {
  const { node, provided } = runtimeOf(original);
  const { tree } = version;
  const libraries = (isCopy ? provided.libraries : []).map((each) =>
    linked({ ...each, workspace: { ...each.workspace, tree } }, context),
  );
  const workspaces = provided.libraries.map(({ workspace }) => workspace);
  const runtime = new NodeRuntime(tree, node, isCopy ? { ...provided, libraries } : undefined);
  return withRuntime(version, runtime, environmentOf(version, node, workspaces, context));
}

/** Whether the checkout has a node_modules that is out of date. Duel must then work in a copy. */
export function hasStaleLibraries(checkout: Location, files: string[], settings: Settings): boolean {
  return (
    !INSTALLS.test(settings.build ?? "") && workspacesOf({ ...checkout, side: "candidate" }, files).some(isInTheWay)
  );
}

/**
 * Leaves out a workspace that lies around the benchmarks' own, and has only tools for development that they do not
 * import. If the build command installs dependencies, or the benchmarks need none, Duel installs none.
 */
function neededOf(all: Workspace[], at: Location, files: string[], usage: Usage, { build }: Settings): Workspace[] {
  if (build) return INSTALLS.test(build) ? [] : all;
  if (usage.standsAlone) return [];
  const declaredBy = ({ packages }: Workspace): string[] =>
    [...packages.values()].flatMap((manifest) => Object.keys(requiredBy(manifest)));
  const ownerOf = (file: string): Workspace | undefined =>
    all
      .filter((workspace) => isWithin(workspace.folder, relative(at.tree, join(at.root, file))))
      .sort((one, other) => other.folder.length - one.folder.length)
      .find((workspace) => declaredBy(workspace).length > 0);
  const owners = [...new Set(files.map(ownerOf))].filter((owner) => owner !== undefined);
  const covered = new Set(owners.flatMap(declaredBy));
  return all.filter(
    (workspace) =>
      owners.includes(workspace) ||
      declaredBy(workspace).length === 0 ||
      [...workspace.packages.values()].some(({ dependencies }) => Object.keys(dependencies).length > 0) ||
      declaredBy(workspace).some((name) => usage.libraries.has(name) && !covered.has(name)),
  );
}

function environmentOf({ env }: Version, node: Node, workspaces: Workspace[], { state }: BuildContext): Version["env"] {
  const first = programsOnPath("node", env)[0] === node.path ? [] : [dirname(node.path)];
  const own = { ...env, PATH: [...first, env.PATH ?? ""].join(delimiter) };
  const PATH = [own.PATH, ...launchersFor(workspaces, own, state)].join(delimiter);
  // Before it runs a script, pnpm would replace a node_modules that it did not install.
  return { ...own, PATH, pnpm_config_verify_deps_before_run: "false", npm_config_update_notifier: "false" };
}
