import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { counterpart, digest, entryAt, isWithin, writeWhole } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { shellWord } from "../text/shell.ts";
import { withoutGitLocation } from "./git.ts";
import type { Ruby, Version } from "./version.ts";

const SEARCH_PATHS = ["PATH", "RUBYLIB", "PYTHONPATH", "NODE_PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
const ORIGINAL = "BUNDLER_ORIG_";
const WAS_UNSET = "BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL";
const SET_BY_BUNDLER = /^(BUNDLER_ORIG_.*|BUNDLE_BIN_PATH|BUNDLER_VERSION|BUNDLER_SETUP|RUBYGEMS_GEMDEPS)$/;

/** `given` as it was before any `bundle exec` or git hook that started Duel. */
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

export function without(env: Environment, names: RegExp): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));
}

/** Where one side is. */
export interface Location {
  /** The top of its repository. */
  tree: string;
  /** Its project. */
  root: string;
  /** The folder above the tree, or above the one that it is a copy of. */
  outside: string;
}

/** `env` for one side: what pointed into the candidate's tree points into this side's. */
export function locatedEnvironment(env: Environment, own: Location, candidate: Location): Environment {
  const moved = (path: string): string => counterpart(path, candidate.tree, own.tree);
  const located: Environment = { ...env, PWD: own.root, DUEL_CANDIDATE_ROOT: candidate.root };
  for (const name of SEARCH_PATHS) {
    // What was installed into the project, such as node_modules/.bin, exists only once, so it stays within reach.
    const both = (path: string): string[] =>
      name !== "RUBYLIB" && isWithin(candidate.tree, path) ? [moved(path), path] : [moved(path)];
    if (env[name]) located[name] = env[name].split(delimiter).flatMap(both).join(delimiter);
  }
  return located;
}

/**
 * `env` in which `ruby` and `bundle` are those of `ruby`.
 * @param usual The Ruby that `env` was set up for, if it has one.
 */
export function rubyEnvironment(env: Environment, ruby: Ruby, usual: Ruby | undefined, state: string): Environment {
  const isUsual = usual?.path === ruby.path;
  const PATH = [launchers(ruby, state), ...(isUsual ? [] : [dirname(ruby.path)]), env.PATH ?? ""].join(delimiter);
  // chruby and rvm give each Ruby gem folders that are named after it, and whose extensions no other can load.
  const series = usual?.version.split(".").slice(0, 2).join(".");
  const foreign = !isUsual && series !== undefined && `${env.GEM_HOME}${env.GEM_PATH}`.includes(series);
  return { ...(foreign ? without(env, /^GEM_(HOME|PATH|ROOT)$/) : env), PATH };
}

/** Distributions name these programs by version, or leave `bundle` out. */
function launchers(ruby: Ruby, state: string): string {
  const folder = join(state, "rubies", digest(ruby.path));
  if (entryAt(join(folder, "ruby"))) return folder;
  const bundle = `#!/bin/sh\nexec ${shellWord(ruby.path)} -x "$0" "$@"\n#!ruby\nload Gem.activate_bin_path("bundler", "bundle")\n`;
  writeWhole(join(folder, "bundle"), bundle, 0o755);
  symlinkSync(ruby.path, join(folder, "ruby"));
  return folder;
}

/** `env` in which any Ruby that a command starts finds this side's gems first, without paying for Bundler. */
export function withBundle(env: Environment, { bundle }: Version): Environment {
  return bundle ? { ...env, RUBYLIB: [...bundle.loadPath, env.RUBYLIB].filter(Boolean).join(delimiter) } : env;
}
