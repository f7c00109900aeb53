import { dirname, join, relative } from "node:path";
import { entryAt, isWithin } from "../../../system/files.ts";
import { shellWord } from "../../../text/shell.ts";
import { openGit } from "../../../trees/git.ts";
import type { Version } from "../../../trees/version.ts";
import { SOURCE } from "../imports.ts";
import { type Manifest, manifestIn, NO_MANIFEST, packagesAround, requiredBy } from "../manifest.ts";
import { localPackages } from "./usage.ts";
import type { Workspace } from "./workspaces.ts";

const BUILD_SCRIPTS = ["build", "compile", "prepack", "prepare"];
/** The script `prepare` often does nothing but install git hooks. */
const INSTALLS_HOOKS = /husky|hook|\binstall\b/;
const MAY_BE_OUTPUT = /^(?:.*?\/)??(?:dist|build|out|lib|esm|cjs)\//;

/**
 * The packages to build, as folders in the order of their builds. They are those whose output the benchmarks import,
 * and the repository's packages that those depend on.
 */
export function packagesToBuild(tree: string, outputs: string[], workspaces: Workspace[]): string[] {
  const builderOf = (file: string): string | undefined =>
    packagesAround(join(tree, dirname(file)), tree).find((folder) => scriptOf(manifestIn(folder)));
  const local = localPackages(workspaces);
  const seen = new Set<string>();
  const inOrder = (folder: string): string[] => {
    if (seen.has(folder)) return [];
    seen.add(folder);
    const manifest = manifestIn(join(tree, folder)) ?? NO_MANIFEST;
    const needed = Object.keys({ ...requiredBy(manifest), ...manifest.peerDependencies });
    const before = needed.flatMap((name) => local.get(name) ?? []).flatMap(inOrder);
    return scriptOf(manifest) ? [...before, folder] : before;
  };
  const builders = outputs.flatMap((file) => builderOf(file) ?? []);
  return builders.map((folder) => relative(tree, folder)).flatMap(inOrder);
}

/** The command that builds those of the packages that a side has. npm can run any manager's scripts. */
export function buildCommandOf({ tree, root }: Version, folders: string[]): string {
  const steps = folders.flatMap((folder) => {
    const script = scriptOf(manifestIn(join(tree, folder)));
    const place = relative(root, join(tree, folder));
    if (!script) return [];
    return place ? `(cd ${shellWord(place)} && npm run ${script})` : `npm run ${script}`;
  });
  return steps.join(" && ");
}

/** The files that are missing, that git ignores, or that lie in a folder such as `dist` of which git tracks nothing. */
export async function outputsAmong(files: string[], tree: string): Promise<string[]> {
  const git = openGit(tree);
  const tracked = (await git.ask("ls-files", "-z"))?.split("\0") ?? [];
  const isTracked = new Set(tracked);
  const others = files.filter((file) => !isTracked.has(file) || !entryAt(join(tree, file)));
  const isPlainly = (file: string): boolean => {
    const folder = MAY_BE_OUTPUT.exec(`${file}/`)?.[0];
    // Only the start of a computed name is known, so that is missing as well.
    return (
      (SOURCE.test(file) && !entryAt(join(tree, file))) ||
      (folder !== undefined && !tracked.some((path) => isWithin(folder, path)))
    );
  };
  const doubtful = others.filter((file) => !isPlainly(file));
  const ignored =
    doubtful.length > 0 && (await git.ask("-c", "core.quotePath=false", "check-ignore", "--", ...doubtful));
  return [...others.filter(isPlainly), ...(ignored ? ignored.split("\n") : [])];
}

function scriptOf(manifest: Manifest | undefined): string | undefined {
  const scripts = manifest?.scripts ?? {};
  return BUILD_SCRIPTS.find((name) => scripts[name] && (name !== "prepare" || !INSTALLS_HOOKS.test(scripts[name])));
}
