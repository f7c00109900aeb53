import { join } from "node:path";
import type { BuildContext } from "../../build/context.ts";
import type { Settings } from "../../settings/settings.ts";
import { conventionalFiles } from "../../trees/benchmark-files.ts";
import type { Manifests } from "../../trees/overlay.ts";
import { type Location, runtimeIn, type Version, withRuntime } from "../../trees/version.ts";
import type { Language, Listed, Listing } from "../language.ts";
import { listWith } from "../workers/lone-worker.ts";
import { pythonConventions } from "./conventions.ts";
import { installUnmet, ownRequirements } from "./dependencies.ts";
import { PythonEnvironment } from "./environment.ts";
import { firstBenchmarks, howToBegin, workflowSteps } from "./init.ts";
import { findPython } from "./interpreter.ts";
import { launchLonePython } from "./launch.ts";
import { manifestsOf, type Requirement, requirementsOf } from "./requirements.ts";
import { PythonRuntime } from "./runtime.ts";

/** Gives both sides the user's Python, each with its own code and, where they differ, its own dependencies. */
export class PythonLanguage implements Language {
  readonly conventions = pythonConventions;
  readonly howToBegin = howToBegin;
  readonly workflowSteps = workflowSteps;
  readonly firstBenchmarks = firstBenchmarks;
  private environment?: Promise<PythonEnvironment>;
  /** Whether the candidate asks for something that the baseline does not. It is known once that is provisioned. */
  private candidateDiffers = false;

  findBenchmarks({ project }: Settings): string[] {
    return conventionalFiles(project, this.conventions);
  }

  manifests({ candidate }: BuildContext): Manifests {
    return { paths: manifestsOf(candidate), isNamed: false };
  }

  async provision(version: Version, context: BuildContext, other?: () => Promise<Version>): Promise<Version> {
    const opposite = await other?.();
    this.environment ??= environmentOf(version, context);
    const environment = await this.environment;
    const { python, installed, ownNames } = environment;
    const declaredBy = (side: Location): Requirement[] =>
      opposite ? requirementsOf(side).filter(({ name }) => !ownNames.includes(name)) : [];
    const [all, others] = [declaredBy(version), declaredBy(opposite ?? version)];
    if (version.side === "baseline") this.candidateDiffers = ownRequirements(others, all, installed).length > 0;
    const wanted = ownRequirements(all, others, installed);
    const ownPackages = await installUnmet({ wanted, all, installed }, python, version, context);
    return withRuntime(version, new PythonRuntime(version, environment, join(context.state, "python"), ownPackages));
  }

  provisionEmpty(version: Version, context: BuildContext, candidate: Version): Promise<Version> {
    return this.provisionCopy(version, context, candidate);
  }

  async provisionCopy(copy: Version, _context: BuildContext, original: Version): Promise<Version> {
    const { environment, state, ownPackages } = runtimeIn(original, PythonRuntime);
    return withRuntime(copy, new PythonRuntime(copy, environment, state, ownPackages));
  }

  /** The user may not have installed what the change now asks for. */
  shouldFollowBaseline(): boolean {
    return this.candidateDiffers;
  }

  async list(listing: Listing): Promise<Listed> {
    return listWith(await launchLonePython(listing), listing);
  }
}

async function environmentOf(version: Version, { candidate, repository }: BuildContext): Promise<PythonEnvironment> {
  const { top, directory } = repository.origin ?? repository;
  const python = await findPython(version, { tree: top, root: join(top, directory) });
  return new PythonEnvironment(python, [...new Set([candidate.tree, top])], candidate);
}
