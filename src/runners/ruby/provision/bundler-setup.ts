import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import { digest, entryAt, isWithin, textOf } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { without } from "../../../trees/environment.ts";
import type { Location } from "../../../trees/version.ts";
import { gemfileOf } from "./gemfile.ts";
import type { Ruby } from "./interpreter.ts";

/** Bundler's settings that say where things are, or that forbid a lockfile to change. Duel decides those. */
const PLACEMENT =
  /^BUNDLE_(PATH(__SYSTEM)?|GEMFILE|LOCKFILE|APP_CONFIG|BIN|DEPLOYMENT|FROZEN|CLEAN|DISABLE_SHARED_GEMS|SYSTEM_BINDIR|AUTO_INSTALL|NO_INSTALL)$/;

/** These override the user's global settings. With PATH__SYSTEM, Bundler installs into GEM_HOME. */
const OWN_SETTINGS = ['BUNDLE_PATH__SYSTEM: "true"', 'BUNDLE_FROZEN: "false"', 'BUNDLE_DEPLOYMENT: "false"'];

/** Each setting's line, by name. */
type Config = Map<string, string>;

/**
 * The environment and the `config` file under which Bundler uses the stand-in Gemfile in `folder`. It installs into
 * Duel's state alone, and also finds the gems that the user already has.
 */
export function bundlerSetup(
  env: Environment,
  { gemfile, folder, ruby }: { gemfile: string; folder: string; ruby: Ruby },
  { settings, state, candidate, front }: BuildContext,
): { env: Environment; config: string } {
  const usersFolder = dirname(gemfileOf(settings.gemfile, candidate, candidate) ?? join(candidate.root, "Gemfile"));
  const users = localConfig(usersFolder, env);
  // The baseline's tree lacks the user's ignored .bundle/config, with its mirrors, credentials and excluded groups.
  const local = [...(localConfig(dirname(gemfile), env) ?? users ?? [])].filter(([name]) => !PLACEMENT.test(name));
  const global = readConfig(join(env.HOME ?? homedir(), ".bundle"));
  const path = valueIn(users, "BUNDLE_PATH") ?? env.BUNDLE_PATH ?? valueIn(global, "BUNDLE_PATH") ?? "vendor/bundle";
  const home = join(front.installsIn ?? state, "gems", digest(ruby.path, ruby.description));
  const usersHomes = [resolve(usersFolder, path, ruby.engine, ruby.abi), ...(env.GEM_HOME ? [env.GEM_HOME] : [])];
  return {
    config: ["---", ...local.map(([, line]) => line), ...OWN_SETTINGS, ""].join("\n"),
    env: {
      ...without(env, PLACEMENT),
      BUNDLE_GEMFILE: join(folder, "Gemfile"),
      BUNDLE_APP_CONFIG: folder,
      BUNDLE_SYSTEM_BINDIR: join(home, "bin"),
      GEM_HOME: home,
      // An empty last entry stands for the Ruby's own folders.
      GEM_PATH: [home, ...usersHomes, ...(env.GEM_PATH ? [env.GEM_PATH] : []), ""].join(delimiter),
      PATH: [env.PATH, ...usersHomes.map((other) => join(other, "bin"))].join(delimiter),
    },
  };
}

/** The Gemfile that Bundler has been pointed at, if it is in the repository. */
export function configuredGemfile(env: Environment, { root, tree }: Location): string | undefined {
  const named = env.BUNDLE_GEMFILE || valueIn(localConfig(root, env), "BUNDLE_GEMFILE");
  const path = named && [resolve(root, named), resolve(named)].find(entryAt);
  return path && isWithin(tree, path) ? path : undefined;
}

function localConfig(root: string, env: Environment): Config | undefined {
  return readConfig(resolve(root, env.BUNDLE_APP_CONFIG ?? ".bundle"));
}

function readConfig(folder: string): Config | undefined {
  const lines = textOf(join(folder, "config"))?.match(/^BUNDLE_.*/gm);
  return lines ? new Map(lines.map((line) => [line.replace(/:(\s.*)?$/, ""), line])) : undefined;
}

function valueIn(config: Config | undefined, name: string): string | undefined {
  return config?.get(name)?.replace(/^\S+\s+["']?|["']?\s*$/g, "");
}
