import { join, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Side } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import { type Bundle, prepareBundle } from "./bundle.ts";
import { inheritedEnvironment, type Location, locatedEnvironment, rubyEnvironment, without } from "./environment.ts";
import { entryAt, isWithin } from "./files.ts";
import { localSettings, valueIn } from "./gemfile.ts";
import type { Rubies } from "./rubies.ts";
import { programsOnPath } from "./ruby.ts";
import { ownOutputFolders } from "./toolchain.ts";
import type { Ruby, Version } from "./version.ts";
import type { Site, Workshop } from "./workshop.ts";

/** A version with its Ruby and its gems, before it is built. */
export interface Provisioned extends Version, Site {
  bundle: Bundle | null;
}

/** Whether the run needs a Ruby at all. Commands alone do not, unless they run the project's bundle. */
export function usesRuby({ settings, front }: Workshop, benchmarks: string[]): boolean {
  const { project, config, ruby, gemfile, commands, build } = settings;
  if (benchmarks.length > 0 || config || ruby || gemfile) return true;
  const shell = [...commands.map(({ command }) => command), build].join(" ");
  const hasBundle = entryAt(join(project, "Gemfile")) && programsOnPath("ruby", front.env).length > 0;
  return Boolean(hasBundle) && /\b(ruby|bundle|rake|rails|rb|exe)\b/.test(shell);
}

/** The Gemfile that Bundler has been pointed at, if it is in the repository. */
export function configuredGemfile(env: Environment, { root, tree }: Location): string | undefined {
  const named = env.BUNDLE_GEMFILE || valueIn(localSettings(join(root, "Gemfile"), env), "BUNDLE_GEMFILE");
  const path = named && [resolve(root, named), resolve(named)].find(entryAt);
  return path && isWithin(tree, path) ? path : undefined;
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

/** Gives a bare side its Ruby and its bundle. @param other The side that was provisioned first. */
export async function provision(
  bare: Provisioned,
  rubies: Rubies,
  workshop: Workshop,
  other?: Provisioned,
): Promise<Provisioned> {
  const { settings } = workshop;
  const ruby = await rubies.choose(settings.ruby, bare).catch((error: unknown) => {
    throw error instanceof CannotCompare && other
      ? new CannotCompare(`For the baseline: ${error.message}`, bare.side)
      : error;
  });
  const version = await withRuby(bare, ruby, rubies, workshop);
  const bundle = await prepareBundle(version, ruby, workshop, other?.bundle ?? undefined);
  return bundle ? { ...version, bundle, env: bundle.env } : version;
}
