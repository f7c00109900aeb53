import { delimiter, join } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import { CannotCompare } from "../../../failure.ts";
import { counterpart, digest, entryAt, namesIn, remove, textOf, writeWhole } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import type { Version } from "../../../trees/version.ts";
import { bundlerSetup } from "./bundler-setup.ts";
import { gemfileOf, lockfileOf, standInFor } from "./gemfile.ts";
import { resolveBundle } from "./installer.ts";
import type { Ruby } from "./interpreter.ts";
import { keepResolution, keptResolution, type Resolution } from "./resolution.ts";

export interface Bundle extends Resolution {
  /** The side's environment, in which Bundler finds this bundle. */
  env: Environment;
  /** The text of the lockfile as it was resolved. */
  lock: string;
  /** Whether the side has a lockfile of its own. */
  isLocked: boolean;
  ruby: Ruby;
}

/**
 * Resolves a side's bundle, and installs it if need be. Undefined if the side has no Gemfile.
 * @param other Gives the other side's bundle, whose versions are kept wherever this side has no lockfile to say otherwise.
 */
export async function prepareBundle(
  version: Version,
  ruby: Ruby,
  context: BuildContext,
  other?: () => Promise<Bundle | undefined>,
): Promise<Bundle | undefined> {
  const { settings, state, candidate } = context;
  const gemfile = gemfileOf(settings.gemfile, version, candidate);
  if (gemfile === undefined) return undefined;
  if (!entryAt(gemfile)) throw new CannotCompare(`There is no Gemfile at ${gemfile}. Correct --gemfile.`, version.side);
  if (state.includes(delimiter)) {
    throw new CannotCompare(`Bundler cannot work in a folder with a colon in its path. Rename ${candidate.root}.`);
  }

  const folder = join(state, "bundles", digest(gemfile, ruby.path, other !== undefined));
  const { env, config } = bundlerSetup(version.env, { gemfile, folder, ruby }, context);
  const own = textOf(lockfileOf(gemfile))?.replaceAll("\r\n", "\n");
  const followed = own === undefined ? await other?.() : undefined;
  const seed = followed && seedFrom(followed, ruby);
  const variables = Object.entries(env).filter(([name]) => /^(BUNDLE|GEM)_/.test(name));
  const key = digest(ruby.description, own ?? seed, config, variables.sort());
  let resolution = keptResolution(folder, key, env);
  if (!resolution) {
    writeStandIn(folder, gemfile, config);
    const contents = digest(textOf(gemfile), own ?? gemspecsIn(version.root), env.BUNDLE_WITHOUT, env.BUNDLE_WITH);
    resolution = await resolveBundle({ ...version, env }, ruby, context, { folder, own, seed, contents, other });
    keepResolution(folder, key, resolution, env);
  }
  return { ...resolution, env, ruby, lock: textOf(join(folder, "Gemfile.lock")) ?? "", isLocked: own !== undefined };
}

/** The candidate's bundle for a copy of its tree. Nothing is resolved, so the gems' versions are the same. */
export function copiedBundle(bundle: Bundle, copy: Version, context: BuildContext): Bundle {
  const { settings, state, candidate } = context;
  const { ruby, lock, loadPath, gems } = bundle;
  const gemfile = gemfileOf(settings.gemfile, copy, candidate);
  if (gemfile === undefined) throw new CannotCompare("The copy of the candidate lacks its Gemfile.");
  const folder = join(state, "bundles", digest(gemfile, ruby.path, "copy"));
  const { env, config } = bundlerSetup(copy.env, { gemfile, folder, ruby }, context);
  writeStandIn(folder, gemfile, config);
  writeWhole(join(folder, "Gemfile.lock"), lock);
  // Gems that were installed into the project exist only there.
  const moved = (path: string): string => [counterpart(path, candidate.tree, copy.tree)].find(entryAt) ?? path;
  return { ...bundle, env, loadPath: loadPath.map(moved), gems: gems.map((gem) => ({ ...gem, dir: moved(gem.dir) })) };
}

function writeStandIn(folder: string, gemfile: string, config: string): void {
  remove(folder);
  writeWhole(join(folder, "Gemfile"), standInFor(gemfile));
  writeWhole(join(folder, "config"), config, 0o600);
}

/** Another Ruby may be unable to run the Bundler that wrote the lockfile. */
function seedFrom({ lock, ruby: theirs }: Bundle, ruby: Ruby): string {
  return theirs.path === ruby.path ? lock : lock.replace(/^(RUBY VERSION|BUNDLED WITH)\n.*\n?/gm, "");
}

function gemspecsIn(root: string): (string | undefined)[] {
  return namesIn(root).flatMap((name) => (name.endsWith(".gemspec") ? textOf(join(root, name)) : []));
}
