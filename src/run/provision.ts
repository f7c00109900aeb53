import { join } from "node:path";
import type { BuildContext, Site } from "../build/context.ts";
import { ownOutputFolders } from "../build/toolchain.ts";
import type { Trees } from "../runners/comparison.ts";
import { type Bundle, prepareBundle } from "../runners/ruby/provision/bundle.ts";
import type { InterpreterFinder } from "../runners/ruby/provision/interpreter-finder.ts";
import type { Side, Sides } from "../sides.ts";
import { entryAt } from "../system/files.ts";
import { programsOnPath } from "../system/programs.ts";
import {
  inheritedEnvironment,
  type Location,
  locatedEnvironment,
  rubyEnvironment,
  without,
} from "../trees/environment.ts";
import type { Ruby, Version } from "../trees/version.ts";

/** A version with its Ruby and its gems, before it is built. */
export interface Provisioned extends Version, Site {
  bundle: Bundle | null;
}

/** `Trees`, with all that is known of each version. */
export interface ProvisionedTrees extends Trees {
  versions: Sides<Provisioned>;
}

/** Whether the run needs a Ruby at all. Commands alone do not, unless they run the project's bundle. */
export function usesRuby({ settings, front }: BuildContext, benchmarks: string[]): boolean {
  const { project, config, ruby, gemfile, commands, build } = settings;
  if (benchmarks.length > 0 || config || ruby || gemfile) return true;
  const shell = [...commands.map(({ command }) => command), build].join(" ");
  const hasBundle = entryAt(join(project, "Gemfile")) && programsOnPath("ruby", front.env).length > 0;
  return Boolean(hasBundle) && /\b(ruby|bundle|rake|rails|rb|exe)\b/.test(shell);
}

/** A side with nothing of Ruby's. */
export function bareVersion(side: Side, location: Location, commit: string | null, context: BuildContext): Provisioned {
  const inherited = without(inheritedEnvironment(context.front.env), /^BUNDLE_(GEMFILE|LOCKFILE)$/);
  const site = { ...location, side, env: locatedEnvironment(inherited, location, context.candidate) };
  return { ...site, env: ownOutputFolders(site), commit, ruby: null, bundle: null };
}

export async function withRuby(
  version: Provisioned,
  ruby: Ruby,
  rubies: InterpreterFinder,
  { state }: BuildContext,
): Promise<Provisioned> {
  const usual = await rubies.onPath().catch(() => undefined);
  return { ...version, ruby, env: rubyEnvironment(version.env, ruby, usual, state) };
}

/** @param other The other side's bundle, to take versions from. */
export async function withGems(
  version: Provisioned,
  context: BuildContext,
  other?: Bundle | null,
): Promise<Provisioned> {
  const bundle = version.ruby && (await prepareBundle(version, version.ruby, context, other ?? undefined));
  return bundle ? { ...version, bundle, env: bundle.env } : version;
}
