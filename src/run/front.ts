import type { Progress } from "../progress.ts";
import type { Settings } from "../settings/settings.ts";
import type { Environment } from "../system/processes.ts";
import type { Cache } from "../trees/version.ts";

/** What the command or the Action brings to a comparison. */
export interface Front {
  /** What builds, prepare blocks and benchmarks inherit. */
  env: Environment;
  progress: Progress;
  /** Added to the environment of git alone, such as credentials. */
  gitEnv?: Environment;
  /**
   * Called before any other use of git. It may fetch history, and may throw NothingToCompare. It returns the baseline
   * as `--base` would name it, or undefined to leave the choice to the settings.
   */
  baseline?(settings: Settings): Promise<string | undefined>;
  /** What `settings.ruby` should be where the user set none. Undefined leaves the Ruby on PATH. */
  defaultRuby?(project: string): Promise<string | undefined>;
  /** The Ruby, as a path or a version, of a side that has no version file. Undefined leaves the one on PATH. */
  fallbackRuby?(): Promise<string | undefined>;
  /** Installs a Ruby that the machine lacks, such as `3.4` or `jruby-10.0`, and returns its interpreter. */
  installRuby?(name: string): Promise<string>;
  /** The file that gives this run its settings, such as the workflow, relative to the project. */
  workflow?: string;
  /** Shell commands whose text may hold a secret, and so must not be in the result. */
  confidential?: string[];
  /** Whether a label may yet accept a baseline that cannot be prepared. */
  hasLabels?: boolean;
  cache?: Cache;
  /** Folders of each tree, such as `target`, to keep in the cache. */
  cachePaths?: string[];
  /** Whether later runs will have this commit as their baseline, so that its gems and build belong in the cache. */
  becomesBaseline?: boolean;
}
