import { join } from "node:path";
import { ownOutputFolders } from "../build/toolchain.ts";
import type { Trees } from "../runners/comparison.ts";
import { type Bundle, prepareBundle } from "../runners/ruby/provision/bundle.ts";
import type { Rubies } from "../runners/ruby/provision/rubies.ts";
import { programsOnPath } from "../runners/ruby/provision/ruby.ts";
import type { Side, Sides } from "../sides.ts";
import { entryAt } from "../system/files.ts";
import {
  inheritedEnvironment,
  type Location,
  locatedEnvironment,
  rubyEnvironment,
  without,
} from "../trees/environment.ts";
import type { Ruby, Version } from "../trees/version.ts";
import type { Site, Workshop } from "../trees/workshop.ts";

/** A version with its Ruby and its gems, before it is built. */
export interface Provisioned extends Version, Site {
  bundle: Bundle | null;
}

/** `Trees`, with all that is known of each version. */
export interface ProvisionedTrees extends Trees {
  versions: Sides<Provisioned>;
}

/** Whether the run needs a Ruby at all. Commands alone do not, unless they run the project's bundle. */
export function usesRuby({ settings, front }: Workshop, benchmarks: string[]): boolean {
  const { project, config, ruby, gemfile, commands, build } = settings;
  if (benchmarks.length > 0 || config || ruby || gemfile) return true;
  const shell = [...commands.map(({ command }) => command), build].join(" ");
  const hasBundle = entryAt(join(project, "Gemfile")) && programsOnPath("ruby", front.env).length > 0;
  return Boolean(hasBundle) && /\b(ruby|bundle|rake|rails|rb|exe)\b/.test(shell);
}

/** A side with nothing of Ruby's. */
export function bareVersion(side: Side, location: Location, commit: string | null, workshop: Workshop): Provisioned {
  const inherited = without(inheritedEnvironment(workshop.front.env), /^BUNDLE_(GEMFILE|LOCKFILE)$/);
  const site = { ...location, side, env: locatedEnvironment(inherited, location, workshop.candidate) };
  return { ...site, env: ownOutputFolders(site), commit, ruby: null, bundle: null };
}

export async function withRuby(
  version: Provisioned,
  ruby: Ruby,
  rubies: Rubies,
  { state }: Workshop,
): Promise<Provisioned> {
  const usual = await rubies.onPath().catch(() => undefined);
  return { ...version, ruby, env: rubyEnvironment(version.env, ruby, usual, state) };
}

/** @param other The other side's bundle, to take versions from. */
export async function withGems(version: Provisioned, workshop: Workshop, other?: Bundle | null): Promise<Provisioned> {
  const bundle = version.ruby && (await prepareBundle(version, version.ruby, workshop, other ?? undefined));
  return bundle ? { ...version, bundle, env: bundle.env } : version;
}
