import { join } from "node:path";
import { clearLeftovers } from "../build/baseline-build.ts";
import { CannotCompare } from "../failure.ts";
import { isWithin, makeFolder } from "../system/files.ts";
import { layOver, type Overlay } from "../trees/overlay.ts";
import { claimBaselineTree } from "../trees/owned-trees.ts";
import type { SuiteFiles } from "../trees/suite-files.ts";
import type { Baseline, Sources } from "../trees/version.ts";
import { bareVersion, type Provisioned, withGems, withRuby } from "./provision.ts";
import type { Run } from "./run.ts";

/** The baseline in its tree, ready to be built. */
export interface BaselineTree {
  version: Provisioned;
  sources: Sources;
  /** Undefined if the baseline lacks the project. */
  overlay?: Overlay;
  warning?: string;
}

export async function prepareBaselineTree(
  project: Run,
  baseline: Baseline,
  suiteFiles: SuiteFiles,
): Promise<BaselineTree> {
  const { settings, rubies, state } = project;
  const { top, directory } = project.repository;
  const { tree, warning } = claimBaselineTree(top, settings.project, state);
  const sources = await baseline.writeTo(tree).catch(blameBaseline);
  const exists = directory === "" || [...sources.paths].some((path) => isWithin(directory, path));
  const overlay = exists ? layOver(tree, sources, top, settings, suiteFiles) : undefined;
  if (overlay) clearLeftovers(tree, overlay, project);
  makeFolder(tree, directory);

  const location = { tree, root: join(tree, directory), outside: baseline.outside };
  let version = bareVersion("baseline", location, baseline.commit, project);
  const { ruby, bundle } = await project.version();
  if (ruby)
    version = await withRuby(
      version,
      exists ? await rubies.choose(settings.ruby, version).catch(blameBaseline) : ruby,
      rubies,
      project,
    );
  if (exists) version = await withGems(version, project, bundle);
  return { version, sources, overlay, warning };
}

function blameBaseline(error: unknown): never {
  throw error instanceof CannotCompare ? new CannotCompare(`For the baseline: ${error.message}`, "baseline") : error;
}
