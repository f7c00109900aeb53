import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import { entryAt, isFolder, isWithin, textOf } from "../../../system/files.ts";
import type { Location } from "../../../trees/version.ts";
import { entryOf, importsOf, isRelative, moduleAt, packageOf } from "../imports.ts";
import { type Manifest, manifestIn, packagesAround } from "../manifest.ts";
import { vitestConfigOf } from "../vitest-config.ts";
import { localDependencies, type Workspace } from "./workspaces.ts";

/** What a side's benchmarks import, directly or not. */
export interface Usage {
  /** The repository's files, relative to its top. Those that a build has yet to make are among them. */
  files: string[];
  /** The names of other people's packages. */
  libraries: Set<string>;
  /** The names of the repository's packages that are imported by name. */
  named: Set<string>;
  /** Whether they surely need no node_modules, as they import only files, Node's modules and a harness that Duel supplies. */
  standsAlone: boolean;
}

const SUPPLIED = ["tinybench", "benchmark", "mitata"];

/** Any of these may reach a library that no plain import names. */
const LOADS_UNSEEN =
  /\b(?:require|import)\s*\((?!\s*(["'`])[^"'`$]*\1\s*\))|require\.resolve|meta\.resolve|createRequire|child_process|worker_threads|node_modules/;

/** The repository's packages that can be imported by name, as name => folder. */
export function localPackages(workspaces: Workspace[]): Map<string, string> {
  const members = workspaces.flatMap(({ packages }) => [...packages]);
  const linked = workspaces.flatMap((workspace) =>
    localDependencies(workspace).filter(({ path }) => isFolder(join(workspace.tree, path))),
  );
  return new Map([
    ...members.flatMap(([folder, { name }]): [string, string][] => (name ? [[name, folder]] : [])),
    ...linked.map(({ name, path }): [string, string] => [name, path]),
  ]);
}

export function usageOf({ tree, root }: Location, benchmarks: string[], workspaces: Workspace[]): Usage {
  const local = localPackages(workspaces);
  const [libraries, named] = [new Set<string>(), new Set<string>()];
  const entry = (folder: string | undefined, subpath: string): string[] => {
    const manifest: Manifest | undefined = folder === undefined ? undefined : manifestIn(folder);
    return folder && manifest ? [entryOf(folder, manifest, subpath)] : [];
  };
  let importsPackage = false;
  const follow = (file: string, specifier: string): string[] => {
    if (isRelative(specifier)) return [moduleAt(join(dirname(file), specifier))];
    importsPackage ||= !isBuiltin(specifier) && !SUPPLIED.includes(specifier);
    if (specifier.startsWith("#")) return entry(packagesAround(dirname(file), tree)[0], specifier);
    const { name, subpath } = packageOf(specifier);
    const folder = local.get(name);
    (folder === undefined ? libraries : named).add(name);
    return folder === undefined ? [] : entry(join(tree, folder), subpath);
  };

  const files = new Set(
    benchmarks.flatMap((file) => [join(root, file), vitestConfigOf(root, file) ?? ""]).filter(entryAt),
  );
  // The loop also visits the files that it adds.
  for (const file of files) {
    for (const found of importsOf(file).flatMap((specifier) => follow(file, specifier))) {
      if (isWithin(tree, found) && !relative(tree, found).includes("node_modules/")) files.add(found);
    }
  }
  const standsAlone = !importsPackage && [...files].every((file) => isPlain(file, tree));
  return { files: [...files].map((file) => relative(tree, file)), libraries, named, standsAlone };
}

/** TypeScript is not, as its tsconfig.json may extend a package's. Nor is vitest's config, which may name packages. */
function isPlain(file: string, tree: string): boolean {
  if (!/\.([cm]?js|json)$/.test(file) || /\.(config|bench|benchmark)\./.test(relative(tree, file))) return false;
  return file.endsWith(".json") || !LOADS_UNSEEN.test(textOf(file) ?? "");
}
