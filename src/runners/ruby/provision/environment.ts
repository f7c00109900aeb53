import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { digest, entryAt, writeWhole } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { shellWord } from "../../../text/shell.ts";
import { without } from "../../../trees/environment.ts";
import { withoutGitLocation } from "../../../trees/git.ts";
import type { Ruby } from "./interpreter.ts";

const ORIGINAL = "BUNDLER_ORIG_";
const WAS_UNSET = "BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL";
const SET_BY_BUNDLER = /^(BUNDLER_ORIG_.*|BUNDLE_BIN_PATH|BUNDLER_VERSION|BUNDLER_SETUP|RUBYGEMS_GEMDEPS)$/;

/** Undoes what `bundle exec` or a git hook added to the environment, in case one of them started Duel. */
export function inheritedEnvironment(given: Environment): Environment {
  const env = withoutGitLocation(given);
  for (const [name, value] of Object.entries(given)) {
    if (!name.startsWith(ORIGINAL)) continue;
    if (value === WAS_UNSET) delete env[name.slice(ORIGINAL.length)];
    else env[name.slice(ORIGINAL.length)] = value;
  }
  if (env.RUBYOPT) env.RUBYOPT = env.RUBYOPT.replace(/(^|\s)-r\s*\S*bundler\/setup(\.rb)?(?=\s|$)/g, "").trim();
  return without(env, SET_BY_BUNDLER);
}

/**
 * Returns `env` with a PATH on which the programs `ruby` and `bundle` belong to the given interpreter.
 * @param usual The Ruby that `env` was set up for, if it has one.
 */
export function rubyEnvironment(env: Environment, ruby: Ruby, usual: Ruby | undefined, state: string): Environment {
  const isUsual = usual?.path === ruby.path;
  const PATH = [launchers(ruby, state), ...(isUsual ? [] : [dirname(ruby.path)]), env.PATH ?? ""].join(delimiter);
  // chruby and rvm give each Ruby gem folders that are named after it, and whose extensions no other can load.
  const series = usual?.version.split(".").slice(0, 2).join(".");
  const foreign = !isUsual && series !== undefined && `${env.GEM_HOME}${env.GEM_PATH}`.includes(series);
  return { ...(foreign ? without(env, /^GEM_(HOME|PATH|ROOT)$/) : env), ...ruby.variables, PATH };
}

/** Makes a folder with `ruby` and `bundle` in it, since distributions add versions to those names or omit `bundle`. */
function launchers(ruby: Ruby, state: string): string {
  const folder = join(state, "rubies", digest(ruby.path));
  if (entryAt(join(folder, "ruby"))) return folder;
  const bundle = `#!/bin/sh\nexec ${shellWord(ruby.path)} -x "$0" "$@"\n#!ruby\nload Gem.activate_bin_path("bundler", "bundle")\n`;
  writeWhole(join(folder, "bundle"), bundle, 0o755);
  symlinkSync(ruby.path, join(folder, "ruby"));
  return folder;
}
