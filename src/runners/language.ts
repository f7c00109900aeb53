import type { BuildContext } from "../build/context.ts";
import type { CannotCompare } from "../failure.ts";
import type { Result } from "../result/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { Sides } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import type { Manifests } from "../trees/overlay.ts";
import type { SourceConventions } from "../trees/suite-files.ts";
import type { Location, Version } from "../trees/version.ts";
import type { Comparison } from "./comparison.ts";
import type { Definition } from "./definition.ts";

/**
 * Finds a language's benchmark files and gives each side what they need to run. There is one for each run, so it may
 * remember what it learns. Its runner does the measuring. The methods are listed in the order in which a run calls them.
 */
export interface Language {
  readonly conventions: Conventions;
  findBenchmarks(settings: Settings): BenchmarkFiles;
  /** Paragraphs of advice for a project that has no benchmarks. */
  howToBegin(project: string): string[];
  /** Starts slow work, such as finding the interpreter, to overlap with git. Called if `files` were found. */
  startEarly?(): void;
  /** Whether the sides must be provisioned for this language. A command may need it even without benchmark files. */
  isNeeded(settings: Settings, found: BenchmarkFiles): boolean;
  /** Fills in the settings whose defaults depend on the machine or the project. */
  completeSettings?(settings: Settings, found: BenchmarkFiles, candidate: Location): Promise<Settings>;
  manifests(context: BuildContext): Manifests;
  /** Removes the variables that this language's tools set if they started Duel. It is called even if not needed. */
  cleanEnvironment?(env: Environment): Environment;

  /**
   * Chooses a side's interpreter, installs its dependencies, and returns the side with its `Runtime` added.
   * @param other Gives the other side, which may still be being provisioned. Its versions of dependencies are preferred
   *   where this side locks none. Wait for it before installing anything.
   */
  provision(version: Version, context: BuildContext, other?: () => Promise<Version>): Promise<Version>;
  /** Gives the candidate's interpreter, and no dependencies, to a baseline that lacks the project. */
  provisionEmpty(version: Version, context: BuildContext, candidate: Version): Promise<Version>;
  /** Gives a copy of the candidate the same interpreter and dependencies as the original, without installing. */
  provisionCopy(copy: Version, context: BuildContext, original: Version): Promise<Version>;
  /** Whether to provision the candidate again, with the baseline as the other side. */
  shouldFollowBaseline?(versions: Sides<Version>): boolean;
  changedDependencies(versions: Sides<Version>): Result["dependencies"];

  /** What one side's files define, without measuring. Undefined if there is nothing to load. */
  list(listing: Listing): Promise<Listed | undefined>;
  /** The error with which to stop the run, if one of a side's `errors` shows that it needed a build and had none. */
  missingBuild?(errors: string[], version: Version): CannotCompare | undefined;
  /** Whether preparing this project takes long enough for its commits to be cached as later baselines. */
  isWorthCaching(context: BuildContext): boolean;
}

export interface Conventions extends SourceConventions {
  /** Whether a path, relative to the project, is named like one of this language's manifests or lockfiles. */
  isManifest(path: string): boolean;
  /** Whether a manifest reads this file whenever it is evaluated. Such a read does not show that a build uses it. */
  isReadByManifest?(file: string, root: string): boolean;
}

/** Paths relative to the project. */
export interface BenchmarkFiles {
  files: string[];
  /** Files that were written for another benchmarking tool. */
  scripts: string[];
}

export type Listing = { version: Version } & Pick<Comparison, "suite" | "settings" | "prepareWorker">;

export type Listed =
  | { state: "done"; definitions: Definition[]; failures: { file: string; error: string }[] }
  | { state: "failed"; error: CannotCompare };
