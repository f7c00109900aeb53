import { dirname, join, relative, resolve } from "node:path";
import { parse as parseYaml } from "yaml";
import { CannotCompare, messageOf } from "../../../failure.ts";
import type { Side } from "../../../sides.ts";
import { isFolder, isWithin, textOf } from "../../../system/files.ts";
import { matchFiles } from "../../../trees/benchmark-files.ts";
import type { Location } from "../../../trees/version.ts";
import { LOCKFILES } from "../conventions.ts";
import { MANIFEST, type Manifest, NO_MANIFEST, packagesAround, parseManifest, requiredBy } from "../manifest.ts";

export const PNPM_WORKSPACE = "pnpm-workspace.yaml";

export type Manager = (typeof LOCKFILES)[keyof typeof LOCKFILES];

/** Packages that are installed together. Most have only one. Its folders are relative to `tree`, where "" is the top. */
export interface Workspace {
  tree: string;
  folder: string;
  /** By folder. The workspace's own package is the first. */
  packages: Map<string, Manifest>;
  manager: Manager;
  lock?: { name: string; text: string };
}

/** A dependency on a folder or an archive of the repository. */
export interface LocalDependency {
  /** The folder of the package that needs it. */
  user: string;
  name: string;
  path: string;
}

type Place = Location & { side: Side };

/** The workspaces of the project and of its benchmark files, and those of the folders that they depend on. */
export function workspacesOf(place: Place, files: string[]): Workspace[] {
  const { tree, root } = place;
  const inner = [root, ...files.map((file) => dirname(join(root, file)))];
  const around = inner.flatMap((folder) => packagesAround(folder, tree)).map((folder) => relative(tree, folder));
  const folders = new Set(around.length > 0 ? around.sort((a, b) => a.length - b.length) : [relative(tree, root)]);
  const workspaces: Workspace[] = [];
  // The loop also visits the folders that it adds.
  for (const folder of folders) {
    if (workspaces.some(({ packages }) => packages.has(folder))) continue;
    const workspace = workspaceAt(place, folder);
    workspaces.push(workspace);
    for (const { path } of localDependencies(workspace)) if (isFolder(join(tree, path))) folders.add(path);
  }
  return workspaces;
}

export function localDependencies({ tree, packages }: Workspace): LocalDependency[] {
  const members = new Map([...packages].map(([folder, { name }]) => [name, folder]));
  return [...packages].flatMap(([user, manifest]) =>
    Object.entries(requiredBy(manifest)).flatMap(([name, range]) => {
      const written = /^(?:file:|link:|portal:|(?=\.\.?(?:\/|$)))(.*)/.exec(range)?.[1];
      const member = range.startsWith("workspace:") ? members.get(name) : undefined;
      const path = written === undefined ? member : relative(tree, resolve(tree, user, written));
      return path === undefined || isWithin("..", path) ? [] : { user, name, path };
    }),
  );
}

function workspaceAt(place: Place, folder: string): Workspace {
  const { tree } = place;
  const manifest = read(place, join(folder, MANIFEST), parseManifest) ?? NO_MANIFEST;
  const ofPnpm = read(place, join(folder, PNPM_WORKSPACE), (text): string[] =>
    [parseYaml(text)?.packages ?? []].flat(),
  );
  const globs = (ofPnpm ?? manifest.workspaces).map((glob) => `${glob}/${MANIFEST}`.replace(/^(!?)\.\//, "$1"));
  const packages = new Map([[folder, manifest]]);
  for (const file of matchFiles(join(tree, folder), globs)) {
    packages.set(
      relative(".", join(folder, dirname(file))),
      read(place, join(folder, file), parseManifest) ?? NO_MANIFEST,
    );
  }

  const locks = Object.entries(LOCKFILES).flatMap(([name, manager]) => {
    const text = textOf(join(tree, folder, name))?.replaceAll("\r\n", "\n");
    return text === undefined ? [] : { name, manager, text };
  });
  const declared = Object.values(LOCKFILES).find((name) => manifest.packageManager.startsWith(`${name}@`));
  const manager = declared ?? locks[0]?.manager ?? (ofPnpm ? "pnpm" : "npm");
  return { tree, folder, packages, manager, lock: locks.find((lock) => lock.manager === manager) };
}

function read<T>({ tree, side }: Place, path: string, parse: (text: string) => T): T | undefined {
  const text = textOf(join(tree, path));
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    throw new CannotCompare(`The ${side}'s ${path} cannot be read: ${messageOf(error)}`, side);
  }
}
