import { join } from "node:path";
import { clearLeftovers } from "../build/baseline-build.ts";
import { CannotCompare } from "../failure.ts";
import { isWithin, makeFolder } from "../system/files.ts";
import type { Layout } from "../trees/layout.ts";
import { layOver, type Overlay } from "../trees/overlay.ts";
import { claimPlace } from "../trees/place.ts";
import type { Baseline, Sources } from "../trees/version.ts";
import type { Candidate } from "./candidate.ts";
import { bareVersion, type Provisioned, withGems, withRuby } from "./provision.ts";

/** The baseline in its tree, ready to be built. */
export interface BaselineTree {
  version: Provisioned;
  sources: Sources;
  /** Undefined if the baseline lacks the project. */
  overlay?: Overlay;
  warning?: string;
}

export async function prepareBaselineTree(
  project: Candidate,
  baseline: Baseline,
  layout: Layout,
): Promise<BaselineTree> {
  const { settings, rubies, state } = project;
  const { top, directory } = project.repository;
  const { tree, warning } = claimPlace(top, settings.project, state);
  const sources = await baseline.writeTo(tree).catch(blameBaseline);
  const exists = directory === "" || [...sources.paths].some((path) => isWithin(directory, path));
  const overlay = exists ? layOver(tree, sources, top, settings, layout) : undefined;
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
