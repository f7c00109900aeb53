import { join } from "node:path";
import { buildBaseline } from "../build/baseline-build.ts";
import { mayCollide } from "../build/build.ts";
import { layoutBuilder } from "../build/layouts/code-layouts.ts";
import { programNames, requireOwnPrograms } from "../build/programs.ts";
import { messageOf } from "../failure.ts";
import type { Facts } from "../result/stopped.ts";
import type { Comparison } from "../runners/comparison.ts";
import { unpreparedWorker } from "../runners/ruby/host/host.ts";
import { gemfileOf } from "../runners/ruby/provision/gemfile.ts";
import { ownCodeCheck } from "../runners/ruby/provision/own-code.ts";
import { bothSides, SIDES, type Side, type Sides } from "../sides.ts";
import { isFolder } from "../system/files.ts";
import { temporaryFolder } from "../system/processes.ts";
import { commitBaseline } from "../trees/baseline.ts";
import { Originals } from "../trees/originals.ts";
import { suiteFilesOf } from "../trees/suite-files.ts";
import { type BaselineTree, prepareBaselineTree } from "./baseline-tree.ts";
import { copyCandidate } from "./candidate-copy.ts";
import type { Change } from "./change.ts";
import { bareVersion, type Provisioned, type ProvisionedTrees, withRuby } from "./provision.ts";
import { dependencyChanges, rubyName } from "./repeat-arguments.ts";
import type { Run } from "./run.ts";

/** A comparison, with what it takes to run it again with the baseline's own benchmarks. */
export interface Prepared extends Comparison {
  versions: Sides<Provisioned>;
  cleanTrees(): Promise<ProvisionedTrees | undefined>;
  originals: Originals;
}

/**
 * Prepares both versions.
 * @param facts Filled in as they become known, so that a failure can still be reported with them.
 */
export async function prepare(project: Run, change: Change, facts: Facts): Promise<Prepared> {
  const { settings, repository, front } = project;
  const { baseline, suiteFiles } = change;
  front.progress({ type: "step", text: `Preparing the baseline, ${baseline.name}` });
  const originals = new Originals(change.paths, repository.directory);
  const preparing = prepareBaselineTree(project, originals.watching(baseline), suiteFiles);
  await bothSides<unknown>((side) => (side === "baseline" ? preparing : project.startHost()));
  const tree = await preparing;
  const provisioned = { baseline: tree.version, candidate: await alignedCandidate(project, tree.version) };
  for (const side of SIDES) facts[side].ruby = rubyName(provisioned[side].ruby);
  if (tree.warning) facts.warnings.push(tree.warning);
  const has = (side: Side): boolean => side === "candidate" || tree.overlay !== undefined;
  if (has("baseline")) facts.dependencies = dependencyChanges(provisioned);

  const programs = programNames(settings);
  const building = project.built(provisioned.candidate);
  if (mayCollide(settings) || programs.length > 0) await building;
  await bothSides<unknown>((side) => (side === "baseline" ? build(tree, project) : building));
  const versions = await bothSides(async (side) =>
    has(side) ? project.prepared(provisioned[side]) : provisioned[side],
  );
  if (has("baseline")) await requireOwnPrograms(programs, versions, repository.git);
  const treesOf = (candidate: Provisioned): ProvisionedTrees => ({
    versions: { ...versions, candidate },
    suite: project.suite(has("baseline") ? tree.version.tree : repository.top, candidate.tree),
    checkLoaded: ownCodeCheck({ ...versions, candidate }, settings, project.host?.pluginNames ?? []),
  });
  let copying: Promise<ProvisionedTrees | undefined> | undefined;
  const cleanTrees = (): Promise<ProvisionedTrees | undefined> => {
    copying ??= copyCandidate(project, versions, change).then(treesOf, () => undefined);
    return copying;
  };
  return {
    ...treesOf(versions.candidate),
    settings,
    prepareWorker: (side) => (has(side) ? project.prepareWorker(side) : unpreparedWorker(side)),
    baselineMissing: has("baseline") ? undefined : `The baseline has no ${repository.directory}.`,
    changed: change.paths,
    originals,
    cleanTrees,
    freshLayout: layoutBuilder(change.paths, versions, cleanTrees, project),
    deadline: project.deadline,
    progress: front.progress,
  };
}

/** Prepares the candidate beside an empty baseline, which shows whether it can run its benchmarks. */
export async function prepareAlone(project: Run): Promise<Comparison> {
  const { settings, repository, rubies, front } = project;
  const candidate = await project.ready();
  const empty = temporaryFolder();
  const bare = bareVersion("baseline", { ...project.candidate, tree: empty, root: empty }, null, project);
  return {
    versions: { baseline: candidate.ruby ? await withRuby(bare, candidate.ruby, rubies, project) : bare, candidate },
    suite: project.suite(repository.top),
    settings,
    prepareWorker: (side) => (side === "candidate" ? project.prepareWorker(side) : unpreparedWorker(side)),
    checkLoaded() {},
    baselineMissing: "The baseline could not be prepared.",
    changed: [],
    cleanTrees: async () => undefined,
    deadline: project.deadline,
    progress: front.progress,
  };
}

/**
 * Installs and builds the candidate's commit as a later run will need it for its baseline, which leaves it in the cache.
 * The candidate's own build will not do: it was made among the user's files, and at another path.
 */
export async function prepareForLater(project: Run, facts: Facts): Promise<void> {
  const { settings, repository, state, front } = project;
  if (!front.becomesBaseline || !front.cache || !repository.head) return;
  const hasBundle = gemfileOf(settings.gemfile, project.candidate, project.candidate) !== undefined;
  if (!hasBundle && !settings.build && !isFolder(join(settings.project, "ext"))) return;
  try {
    front.progress({ type: "step", text: "Preparing this commit for the pull requests that will be compared with it" });
    const baseline = commitBaseline(repository.head.commit, repository, state);
    await build(await prepareBaselineTree(project, baseline, suiteFilesOf(settings, project.filesAndScripts)), project);
  } catch (error) {
    facts.warnings.push(`This commit was not cached as a baseline for later runs. ${messageOf(error)}`);
  }
}

/**
 * A candidate with no lockfile was resolved first, and freely. If the baseline could not follow it, it follows the
 * baseline as far as it can, so that loosening a requirement is not charged with the releases that this lets in.
 */
async function alignedCandidate(project: Run, baseline: Provisioned): Promise<Provisioned> {
  const candidate = await project.version();
  if (!baseline.bundle || !candidate.bundle || candidate.bundle.isLocked) return candidate;
  const differs = dependencyChanges({ baseline, candidate }).some((gem) => gem.baseline && gem.candidate);
  return differs ? project.provision(baseline.bundle) : candidate;
}

async function build({ version, sources, overlay }: BaselineTree, project: Run): Promise<void> {
  if (overlay) await buildBaseline(version, sources, overlay, project);
}
