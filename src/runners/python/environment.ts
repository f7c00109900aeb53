import { realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { entryAt, ifReadable, isFolder, isWithin, namesIn } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import type { Location } from "../../trees/version.ts";
import { NOT_SOURCE } from "./conventions.ts";
import { type Distribution, installedIn, modulePathsOf, modulesOf, sourceOf } from "./installed.ts";
import type { Python } from "./interpreter.ts";
import { projectNameIn } from "./requirements.ts";

/** The user's Python, and the ways in which the project is installed into it. Absolute paths have no links in them. */
export class PythonEnvironment {
  /** The folders on its search path that hold other people's code. */
  readonly libraries: string[];
  /** The packages in those, apart from the project's own. */
  readonly installed: Distribution[];
  /** The names of the packages that are made from this repository. */
  readonly ownNames: string[];
  /** The folders and files in `libraries` that are copies of the project's code, as a plain install leaves. */
  readonly copies: string[];
  /** The folders of the repository that are on the search path, as an editable install puts them. */
  private readonly linked: string[];
  /** The modules of the copies, each with the folder of the repository that it was installed from. */
  private readonly copied: { folder: string; module: string }[];

  /** @param checkouts The candidate's tree, and the user's checkout if that is another. */
  constructor(
    readonly python: Python,
    readonly checkouts: string[],
    candidate: Location,
  ) {
    const inRepository = (path: string | undefined): string | undefined => {
      const checkout = path && checkouts.find((tree) => isWithin(tree, path));
      // An environment that lies in the repository is no part of it.
      const isInstalled =
        path && checkout && isWithin(real(python.prefix), path) && !isWithin(real(python.prefix), checkout);
      return path && checkout && !isInstalled ? relative(checkout, path) : undefined;
    };
    const searched = python.searchPath.map(real);
    const holdsPackages = (folder: string): boolean => namesIn(folder).some((name) => name.endsWith(".dist-info"));
    this.libraries = searched.filter((folder) => inRepository(folder) === undefined || holdsPackages(folder));
    this.linked = searched.flatMap((folder) => (this.libraries.includes(folder) ? [] : (inRepository(folder) ?? [])));

    const name = projectNameIn(candidate.root);
    const all = installedIn(this.libraries);
    const own = all.flatMap((it) => {
      const folder =
        inRepository(sourceOf(it)) ?? (it.name === name ? relative(candidate.tree, candidate.root) : undefined);
      return folder === undefined ? [] : { ...it, folder, modules: modulesOf(it) };
    });
    this.ownNames = [...own.map((it) => it.name), ...(name ? [name] : [])];
    this.installed = all.filter((it) => !this.ownNames.includes(it.name));
    this.copied = own.flatMap(({ folder, modules }) => modules.map((module) => ({ folder, module })));
    this.copies = own.flatMap(modulePathsOf);
  }

  /** The folders of a side's tree from which its code is imported. */
  sourceFolders({ tree, root }: Location): string[] {
    const src = join(root, "src");
    const usual = [...(isFolder(src) && !entryAt(join(src, "__init__.py")) ? [src] : []), root];
    const folders = [...this.linked.map((folder) => join(tree, folder)), ...usual];
    for (const { folder, module } of this.copied) {
      if (!folders.some((it) => entryAt(join(it, module)))) folders.push(...folderOf(module, join(tree, folder)));
    }
    return [...new Set(folders)];
  }
}

/** The nearest folder of a project that has a module, such as `python/` or `lib/`. */
function folderOf(module: string, project: string): string[] {
  const patterns = ["", "*/", "*/*/"].map((folder) => folder + module);
  const found = matchFiles(project, [...patterns, ...NOT_SOURCE.map((glob) => `!${glob}`)])
    .map((file) => dirname(join(project, file.slice(0, -module.length), "module")))
    .filter((folder) => !entryAt(join(folder, "__init__.py")));
  return found.sort((one, other) => one.length - other.length).slice(0, 1);
}

function real(path: string): string {
  return ifReadable(() => realpathSync(path)) ?? path;
}
