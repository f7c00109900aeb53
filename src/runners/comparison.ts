import type { Progress } from "../progress.ts";
import type { ChangedCode } from "../reach/changed-code.ts";
import type { ChangedFile, Result } from "../result/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { Side, Sides } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import type { Version } from "../trees/version.ts";
import type { Definition } from "./definition.ts";

/** Runs the project's `prepare(:worker)` blocks for one new worker. */
export type PrepareWorker = (side: Side) => Promise<{ env: Environment; stop(): Promise<void> }>;

/** The candidate's benchmarks, which both sides run. */
export interface Suite {
  /** By the language's name, its benchmark files, relative to the project. Each side loads them from its own tree. */
  files: Record<string, string[]>;
  /** Likewise, the files that the setting `scripts` names. */
  scripts: Record<string, string[]>;
  /** For each side, the absolute path of `.duel.rb`, if there is one. */
  config: Sides<string> | null;
  /** What the host learnt of the plugins in use, for workers to load the same copy. Opaque outside Ruby. */
  plugins: unknown;
  pluginNames: string[];
  /** Whether Ruby has anything to load: benchmark files, scripts, or plugins that define benchmarks. */
  needsRuby: boolean;
  /** Set in a replay or a bisection, where the files may be newer than the code of either side. */
  isFixed?: boolean;
}

/** One language's benchmark files and scripts. */
export function filesOf({ files, scripts }: Suite, language: string): string[] {
  return [...(files[language] ?? []), ...(scripts[language] ?? [])];
}

/** Both versions, in some pair of folders. */
export interface Trees {
  versions: Sides<Version>;
  suite: Suite;
  /** Whether to stop the run if a worker loads the other side's code. False when only one side is being tried. */
  checksOwnCode: boolean;
}

/** All that the runners need to judge a change. */
export interface Comparison extends Trees {
  settings: Settings;
  prepareWorker: PrepareWorker;
  /** The paths that the change adds, edits or removes, relative to the project. */
  changed: string[];
  /** Those of them that should not matter: documentation, tests, chores, other projects and ignored paths. */
  inert?: string[];
  /** The lines to trace. Without it, nothing is traced. */
  code?: ChangedCode;
  /** Is given the files that workers are seen to load, on either side. */
  loaded?: Set<string>;
  /** When an HTML report will be made, whose flame graphs are worth more profiling than causes need. */
  html?: "always" | "of findings";
  /** Set when the project does not exist on the baseline: the reason to skip each benchmark that the candidate runs. */
  baselineMissing?: string;
  /** The versions with a copy of the candidate that lacks what only a checkout has. Undefined if none can be made. */
  cleanTrees(): Promise<Trees | undefined>;
  /**
   * Present if the change touches native code, whose timings move with its layout. It builds both sides again, each with
   * a random layout, in place of the last that it built. Undefined if that cannot be done.
   */
  freshLayout?(): Promise<Trees | undefined>;
  /** The `performance.now()` at which the time limit is reached. */
  deadline: number;
  progress: Progress;
}

export interface Judgement extends Pick<Result, "benchmarks" | "across" | "shard" | "trials" | "warnings"> {
  /** All that the suite's files define on each side, whatever the filter and the shard. */
  defined: Sides<Definition[]>;
  changed_files: ChangedFile[] | null;
}
