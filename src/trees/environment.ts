import { delimiter } from "node:path";
import { counterpart, isWithin } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import type { Location, Version } from "./version.ts";

/**
 * The variables that list folders of code. A command may start any runtime, so they all count in every run.
 * These keep the candidate's folder after the side's own, since what was installed into the project, such as
 * node_modules/.bin, exists only there.
 */
const SHARED_SEARCH_PATHS = ["PATH", "PYTHONPATH", "NODE_PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
/** These list only the side's own folder. */
const OWN_SEARCH_PATHS = ["RUBYLIB"];

export function without(env: Environment, names: RegExp): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));
}

/** Returns `env` for one side. Search paths that pointed into the candidate's tree point into this side's. */
export function locatedEnvironment(env: Environment, own: Location, candidate: Location): Environment {
  const located: Environment = { ...env, PWD: own.root, DUEL_CANDIDATE_ROOT: candidate.root };
  for (const name of [...SHARED_SEARCH_PATHS, ...OWN_SEARCH_PATHS]) {
    const move = (path: string): string[] => [
      counterpart(path, candidate.tree, own.tree),
      ...(SHARED_SEARCH_PATHS.includes(name) && isWithin(candidate.tree, path) ? [path] : []),
    ];
    if (env[name]) located[name] = env[name].split(delimiter).flatMap(move).join(delimiter);
  }
  return located;
}

/** The environment of a side's commands and servers. @param added Variables to set on top of the side's. */
export function commandEnvironment({ env, runtimes }: Version, added: Environment = {}): Environment {
  return runtimes.reduce((whole, runtime) => runtime.commandEnvironment(whole), { ...env, ...added });
}
