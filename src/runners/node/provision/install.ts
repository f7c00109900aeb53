import { join, relative, resolve } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import { installDependencies } from "../../../build/dependencies.ts";
import { runStep } from "../../../build/steps.ts";
import { CannotCompare } from "../../../failure.ts";
import {
  contentOf,
  digest,
  digestBytes,
  entryAt,
  isFolder,
  remove,
  textOf,
  writeWhole,
} from "../../../system/files.ts";
import { matchFiles } from "../../../trees/benchmark-files.ts";
import type { Version } from "../../../trees/version.ts";
import { LOCKFILES } from "../conventions.ts";
import { MANIFEST, type Manifest, manifestIn, NO_MANIFEST } from "../manifest.ts";
import { MODULES } from "./installed.ts";
import type { Node } from "./interpreter.ts";
import { adviceOn, installCommand } from "./managers.ts";
import { localDependencies, PNPM_WORKSPACE, type Workspace } from "./workspaces.ts";

// Dependencies are installed in a folder of Duel's that has only a workspace's manifests. No script of the project runs
// there, so none can change the checkout or its git hooks. The scripts of the dependencies do.

/** The fields of a package.json that decide what is installed, apart from its own lists of dependencies. */
const ADJUSTMENTS = [
  "overrides",
  "resolutions",
  "pnpm",
  "dependenciesMeta",
  "peerDependenciesMeta",
  "allowScripts",
  "trustedDependencies",
  "patchedDependencies",
  "catalog",
  "catalogs",
];
const LISTS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const LAYOUT = ["name", "workspaces", "packageManager", "installConfig"];

