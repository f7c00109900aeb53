import { delimiter, join, relative, resolve } from "node:path";
import { buildCommand } from "../../../build/build.ts";
import type { Settings } from "../../../settings/settings.ts";
import { otherSide, type Side, type Sides } from "../../../sides.ts";
import { entryAt, isWithin, namesIn } from "../../../system/files.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import { baseOf } from "../../../trees/suite-files.ts";
import type { Version } from "../../../trees/version.ts";
import type { Comparison } from "../../comparison.ts";
import { borrowed, depthIn, otherSidesCode } from "../../own-code.ts";
import { adviceIfBuilt, NATIVE, notBuilt, SET_BUILD } from "./extensions.ts";
import { bundleOf, rubyOf } from "./runtime.ts";

const INSTALLED_GEM = /.*\/(?:gems|extensions\/[^/]+\/[^/]+)\/([^/]+?)-\d[^/]*\//;

const OWN_CODE =
  "Each version must run its own code. Look for an absolute path in .duel.rb, the benchmarks, the Gemfile or " +
  "RUBYOPT, and for a file that is required before the library or that its lib/ lacks.";

/**
 * Makes the check of what a worker loaded.
 * @returns A function that throws CannotCompare if a file of the library under test is not that side's own.
 */
export function ownCodeCheck(comparison: Comparison): (side: Side, files: string[]) => void {
  const { versions, settings, suite } = comparison;
  const names = libraryNames(versions.candidate);
  const isShared = (file: string): boolean =>
    file === settings.config ||
    isWithin(RUBY_LIBRARY, file) ||
    suite.pluginNames.some((name) => isPartOf(join(settings.project, "lib/duel", name), file));
  const isOthers = otherSidesCode(comparison, { code: (version) => codeFolders(version, settings), installations });
  return (side, files) => {
    const own = versions[side];
    for (const file of files.filter((file) => !isShared(file))) {
      if (isOthers(side, file)) throw borrowed(side, file, `the ${otherSide(side)}'s`, adviceOn(file, own));
      if (isInstalledCopy(file, names, own)) throw borrowed(side, file, "an installed copy", adviceOn(file, own));
      if (side !== "candidate" || !NATIVE.test(file)) continue;
      const isOwnCode = depthIn(codeFolders(own, settings), file) > depthIn(installations(own), file);
      if (isOwnCode) requireBuildOf(file, versions, settings);
    }
  };
}

function adviceOn(file: string, { root }: Version): string {
  if (!NATIVE.test(file)) return OWN_CODE;
  return adviceIfBuilt(file, root) ?? `Its native extension is not built in its own tree. ${SET_BUILD}`;
}

/** Rejects a native extension that the candidate loaded but did not build, unless both sides ship it prebuilt. */
function requireBuildOf(file: string, { baseline, candidate }: Sides<Version>, settings: Settings): void {
  if (buildCommand(settings, candidate) !== undefined) return;
  const path = relative(candidate.root, file);
  if (!entryAt(join(baseline.root, path))) throw notBuilt(path, "baseline");
  if (buildCommand(settings, baseline) !== undefined) throw notBuilt(path, "candidate");
}

function codeFolders(version: Version, { watch }: Settings): string[] {
  const { tree, root } = version;
  const watched = ["lib", "ext", "app", ...watch].map((pattern) => resolve(root, baseOf(pattern)));
  const onDisk =
    bundleOf(version)
      ?.gems.filter(({ spec }) => spec === null)
      .map(({ dir }) => join(dir, "lib")) ?? [];
  return [...watched, ...onDisk].filter((folder) => isWithin(tree, folder));
}

function installations(version: Version): string[] {
  const { env } = version;
  return [env.GEM_HOME, ...(env.GEM_PATH?.split(delimiter) ?? []), ...rubyOf(version).libraries].flatMap(
    (path) => path || [],
  );
}

/** The names of the libraries under test: the gemspecs' names, or without gemspecs or a bundle, the files in lib/. */
function libraryNames(version: Version): string[] {
  const { root } = version;
  const named = (folder: string, ending: string): string[] =>
    namesIn(folder).flatMap((name) => (name.endsWith(ending) ? name.slice(0, -ending.length) : []));
  const gems = named(root, ".gemspec");
  return gems.length > 0 || bundleOf(version) ? gems : named(join(root, "lib"), ".rb");
}

function isInstalledCopy(file: string, names: string[], version: Version): boolean {
  const { tree } = version;
  // A project may itself be an unpacked gem.
  const gem = INSTALLED_GEM.exec(isWithin(tree, file) ? file.slice(tree.length) : file)?.[1];
  const library = rubyOf(version).libraries.find((folder) => isWithin(folder, file));
  const features = library ? names.flatMap((name) => [name, name.replaceAll("-", "/")]) : [];
  return (gem !== undefined && names.includes(gem)) || features.some((name) => isPartOf(`${library}/${name}`, file));
}

function isPartOf(feature: string, file: string): boolean {
  return isWithin(feature, file.replace(/\.\w+$/, ""));
}
