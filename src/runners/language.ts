import type { BuildContext } from "../build/context.ts";
import type { CannotCompare } from "../failure.ts";
import type { Result } from "../result/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { Sides } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import type { BenchmarkConvention } from "../trees/benchmark-files.ts";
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
  /** The files in `settings.project` that hold benchmarks, apart from `scripts`. That may be the baseline's folder. */
  findBenchmarks(settings: Settings): string[];
  /** Paragraphs of advice for a project that has this language's manifest, and no benchmarks. */
  howToBegin(project: string): string[];
  /** Starts slow work, such as finding the interpreter, to overlap with git. Called if `files` were found. */
  startEarly?(): void;
  /** Whether the sides must be provisioned for this language even without benchmark files, as for a command. */
  isNeeded?(settings: Settings, found: BenchmarkFiles): boolean;
  /**
   * The name of a folder of libraries in the user's checkout, if it is out of date and can be nowhere else. The run then
   * takes place in a copy of the checkout that lacks it.
   */
  staleFolder?(settings: Settings, found: BenchmarkFiles, checkout: Location): Promise<string | undefined>;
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
  /** Whether to provision the candidate again, with the baseline as the other side, even if it is not `isUnlocked`. */
  shouldFollowBaseline?(versions: Sides<Version>): boolean;
  /** Without it, the installed `dependencies` of the sides' runtimes are compared. */
  changedDependencies?(versions: Sides<Version>): Result["dependencies"];

  /** What one side's files define, without measuring. Undefined if there is nothing to load. */
  list(listing: Listing): Promise<Listed | undefined>;
  /** The error with which to stop the run, if one of a side's `errors` shows that it needed a build and had none. */
  missingBuild?(errors: string[], version: Version): CannotCompare | undefined;
  /** Whether preparing this project takes long enough for its commits to be cached as later baselines. */
  isWorthCaching?(context: BuildContext): boolean;

  /**
   * For `duel init`: the steps that a workflow needs between the checkout and Duel.
   * @param where The project's folder, absolute and within its repository.
   */
  workflowSteps?(where: { project: string; directory: string }): WorkflowStep[];
  /** For `duel init`: how a project that has this language's manifest gets its first benchmarks. */
  firstBenchmarks?(project: string): FirstBenchmarks | undefined;
}

export type WorkflowStep = { uses: string; with?: Record<string, string | boolean> } | { run: string };

export interface FirstBenchmarks {
  /** The text of each file, by its path relative to the project. */
  files: Record<string, string>;
  /** Sentences for the user. */
  advice: string[];
  /** What the user must mend before `init` can write benchmarks. */
  obstacle?: string;
}

export interface Conventions extends SourceConventions {
  /** How the language's own tools recognize benchmarks. It also shows that a change removed some. */
  benchmarks?: BenchmarkConvention;
  /** Whether a path, relative to the project, is named like one of this language's manifests or lockfiles. */
  isManifest(path: string): boolean;
  /** Whether a manifest reads this file whenever it is evaluated. Such a read does not show that a build uses it. */
  isReadByManifest?(file: string, root: string): boolean;
}

/** Paths relative to the project. */
export interface BenchmarkFiles {
  files: string[];
  /** Those that the setting `scripts` names. */
  scripts: string[];
  /** Whether the run follows this language's convention. */
  isSought?: boolean;
  /** Whether the baseline may have benchmarks in this language, though the candidate has none in any. */
  mayBeRemoved?: boolean;
}

/** A benchmark file that did not load, relative to the project. */
export interface FileFailure {
  file: string;
  error: string;
}

export type Listing = { version: Version } & Pick<Comparison, "suite" | "settings" | "prepareWorker">;

export type Listed =
  { state: "done"; definitions: Definition[]; failures: FileFailure[] } | { state: "failed"; error: CannotCompare };
