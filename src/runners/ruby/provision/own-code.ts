import { delimiter, join, relative, resolve } from "node:path";
import { buildCommand } from "../../../build/build.ts";
import { CannotCompare } from "../../../failure.ts";
import type { Settings } from "../../../settings/settings.ts";
import { bySide, otherSide, type Side, type Sides } from "../../../sides.ts";
import { entryAt, haveSameContent, isWithin, namesIn } from "../../../system/files.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import { isTest } from "../../../trees/roles.ts";
import { baseOf } from "../../../trees/suite-files.ts";
import type { Version } from "../../../trees/version.ts";
import type { Comparison } from "../../comparison.ts";
import { NATIVE, notBuilt, SET_BUILD } from "./extensions.ts";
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
  const code = bySide((side) => codeFolders(versions[side], settings));
  const isShared = (file: string): boolean =>
    file === settings.config ||
    isWithin(RUBY_LIBRARY, file) ||
    suite.pluginNames.some((name) => isPartOf(join(settings.project, "lib/duel", name), file));
  return (side, files) => {
    const own = versions[side];
    const other = otherSide(side);
    const elsewhere = [own.tree, ...installations(own)];
    for (const file of files.filter((file) => !isShared(file))) {
      // Gems, and even the baseline's tree, may be inside the project, so the nearest folder decides.
      const depth = (folders: string[]): number =>
        Math.max(0, ...folders.map((folder) => (isWithin(folder, file) ? folder.length : 0)));
      const isOthers =
        depth(code[other]) > depth([...code[side], ...elsewhere]) ||
        (depth([versions[other].tree]) > depth(elsewhere) && isChangedCode(file, other, comparison));
      if (isOthers) throw borrowed(side, file, `the ${other}'s`);
      if (isInstalledCopy(file, names, own)) throw borrowed(side, file, "an installed copy");
      const isOwnCode = depth(code[side]) > depth(installations(own));
      if (side === "candidate" && isOwnCode && NATIVE.test(file)) requireBuildOf(file, versions, settings);
    }
  };
}

/** Whether the change touches one of `owner`'s files, in any folder. Tests, and what both sides were given, may be shared. */
function isChangedCode(file: string, owner: Side, { versions, changed }: Comparison): boolean {
  const { root } = versions[owner];
  const name = relative(root, file);
  // A submodule changes as a whole.
  if (!changed.some((path) => isWithin(path, name)) || isTest(root, name)) return false;
  return !haveSameContent(file, resolve(versions[otherSide(owner)].root, name));
}

function borrowed(side: Side, file: string, whose: string): CannotCompare {
  const advice = NATIVE.test(file) ? `Its native extension is not built in its own tree. ${SET_BUILD}` : OWN_CODE;
  return new CannotCompare(`The ${side} loaded ${file}, which is ${whose}. ${advice}`);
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
