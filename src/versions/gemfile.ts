import { basename, dirname, join, relative, resolve } from "node:path";
import type { Environment } from "../system/processes.ts";
import type { Location } from "./environment.ts";
import { entryAt, isWithin, textOf, upFrom } from "./files.ts";

/** Bundler's settings that say where things are, or that forbid a lockfile to change. Duel decides those. */
export const PLACEMENT =
  /^BUNDLE_(PATH(__SYSTEM)?|GEMFILE|LOCKFILE|APP_CONFIG|BIN|DEPLOYMENT|FROZEN|CLEAN|DISABLE_SHARED_GEMS|SYSTEM_BINDIR|AUTO_INSTALL|NO_INSTALL)$/;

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
  const path = resolve(candidate.root, named);
  return isWithin(candidate.tree, path) ? join(own.tree, relative(candidate.tree, path)) : path;
}

export function lockfileOf(gemfile: string): string {
  return basename(gemfile) === "gems.rb" ? join(dirname(gemfile), "gems.locked") : `${gemfile}.lock`;
}

/** The settings in the `.bundle/config` beside a Gemfile, each with its line. Undefined if there is none. */
export function localSettings(gemfile: string, env: Environment): Map<string, string> | undefined {
  const text = textOf(join(resolve(dirname(gemfile), env.BUNDLE_APP_CONFIG ?? ".bundle"), "config"));
  const lines = text?.split(/\r?\n/).filter((line) => line.startsWith("BUNDLE_"));
  return lines && new Map(lines.map((line) => [line.replace(/: .*/, ""), line]));
}

export function valueIn(settings: Map<string, string> | undefined, name: string): string | undefined {
  return settings?.get(name)?.replace(/^\S+\s+["']?|["']?\s*$/g, "");
}

/**
 * A Gemfile that stands for the project's. Bundler keeps a lockfile beside the Gemfile it was given, so under this one
 * it writes nothing into the project, while paths still count from the project.
 */
export function standInFor(gemfile: string): string {
  return `gemfile = Pathname.new('${gemfile.replace(/['\\]/g, "\\$&")}')
[Bundler, Bundler::SharedHelpers].each do |owner|
  owner.singleton_class.prepend(Module.new { define_method(:root) { gemfile.dirname } })
end
eval_gemfile gemfile.to_s
`;
}
