import type { LanguageName } from "../settings/languages.ts";
import type { Side } from "../sides.ts";
import type { Environment } from "../system/processes.ts";

/** Where one side is on disk. */
export interface Location {
  /** The top of its repository. */
  tree: string;
  /** The project's folder in that tree. */
  root: string;
  /** The folder above the checkout that the tree was made from. A `.ruby-version` is looked for from there on up. */
  outside: string;
}

/** One side of the comparison, as far as it has been prepared. */
export interface Version extends Location {
  side: Side;
  /** Null for a folder, and outside git. */
  commit: string | null;
  /** The whole environment of this side's builds, workers, commands and servers. */
  env: Environment;
  /** One for each language that the run needs. */
  runtimes: Runtime[];
}

/** What a language has set up for one side: an interpreter or a compiler, and the side's libraries. */
export interface Runtime {
  /** The name under which the language is registered. */
  language: LanguageName;
  /** As reports show it, with its version. */
  name: string;
  dependencies: Dependency[];
  /** Whether the side has no lockfile, so that it took the newest releases which it allows. */
  isUnlocked?: boolean;
  /** Whether one of some loaded files is part of the named dependency. Left out if workers do not list all that they load. */
  isLoaded?(name: string, files: string[]): boolean;
  /** How to build the side when the settings give no command. `recipe` is the absolute path of the file it follows. */
  defaultBuild(): { command: string; recipe: string } | undefined;
  /**
   * The values that change what a build makes, apart from the sources and the dependencies. They become part of a cache
   * key, so they must not hold the tree's path.
   * @param files The absolute paths of the side's files.
   */
  buildInputs(files: string[], version: Version): unknown[];
  /** Whether a file, given by its absolute path, declares the dependencies or is part of one. */
  dependsOn(file: string): boolean;
  /** Returns `env` with what a command or a server needs to find this side's libraries. */
  commandEnvironment(env: Environment): Environment;
  /** The command that runs a piece of this language's source code as a process. */
  commandFor?(code: string): string[];
}

/** Returns a side with one more runtime. @param env Replaces the side's whole environment. */
export function withRuntime(version: Version, runtime: Runtime, env = version.env): Version {
  return { ...version, env, runtimes: [...version.runtimes, runtime] };
}

/** A side's runtime of one class. The side must have been provisioned for that language. */
export function runtimeIn<Own extends Runtime>({ side, runtimes }: Version, kind: new (...args: never[]) => Own): Own {
  const runtime = runtimes.find((runtime) => runtime instanceof kind);
  if (!runtime) throw new Error(`The ${side} was prepared without a ${kind.name}.`);
  return runtime as Own;
}

export interface Dependency {
  name: string;
  version: string;
  /** The folder that holds it. */
  dir: string;
  /** False if it is used in place from a folder of the user's. */
  isInstalled: boolean;
}

/** What the candidate is compared with. Paths are relative to the top of the repository. */
export interface Baseline {
  /** Null for a folder. */
  commit: string | null;
  /** How messages name it. */
  name: string;
  /** The `outside` of its `Location`. */
  outside: string;
  /** The paths that differ from the candidate as it is on disk. */
  changes(): Promise<string[]>;
  /** The paths of all its files, without writing them anywhere. */
  files(): Promise<string[]>;
  /** The text of one of its files. Undefined if it has none at that path. */
  textOf(path: string): Promise<string | undefined>;
  /** Puts the baseline's own files into a tree that Duel owns. Other files that the tree has may stay. */
  writeTo(tree: string): Promise<Sources>;
}

/** The baseline's own files. */
export interface Sources {
  paths: Set<string>;
  /** A digest of one file's content. */
  identify(path: string): string;
}
