import { join } from "node:path";
import type { BuildContext, BuildServices } from "../../build/context.ts";
import type { Result } from "../../result/result.ts";
import type { Settings } from "../../settings/settings.ts";
import { bySide, type Sides } from "../../sides.ts";
import type { Environment } from "../../system/processes.ts";
import { without } from "../../trees/environment.ts";
import type { Manifests } from "../../trees/overlay.ts";
import type { Location, Version } from "../../trees/version.ts";
import { changedDependencies } from "../changed-dependencies.ts";
import type { BenchmarkFiles, Language, Listed, Listing } from "../language.ts";
import { LOCKFILES, nodeConventions } from "./conventions.ts";
import { findBenchmarks } from "./find.ts";
import { firstBenchmarks, howToBegin } from "./first-benchmarks.ts";
import { MANIFEST } from "./manifest.ts";
import type { NodeServices } from "./provision/interpreter.ts";
import { missingOutput } from "./provision/missing-output.ts";
import { runtimeOf } from "./provision/runtime.ts";

export type { NodeServices };

/** What `npm run` or `npx` says of the package in which it started Duel. */
const SET_BY_NPM = /^(npm_(package|lifecycle)_.*|npm_config_(local_prefix|call|package|yes)|npm_command|INIT_CWD)$/;

/** Gives each side a Node, its libraries and its build. */
export class NodeLanguage implements Language {
  readonly conventions = nodeConventions;
  readonly findBenchmarks = findBenchmarks;
  readonly howToBegin = howToBegin;
  readonly firstBenchmarks = firstBenchmarks;
  readonly missingBuild = missingOutput;
  /** The candidate's benchmark files, which decide what is installed and built. */
  private files: string[] = [];

  constructor(
    _project: string,
    private readonly services: BuildServices & NodeServices,
  ) {}

  async completeSettings(settings: Settings, { files, scripts }: BenchmarkFiles): Promise<Settings> {
    this.files = [...files, ...scripts];
    return settings;
  }

  async staleFolder(
    settings: Settings,
    { files, scripts }: BenchmarkFiles,
    checkout: Location,
  ): Promise<string | undefined> {
    const { hasStaleLibraries } = await import("./provision/provision.ts");
    return hasStaleLibraries(checkout, [...files, ...scripts], settings) ? "node_modules" : undefined;
  }

  manifests({ candidate }: BuildContext): Manifests {
    return { paths: [MANIFEST, ...Object.keys(LOCKFILES)].map((name) => join(candidate.root, name)), isNamed: false };
  }

  cleanEnvironment(env: Environment): Environment {
    return without(env, SET_BY_NPM);
  }

  async provision(version: Version, context: BuildContext, other?: () => Promise<Version>): Promise<Version> {
    const { chooseNode, provision } = await import("./provision/provision.ts");
    const node = await chooseNode(version, this.services, { ...version, ...context.candidate, side: "candidate" });
    return provision(version, { node, files: this.files, other }, context);
  }

  async provisionEmpty(version: Version, context: BuildContext, candidate: Version): Promise<Version> {
    return (await import("./provision/provision.ts")).provisionLike(version, candidate, context, false);
  }

  async provisionCopy(copy: Version, context: BuildContext, original: Version): Promise<Version> {
    return (await import("./provision/provision.ts")).provisionLike(copy, original, context, true);
  }

  changedDependencies(versions: Sides<Version>): Result["dependencies"] {
    const sources = bySide((side) => runtimeOf(versions[side]).provided.libraries.map(({ source }) => source));
    const areShared = sources.baseline.join() === sources.candidate.join();
    return areShared ? [] : changedDependencies(bySide((side) => runtimeOf(versions[side]).dependencies));
  }

  async list(listing: Listing): Promise<Listed> {
    return (await import("./list.ts")).listBenchmarks(listing);
  }

  isWorthCaching(): boolean {
    return true;
  }
}
