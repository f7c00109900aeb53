import { join } from "node:path";
import { clearLeftovers } from "../build/baseline-build.ts";
import { isWithin, makeFolder } from "../system/files.ts";
import { blameBaseline } from "../trees/baseline.ts";
import { makeScratchFolders } from "../trees/local-files.ts";
import { layOver, type Overlay } from "../trees/overlay.ts";
import { claimBaselineTree } from "../trees/owned-trees.ts";
import type { SuiteFiles } from "../trees/suite-files.ts";
import type { Baseline, Sources, Version } from "../trees/version.ts";
import type { Run } from "./run.ts";

/** The baseline in its tree, ready to be built. */
export interface BaselineTree {
  version: Version;
  sources: Sources;
  /** Undefined if the baseline lacks the project. */
  overlay?: Overlay;
  warning?: string;
}

/** Writes the baseline into its tree, lays the candidate's benchmarks over it, and installs its dependencies. */
export async function prepareBaselineTree(run: Run, baseline: Baseline, suiteFiles: SuiteFiles): Promise<BaselineTree> {
  const { settings, state } = run;
  const { top, directory } = run.repository;
  const { tree, warning } = claimBaselineTree(top, settings.project, state);
  const sources = await baseline.writeTo(tree).catch(blameBaseline);
  const exists = directory === "" || [...sources.paths].some((path) => isWithin(directory, path));
  const manifests = run.languages.map((language) => language.manifests(run));
  const lent = exists ? (await run.localFiles.list(run.repository)).filter((path) => !sources.paths.has(path)) : [];
  run.localFiles.lend(run.repository, lent, tree);
  const overlay = exists ? layOver(tree, sources, top, { settings, suiteFiles, manifests, lent }) : undefined;
  if (overlay) clearLeftovers(tree, overlay, run);
  makeFolder(tree, directory);
  if (exists) makeScratchFolders(run.repository, tree);

  const location = { tree, root: join(tree, directory), outside: baseline.outside, commit: baseline.commit };
  const candidate = (): Promise<Version> => run.provisioned();
  const version = await run.provision("baseline", location, async (language, version) =>
    exists ? language.provision(version, run, candidate) : language.provisionEmpty(version, run, await candidate()),
  );
  return { version, sources, overlay, warning };
}
