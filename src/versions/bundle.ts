import { delimiter, dirname, join, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Environment } from "../system/processes.ts";
import { without } from "./environment.ts";
import { digest, entryAt, namesIn, remove, textOf, writeWhole } from "./files.ts";
import { gemfileOf, localSettings, lockfileOf, PLACEMENT, standInFor, valueIn } from "./gemfile.ts";
import { resolveBundle } from "./installer.ts";
import { keepResolution, keptResolution, type Resolution } from "./resolution.ts";
import type { Ruby } from "./version.ts";
import type { Site, Workshop } from "./workshop.ts";

export interface Bundle extends Resolution {
  /** The side's environment, in which Bundler finds this bundle. */
  env: Environment;
  /** The text of the lockfile as it was resolved. */
  lock: string;
  ruby: Ruby;
}

/**
 * Resolves a side's bundle, and installs it if need be. Undefined if the side has no Gemfile.
 * @param other The other side's bundle, whose versions are kept wherever this side has no lockfile to say otherwise.
 */
export async function prepareBundle(
  site: Site,
  ruby: Ruby,
  workshop: Workshop,
  other?: Bundle,
): Promise<Bundle | undefined> {
  const { settings, state, candidate } = workshop;
  const gemfile = gemfileOf(settings.gemfile, site, candidate);
  if (gemfile === undefined) return undefined;
  if (!entryAt(gemfile)) throw new CannotCompare(`There is no Gemfile at ${gemfile}. Correct --gemfile.`, site.side);

  // The baseline's checkout lacks the ignored file in which the user keeps mirrors, credentials and groups to leave out.
  const usersGemfile = gemfileOf(settings.gemfile, candidate, candidate) ?? join(candidate.root, "Gemfile");
  const usersSettings = localSettings(usersGemfile, site.env);
  const local = [...(localSettings(gemfile, site.env) ?? usersSettings ?? [])].filter(
    ([name]) => !PLACEMENT.test(name),
  );
  const vendored = resolve(
    dirname(usersGemfile),
    valueIn(usersSettings, "BUNDLE_PATH") ?? site.env.BUNDLE_PATH ?? "vendor/bundle",
  );
  const folder = join(state, "bundles", digest(gemfile, ruby.path));
  const env = bundleEnvironment(site.env, folder, [
    join(state, "gems", digest(ruby.path, ruby.description)),
    join(vendored, ruby.engine, ruby.abi),
  ]);

  const own = textOf(lockfileOf(gemfile))?.replaceAll("\r\n", "\n");
  const seed =
    other?.ruby.path === ruby.path ? other.lock : other?.lock.replace(/^(RUBY VERSION|BUNDLED WITH)\n.*\n?/gm, "");
  const variables = Object.entries(env).filter(([name]) => /^(BUNDLE|GEM)_/.test(name));
  const key = digest(ruby.description, own ?? seed, local, variables.sort());
  let resolution = keptResolution(folder, key, env);
  if (!resolution) {
    remove(folder);
    writeWhole(join(folder, "Gemfile"), standInFor(gemfile));
    writeWhole(
      join(folder, "config"),
      ["---", ...local.map(([, line]) => line), 'BUNDLE_PATH__SYSTEM: "true"\n'].join("\n"),
      0o600,
    );
    const gemspecs = namesIn(site.root).filter((name) => name.endsWith(".gemspec"));
    const wishes = own ?? gemspecs.map((name) => textOf(join(site.root, name)));
    const contents = digest(textOf(gemfile), wishes, env.BUNDLE_WITHOUT, env.BUNDLE_WITH, env.BUNDLE_ONLY);
    resolution = await resolveBundle({ ...site, env }, ruby, workshop, { folder, own, seed, contents });
    keepResolution(folder, key, resolution, env);
  }
  return { ...resolution, env, ruby, lock: textOf(join(folder, "Gemfile.lock")) ?? "" };
}

/** Gems are installed into the first of `homes` alone, and are also found wherever the user already has them. */
function bundleEnvironment(env: Environment, folder: string, homes: [string, ...string[]]): Environment {
  const inherited = [env.GEM_HOME ?? [], env.GEM_PATH ?? []].flat();
  return {
    ...without(env, PLACEMENT),
    BUNDLE_GEMFILE: join(folder, "Gemfile"),
    BUNDLE_APP_CONFIG: folder,
    BUNDLE_SYSTEM_BINDIR: join(homes[0], "bin"),
    GEM_HOME: homes[0],
    // An empty last entry stands for the Ruby's own folders.
    GEM_PATH: [...homes, ...inherited, ""].join(delimiter),
  };
}
