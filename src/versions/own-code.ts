import { dirname, join, relative, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import { otherSide, type Side, type Sides } from "../sides.ts";
import { RUBY_LIBRARY } from "../system/installation.ts";
import { buildCommand } from "./build.ts";
import { entryAt, isWithin, namesIn, textOf, walk } from "./files.ts";
import { baseOf } from "./layout.ts";
import type { Version } from "./version.ts";

const NATIVE = /\.(so|bundle|dylib)$/;
const SET_BUILD = 'Set c.build (or --build) to the command that compiles it, such as "bundle exec rake compile".';

/**
 * Makes the check of what a worker loaded.
 * @returns A function that throws CannotCompare if a file of the library under test is not that side's own.
 */
export function ownCodeCheck(
  versions: Sides<Version>,
  settings: Settings,
  plugins: string[],
): (side: Side, files: string[]) => void {
  const names = libraryNames(versions.candidate);
  const isShared = (file: string): boolean =>
    file === settings.config ||
    (isWithin(RUBY_LIBRARY, file) && !isWithin(join(settings.project, "lib"), file)) ||
    plugins.some((name) => isPartOf(`lib/duel/${name}`, relative(settings.project, file)));
  return (side, files) => {
    const [own, other] = [versions[side], versions[otherSide(side)]];
    const [ours, theirs] = [codeFolders(own, settings), codeFolders(other, settings)];
    for (const file of files.filter((file) => !isShared(file))) {
      // One tree may be inside the other, so the nearer folder decides.
      const depth = (folders: string[]): number =>
        Math.max(-1, ...folders.filter((folder) => isWithin(folder, file)).map(({ length }) => length));
      const isOwnGem = own.bundle?.gems.some(({ dir, spec }) => spec !== null && isWithin(dir, file));
      if (!isOwnGem && depth(theirs) > depth([own.root, ...ours])) throw borrowed(side, file, `the ${other.side}'s`);
      if (isInstalledCopy(file, names, own)) throw borrowed(side, file, "an installed copy");
      if (side === "candidate" && NATIVE.test(file) && depth(ours) > 0) requireBuildOf(file, versions, settings);
    }
  };
}

/** The failure to report if one of `errors` says that a side's own extension has not been compiled. */
export function unbuiltExtension(errors: string[], version: Version): CannotCompare | undefined {
  const features = errors.flatMap(
    (error) => /cannot load such file -- (\S+)/.exec(error)?.[1]?.replace(NATIVE, "") ?? [],
  );
  if (features.length === 0) return undefined;
  const ext = join(version.root, "ext");
  const targets = walk(ext)
    .filter((path) => path.endsWith("extconf.rb"))
    .flatMap((path) => [...(textOf(join(ext, path)) ?? "").matchAll(/create_(?:rust_)?makefile[\s(]*["']([^"']+)/g)]);
  const last = (path = ""): string => path.replace(/.*\//, "");
  const feature = features.find((feature) => targets.some(([, target]) => last(target) === last(feature)));
  if (feature === undefined) return undefined;
  return new CannotCompare(
    `The native extension ${feature} is not built in the ${version.side}'s tree. ${SET_BUILD}`,
    version.side,
  );
}

function borrowed(side: Side, file: string, whose: string): CannotCompare {
  const advice = NATIVE.test(file)
    ? `Its native extension is not built in its own tree. ${SET_BUILD}`
    : "Each version must run its own code: look for an absolute path in .duel.rb, the benchmarks, the Gemfile or RUBYOPT, and for a file that is required before the library or that its lib/ lacks.";
  return new CannotCompare(`The ${side} loaded ${file}, which is ${whose}. ${advice}`);
}

/** Without a build, a compiled file that only the candidate has was left there by hand, from who knows which source. */
function requireBuildOf(file: string, { baseline, candidate }: Sides<Version>, settings: Settings): void {
  const path = relative(candidate.root, file);
  if (buildCommand(settings, candidate) !== undefined || isWithin("..", path) || entryAt(join(baseline.root, path)))
    return;
  throw new CannotCompare(`The native extension ${path} is not built in the baseline's tree. ${SET_BUILD}`);
}

function codeFolders({ root, bundle }: Version, { watch }: Settings): string[] {
  const watched = ["lib", "ext", "app", ...watch].map((pattern) => resolve(root, baseOf(pattern)));
  const onDisk = bundle?.gems.filter(({ spec }) => spec === null).map(({ dir }) => join(dir, "lib")) ?? [];
  return [...watched, ...onDisk];
}

/** A project that is neither a gem nor has a bundle goes by its top files. */
function libraryNames({ root, bundle }: Version): string[] {
  const named = (folder: string, ending: string): string[] =>
    namesIn(folder).flatMap((name) => (name.endsWith(ending) ? name.slice(0, -ending.length) : []));
  const gems = named(root, ".gemspec");
  return gems.length > 0 || bundle ? gems : named(join(root, "lib"), ".rb");
}

function isInstalledCopy(file: string, names: string[], { ruby, root }: Version): boolean {
  if (isWithin(join(root, "lib"), file) || isWithin(join(root, "ext"), file)) return false;
  const library = ruby?.libraries.find((folder) => isWithin(folder, file));
  const gem = /.*\/(?:gems|extensions\/[^/]+\/[^/]+)\/([^/]+?)-\d[^/]*\//.exec(`${dirname(file)}/`)?.[1];
  const feature = library && relative(library, file);
  return names.some(
    (name) => name === gem || (feature && [name, name.replaceAll("-", "/")].some((top) => isPartOf(top, feature))),
  );
}

function isPartOf(feature: string, path: string): boolean {
  return isWithin(feature, path.replace(/\.\w+$/, ""));
}