const EXTRAS = ["{.,}patches/**", ".yarn/{patches,plugins,releases}/**", ".pnpmfile.{cjs,mjs}", PNPM_WORKSPACE];
/** They may hold credentials, so they are removed before the installation is cached. */
const SETTINGS = [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"];

/**
 * A digest of all that shapes a workspace's libraries, and that neither their versions nor the lockfile would show. Two
 * sides can share an installation only if it is the same.
 */
export function adjustmentsOf(workspace: Workspace, node: Node): string {
  const { tree, manager, packages } = workspace;
  return digest(
    manager,
    node.version.split(".")[0],
    [...packages].map(([folder, manifest]) => [folder, manifest.name, picked(manifest, ADJUSTMENTS)]),
    extrasOf(workspace).map((path) => [path, digestBytes(contentOf(join(tree, path)))]),
  );
}

/**
 * Installs a workspace's libraries, unless an earlier run did, and returns the source that has them.
 * @param followed The other side's source. Its versions are kept if this side has no lockfile.
 */
export function install(
  workspace: Workspace,
  { version, node, followed }: { version: Version; node: Node; followed?: string },
  context: BuildContext,
): Promise<string> {
  const { tree, folder, manager } = workspace;
  const lock = workspace.lock ?? lockIn(followed, workspace);
  const manifests = manifestsOf(workspace);
  const settings = SETTINGS.flatMap((name) => {
    // A file with credentials is often not committed, so the baseline has none.
    const text = textOf(join(tree, folder, name)) ?? textOf(join(context.candidate.tree, folder, name));
    return text === undefined ? [] : { path: join(folder, name), text };
  });
  const inputs = [
    adjustmentsOf(workspace, node),
    // A release changes the project's own version, which changes nothing here.
    [...manifests].map(([path, { version: _, ...rest }]) => [path, rest]),
    lock?.text.replace(/^( {2}| {4}"": \{\n {6}"name".*\n {6})"version".*\n/gm, "$1"),
    settings.map(({ text }) => text.replace(/^.*(auth|token|password).*$/gim, "")),
  ];
  const fill = async (source: string): Promise<void> => {
    const write = (path: string, content: string | Buffer): void => writeWhole(join(source, path), content);
    for (const [path, manifest] of manifests) write(join(path, MANIFEST), JSON.stringify(manifest));
    // Without these files, the manager would take this folder for a part of the project around it.
    if (manager === "pnpm" || manager === "yarn")
      write(join(folder, manager === "pnpm" ? PNPM_WORKSPACE : "yarn.lock"), "");
    for (const path of extrasOf(workspace)) write(path, contentOf(join(tree, path)));
    for (const { path, text } of settings) write(path, text);
    if (lock) write(join(folder, lock.name), lock.text);

    const { argv, env } = installCommand(workspace, version.env);
    const root = join(source, folder);
    const place = { ...version, root, env: { ...env, PWD: root } };
    const { ok, how, tail, stdout, stderr } = await runStep(manager, argv, place, context, { capture: true }).finally(
      () => {
        for (const { path } of settings) remove(join(source, path));
      },
    );
    if (ok) return;
    const message = `The ${version.side}'s dependencies could not be installed: ${manager} ${how}. ${adviceOn(`${stdout}\n${stderr}`, workspace)}`;
    throw new CannotCompare(tail.after(message), version.side);
  };
  return installDependencies({ name: "node", inputs, install: fill }, version, context);
}

/** The manifests to install from, by folder. A path that leads out of the repository is made absolute. */
function manifestsOf(workspace: Workspace): Map<string, Record<string, unknown>> {
  const { tree, packages } = workspace;
  const linked = localDependencies(workspace)
    .filter(({ path }) => isFolder(join(tree, path)))
    .map(({ path }): [string, Manifest] => [path, manifestIn(join(tree, path)) ?? NO_MANIFEST]);
  return new Map(
    [...linked, ...packages].map(([folder, manifest]) => {
      const moved = (list: Record<string, string>): Record<string, string> =>
        Object.fromEntries(Object.entries(list).map(([name, range]) => [name, anchored(range, tree, folder)]));
      const { dependencies, devDependencies, scripts } = manifest;
      // Patches are part of the libraries.
      const patches = Object.values(scripts).some((script) => script.includes("patch-package"));
      return [
        folder,
        {
          ...picked(manifest, [...LAYOUT, "version", ...ADJUSTMENTS, ...LISTS]),
          private: true,
          dependencies: moved(dependencies),
          devDependencies: moved(devDependencies),
          ...(patches && { scripts: { postinstall: "patch-package" } }),
        },
      ];
    }),
  );
}

function anchored(range: string, tree: string, folder: string): string {
  return range.replace(/^(file:|link:|portal:)(.*)/, (whole, protocol, path) => {
    const target = resolve(tree, folder, path);
    return relative(tree, target).startsWith("..") ? protocol + target : whole;
  });
}

/** The other files that an installation reads, such as patches and archives. */
function extrasOf(workspace: Workspace): string[] {
  const { tree, folder } = workspace;
  const named = matchFiles(join(tree, folder), EXTRAS).map((path) => join(folder, path));
  const archives = localDependencies(workspace).map(({ path }) => path);
  return [...named, ...archives].filter((path) => entryAt(join(tree, path))?.isFile());
}

/** The lockfile of an installation. If npm was told to write none, its own record serves. */
function lockIn(source: string | undefined, { folder, manager }: Workspace): Workspace["lock"] {
  const name = Object.entries(LOCKFILES).findLast(([, owner]) => owner === manager)?.[0] ?? "";
  const places = source ? [name, join(MODULES, `.${name}`)].map((path) => join(source, folder, path)) : [];
  const text = places.map(textOf).find(Boolean);
  return text === undefined ? undefined : { name, text };
}

function picked(manifest: Manifest, keys: string[]): Record<string, unknown> {
  // An empty text or list is what Duel reads for a field that is absent.
  const isSet = (value: unknown): boolean => Boolean(value) && JSON.stringify(value) !== "[]";
  return Object.fromEntries(keys.flatMap((key) => (isSet(manifest[key]) ? [[key, manifest[key]]] : [])));
}
