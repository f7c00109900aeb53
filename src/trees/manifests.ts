import { basename, dirname, join } from "node:path";
import { isWithin, namesIn, textOf } from "../system/files.ts";

const MANIFEST =
  /^(Gemfile|gems\.rb|.+\.gemspec|package\.json|go\.mod|Cargo\.toml|pyproject\.toml|setup\.(py|cfg)|pom\.xml|build\.gradle(\.kts)?|mix\.exs|composer\.json|Package\.swift|build\.zig|.+\.csproj)$/;
const LOCKFILE = /\.lock(ed|b)?$|-lock\.(json|yaml)$|^(go\.(work\.)?sum|npm-shrinkwrap\.json|pylock(\..+)?\.toml)$/;
const PINS = /^(go\.work|.*(requirements|constraints).*\.txt|rust-toolchain.*|\.nvmrc|\..+-versions?|\.?mise\.toml)$/;
const DECLARED_NAME = /(?:\bname"?\s*[:=]\s*["']|^module\s+|<artifactId>)([\w@./-]+)/m;

/** Whether a file makes its folder a project. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(basename(path));
}

/** Whether a package manager wrote this file, to record the exact versions of libraries. */
export function isLockfile(path: string): boolean {
  return LOCKFILE.test(basename(path));
}

/** Whether a file says which libraries or runtime a project uses. */
export function namesDependencies(path: string): boolean {
  return isManifest(path) || isLockfile(path) || PINS.test(basename(path));
}

/**
 * Returns a function that tells whether a path is in another project of the repository that this one does not depend
 * on. Any mention of a project's folder or name in a manifest or lockfile counts as a dependency.
 * @param files The repository's files. They are relative to `top`, as are `directory` and the paths to test.
 */
export function unrelatedProjects(top: string, directory: string, files: string[]): (path: string) => boolean {
  const textsIn = (folder: string, wanted: (name: string) => boolean): string[] =>
    namesIn(join(top, folder)).flatMap((name) => (wanted(name) && textOf(join(top, folder, name))) || []);
  const isBeside = (folder: string): boolean =>
    folder !== "." && !isWithin(folder, directory) && !isWithin(directory, folder);
  const others = [...new Set(files.filter(isManifest).map(dirname))].filter(isBeside).map((folder) => ({
    folder,
    names: [basename(folder), ...textsIn(folder, isManifest).flatMap((text) => DECLARED_NAME.exec(text)?.[1] ?? [])],
  }));
  const needed = new Set([directory]);
  for (const user of needed) {
    const text = textsIn(user, namesDependencies).join("\n");
    const words = new Set([...text.split(/[^\w@./-]+/), ...text.split(/[\s"'/,:=()<>]+/)]);
    for (const { folder, names } of others) if (names.some((name) => words.has(name))) needed.add(folder);
  }
  return (path) =>
    others.some(({ folder }) => isWithin(folder, path)) && ![...needed].some((folder) => isWithin(folder, path));
}
