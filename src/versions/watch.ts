import { dirname, join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import type { Settings } from "../settings/settings.ts";
import { entryAt, isFolder, isWithin, textOf, upFrom } from "../system/files.ts";
import { buildsByDefault } from "./build.ts";
import { lockfileOf } from "./gemfile.ts";
import { baseOf, type Layout, requiredBy } from "./layout.ts";
import { isNativeSource } from "./native.ts";
import { VERSION_FILES } from "./version-file.ts";

const NAMED_PATH = /^[^#\n]*\b(?:path|eval_gemfile)(?::|\s*=>|\s|\()\s*["']([^"'#\n]+)["']/gm;
const LOAD_BENCHMARK = /^[^#\n]*\bduel_load\b/m;
const RECIPE = /(^|\/)((rake|(gnu)?make)file(\.rb)?|rakelib\/.*|CMakeLists\.txt|go\.(mod|sum))$/i;
const PARTS_OF_GEM = ["lib", "ext", "app", "*.gemspec"];

export interface Watch {
  /** Whether a change to this path, relative to the top of the repository, calls for a comparison. */
  covers(path: string): boolean;
  /** The main ones, for a message. */
  names: string[];
}

/** @param gemfile The candidate's, if it has one. */
export function watchOf(settings: Settings, layout: Layout, top: string, gemfile: string | undefined): Watch {
  const { project } = settings;
  const rails = entryAt(join(project, "config/application.rb")) ? ["app", "config", "db"] : [];
  if (settings.commands.length > 0 || (rails.length === 0 && mayRunAnything(settings, layout))) {
    return { covers: () => true, names: ["every path"] };
  }
  const app = isFolder(join(project, "app")) ? ["app"] : [];
  const names = [...new Set([...settings.watch, ...app, ...rails, ...layout.folders.map((folder) => folder || ".")])];
  const versionFiles = upFrom(project, top).flatMap((folder) => VERSION_FILES.map((file) => join(folder, file)));
  const patterns = [
    ...names,
    ...layout.files.filter((file) => !layout.isReserved(file)),
    ...[".duel.rb", "Gemfile", "Gemfile.lock", "gems.rb", "gems.locked", "*.gemspec"],
    ...(gemfile ? [gemfile, lockfileOf(gemfile), ...pathsIn(gemfile, project)] : []),
    ...(settings.ruby === "version-file" ? versionFiles : []),
  ];
  const matchers = patterns.map((pattern) => matcherOf(pattern, project, top));
  const isNamed = (path: string): boolean => matchers.some((matches) => matches(path));
  const loaded = loadedBy(layout.files, project, top, isNamed);
  const isBuilt = buildMatcher(settings, top);
  return {
    covers: (path) => isNamed(path) || loaded.has(path) || isBuilt(path),
    names: [...names, ".duel.rb", "the Gemfile, its lockfile and the gemspec"],
  };
}

/** Whether what the benchmarks run is not where Duel would look: in a server, or in a project with no watched folder. */
function mayRunAnything({ project, watch }: Settings, { files }: Layout): boolean {
  const hasFolder = watch.some((pattern) => isFolder(resolve(project, baseOf(pattern))));
  return (
    !hasFolder || files.some((file) => file.endsWith(".rb") && LOAD_BENCHMARK.test(textOf(join(project, file)) ?? ""))
  );
}

/** `files` and what they load, relative to `top`. What is watched anyway is not read, as that may be a whole library. */
function loadedBy(files: string[], project: string, top: string, isWatched: (path: string) => boolean): Set<string> {
  const loaded = new Set(files.map((file) => relative(top, join(project, file))));
  for (const file of loaded) for (const path of requiredBy(top, file)) if (!isWatched(path)) loaded.add(path);
  return loaded;
}

/** If there is a build: the project's native sources and recipes, those in the folders above it, and files that it names. */
function buildMatcher({ build, project }: Settings, top: string): (path: string) => boolean {
  const named = build?.match(/[\w./-]+/g)?.map((word) => resolve(project, word)) ?? [];
  let builds = build === undefined ? undefined : build !== null;
  return (path) => {
    const file = join(top, path);
    if (named.includes(file)) return true;
    const isNear = isWithin(project, file) || isWithin(dirname(file), project);
    if (!isNear || !(isNativeSource(relative(project, file)) || RECIPE.test(path))) return false;
    builds ??= buildsByDefault(project);
    return builds;
  };
}

/** A pattern covers all that is under what it matches, and a submodule covers the patterns inside it. */
function matcherOf(pattern: string, project: string, top: string): (path: string) => boolean {
  const literal = relative(top, resolve(project, pattern));
  const wild = picomatch.scan(pattern);
  const base = relative(top, resolve(project, baseOf(pattern)));
  const rest = wild.isGlob ? picomatch([wild.glob, `${wild.glob}/**`], { dot: true }) : undefined;
  return (path) =>
    isWithin(literal, path) ||
    isWithin(path, base) ||
    (rest !== undefined && isWithin(base, path) && rest(relative(base, path)));
}

/** The Gemfile's other parts, and the gems it takes from the disk, which are as much the project's code as its lib/. */
function pathsIn(gemfile: string, project: string): string[] {
  return [...(textOf(gemfile) ?? "").matchAll(NAMED_PATH)]
    .map(([, path = ""]) => resolve(dirname(gemfile), path))
    .filter((folder) => folder !== project)
    .flatMap((folder) =>
      isWithin(folder, project) ? PARTS_OF_GEM.map((part) => join(relative(project, folder), part)) : folder,
    );
}
