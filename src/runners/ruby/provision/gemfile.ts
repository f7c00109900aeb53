import { basename, dirname, join, relative, resolve } from "node:path";
import { counterpart, entryAt, textOf, upFrom } from "../../../system/files.ts";
import type { Location } from "../../../trees/version.ts";

/**
 * One side's Gemfile: the one that was named, or the nearest in its tree.
 * @param named Relative to the project, or absolute.
 */
export function gemfileOf(named: string | undefined, own: Location, candidate: Location): string | undefined {
  if (named === undefined) {
    const nearby = upFrom(own.root, own.tree).flatMap((folder) => [join(folder, "gems.rb"), join(folder, "Gemfile")]);
    // A Gemfile further up is the project's only if it knows of the project.
    const isProjects = (path: string): boolean =>
      dirname(path) === own.root ||
      (textOf(path) ?? "").includes(relative(dirname(path), own.root).split("/")[0] ?? "");
    return nearby.find((path) => entryAt(path) && isProjects(path));
  }
  return counterpart(resolve(candidate.root, named), candidate.tree, own.tree);
}

export function lockfileOf(gemfile: string): string {
  return basename(gemfile) === "gems.rb" ? join(dirname(gemfile), "gems.locked") : `${gemfile}.lock`;
}

/**
 * The text of a Gemfile that loads the project's. Bundler writes its lockfile beside the Gemfile that it is given, so
 * with this one it writes nothing into the project. Relative paths still start from the project.
 */
export function standInFor(gemfile: string): string {
  return `gemfile = Pathname.new('${gemfile.replace(/['\\]/g, "\\$&")}')
[Bundler, Bundler::SharedHelpers].each do |owner|
  owner.singleton_class.prepend(Module.new { define_method(:root) { gemfile.dirname } })
end
eval_gemfile gemfile.to_s
`;
}
