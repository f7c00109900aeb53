import type { Side } from "../sides.ts";
import type { Environment } from "../system/processes.ts";

export interface Ruby {
  /** The interpreter itself, never a version manager's shim. */
  path: string;
  /** As RUBY_ENGINE and RUBY_ENGINE_VERSION. */
  engine: string;
  version: string;
  canFork: boolean;
  /** As `ruby --version`. */
  description: string;
  /** The version in the names of its gem folders, such as 3.4.0. */
  abi: string;
  /** The folders of its standard library and of what was installed beside it, each before any that holds it. */
  libraries: string[];
}

/** A gem of a resolved bundle. */
export interface BundledGem {
  name: string;
  version: string;
  /** A gemspec that is safe to load in a worker: null for a `path:` gem, whose own may load the library. */
  spec: string | null;
  /** The gem's folder. */
  dir: string;
}

/** One side of the comparison, checked out, installed and built. */
export interface Version {
  side: Side;
  /** The project's folder in this side's tree. */
  root: string;
  /** Null outside git. */
  commit: string | null;
  /** Null when no benchmark needs Ruby. */
  ruby: Ruby | null;
  /** The whole environment of this side's workers, commands and servers. */
  env: Environment;
  /** The bundle, resolved once so that no worker runs Bundler. Null without a Gemfile. */
  bundle: { loadPath: string[]; gems: BundledGem[] } | null;
}

/** What the candidate is compared with. Paths are relative to the top of the repository. */
export interface Baseline {
  /** Null for a folder. */
  commit: string | null;
  /** For messages. */
  name: string;
  /** As in `Location`. */
  outside: string;
  /** The paths that differ from the candidate as it is on disk, among those that matter. */
  changes(matters: (path: string) => boolean): Promise<string[]>;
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

/** Keeps folders from one run to the next where the disk does not. Neither method throws. */
export interface Cache {
  /** Whether exactly `key` was restored. After a miss the paths may hold part of an entry. */
  restore(paths: string[], key: string): Promise<boolean>;
  save(paths: string[], key: string): Promise<void>;
}
