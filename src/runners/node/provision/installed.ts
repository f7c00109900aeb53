import { realpathSync } from "node:fs";
import { join } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { entryAt, ifReadable, isFolder, namesIn, textOf, upFrom } from "../../../system/files.ts";
import type { Dependency } from "../../../trees/version.ts";
import { MANIFEST, manifestIn, NO_MANIFEST, requiredBy } from "../manifest.ts";
import { localDependencies, type Workspace } from "./workspaces.ts";

// What a node_modules holds. A `source` is a tree, or a folder that is laid out like one, in which it was installed.

export const MODULES = "node_modules";

interface Locked {
  version?: string;
  resolved?: string;
  integrity?: string;
  optional?: boolean;
  devOptional?: boolean;
  peer?: boolean;
  link?: boolean;
}

/** The packages directly in a node_modules, such as `vitest` and `@types/node`. */
export function namesInstalledIn(modules: string): string[] {
  return namesIn(modules).flatMap((name) => {
    if (name.startsWith("@")) return namesIn(join(modules, name)).map((inner) => `${name}/${inner}`);
    return name.startsWith(".") ? [] : name;
  });
}

export function hasInstalled({ packages }: Workspace, source: string): boolean {
  return [...packages.keys()].some((folder) => namesInstalledIn(join(source, folder, MODULES)).length > 0);
}

/** Whether `source` has what a workspace's manifests and lockfile ask for. */
export function isUpToDate(workspace: Workspace, source: string): boolean {
  const local = localDependencies(workspace);
  const has = (user: string, name: string, range: string): boolean => {
    const dir = libraryAt(join(source, user), name);
    if (!dir) return false;
    const own = local.find((each) => each.user === user && each.name === name)?.path;
    // A copy of one of the repository's folders may be older than the folder.
    if (own !== undefined && isFolder(join(workspace.tree, own)))
      return realpathSync(dir) === ifReadable(() => realpathSync(join(source, own)));
    const wanted = range.replace(/^npm:@?[^@]+@?/, "");
    if (validRange(wanted)) return satisfies(versionAt(dir), wanted, { includePrerelease: true });
    // Any version will do for a tag. Only a lockfile can vouch for an archive or a repository.
    return /^[a-z][\w-]*$/i.test(wanted) || workspace.lock !== undefined;
  };
  const hasAll = [...workspace.packages].every(([user, manifest]) =>
    Object.entries(requiredBy(manifest)).every(([name, range]) => has(user, name, range)),
  );
  // A node_modules that is borrowed from another checkout has links to that one's packages.
  const leadsAway = [...workspace.packages].some(([folder, { name }]) => {
    const real = name && ifReadable(() => realpathSync(join(source, workspace.folder, MODULES, name)));
    return real && !real.includes(`/${MODULES}/`) && real !== join(source, folder);
  });
  return (
    hasAll && !leadsAway && followsLock(workspace, source) && !(source === workspace.tree && hasNewerPatches(workspace))
  );
}

/** patch-package leaves no record of what it has applied. */
function hasNewerPatches({ tree, folder }: Workspace): boolean {
  const timeOf = (...path: string[]): number => entryAt(join(tree, folder, ...path))?.mtimeMs ?? 0;
  const patches = ["", ...namesIn(join(tree, folder, "patches"))].map((name) => timeOf("patches", name));
  return timeOf(MODULES, "patch-package") > 0 && Math.max(...patches) > timeOf(MODULES);
}

/**
 * The libraries that a workspace's packages declare, and all that those need in turn, as Node would find them.
 * @param isWanted Picks among the tools for development.
 */
export function installedPackages(
  { packages }: Workspace,
  source: string,
  isWanted: (name: string) => boolean = () => true,
): Dependency[] {
  const found = new Map<string, Dependency>();
  const visit = (user: string, names: string[]): void => {
    for (const name of names) {
      const place = libraryAt(user, name);
      const dir = place && realpathSync(place);
      if (!dir?.includes(`/${MODULES}/`) || found.has(dir)) continue;
      const { version = "0.0.0", dependencies, optionalDependencies } = manifestIn(dir) ?? NO_MANIFEST;
      found.set(dir, { name, version, dir, isInstalled: true });
      visit(dir, Object.keys({ ...dependencies, ...optionalDependencies }));
    }
  };
  for (const [folder, { dependencies, optionalDependencies, devDependencies }] of packages) {
    const tools = Object.keys(devDependencies).filter(isWanted);
    visit(join(source, folder), [...Object.keys({ ...dependencies, ...optionalDependencies }), ...tools]);
  }
  return [...found.values()];
}

function libraryAt(user: string, name: string): string | undefined {
  return upFrom(user)
    .map((folder) => join(folder, MODULES, name))
    .find(isFolder);
}

/** Each package manager but Bun leaves a record of what it installed. */
function followsLock(workspace: Workspace, source: string): boolean {
  const { manager, lock } = workspace;
  if (!lock) return true;
  if (manager === "bun")
    return installedPackages(workspace, source).every((it) => lock.text.includes(`["${it.name}@${it.version}"`));
  const folder = join(source, workspace.folder);
  const record = (name: string): string => textOf(join(folder, MODULES, name)) ?? "";
  if (manager === "npm") return followsNpmLock(lock.text, record(".package-lock.json"), folder);
  // pnpm may put a document about itself before the project's.
  if (manager === "pnpm") return record(".pnpm/lock.yaml") !== "" && lock.text.endsWith(record(".pnpm/lock.yaml"));
  const berry = [...record(".yarn-state.yml").matchAll(/^"(.+?@)(?:virtual:\w+#)?(.+)":$/gm)];
  if (berry.length > 0) return berry.every(([, name, rest]) => lock.text.includes(`resolution: "${name}${rest}"`));
  const classic = Object.values(parsed(record(".yarn-integrity"))?.lockfileEntries ?? {});
  const resolved = [...lock.text.matchAll(/^ {2}resolved "(.*)"$/gm)].map(([, address]) => address);
  const sorted = (list: unknown[]): string => [...new Set(list)].filter(Boolean).sort().join();
  return record(".yarn-integrity") !== "" && sorted(classic) === sorted(resolved);
}

function followsNpmLock(lock: string, record: string, folder: string): boolean {
  const [wanted, present = {}] = [lock, record].map(
    (text): Record<string, Locked> | undefined => parsed(text)?.packages,
  );
  if (!wanted || Object.keys(present).some((path) => !wanted[path])) return false;
  // A package from git has no digest, and its address ends in the commit.
  const content = ({ integrity, resolved }: Locked): string | undefined => integrity ?? resolved?.split("#")[1];
  return Object.entries(wanted).every(([path, locked]) => {
    if (locked.link || !path.includes(`${MODULES}/`)) return true;
    if (!isFolder(join(folder, path))) return locked.optional || locked.devOptional || locked.peer;
    const found = present[path];
    if (!found) return versionAt(join(folder, path)) === locked.version;
    return found.version === locked.version && (!content(locked) || content(found) === content(locked));
  });
}

function versionAt(dir: string): string {
  return String(parsed(textOf(join(dir, MANIFEST)))?.version ?? "0.0.0");
}

// biome-ignore lint/suspicious/noExplicitAny: These files are large, and only tools write them, so they are not validated.
function parsed(text: string | undefined): any {
  return ifReadable(() => JSON.parse(text ?? ""));
}
