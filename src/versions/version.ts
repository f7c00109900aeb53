import type { Side } from "../sides.ts";
import type { Environment } from "../system/processes.ts";

export interface Ruby {
  /** The interpreter itself, never a version manager's shim. */
  path: string;
  /** As RUBY_ENGINE and RUBY_ENGINE_VERSION. */
  engine: string;
  version: string;
  canFork: boolean;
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

/** Keeps folders from one run to the next where the disk does not. Neither method throws. */
export interface Cache {
  /** Whether exactly `key` was restored. After a miss the paths may hold part of an entry. */
  restore(paths: string[], key: string): Promise<boolean>;
  save(paths: string[], key: string): Promise<void>;
}
