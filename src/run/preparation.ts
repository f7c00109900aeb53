import { buildBaseline } from "../build/baseline-build.ts";
import { mayCollide } from "../build/build.ts";
import { layoutBuilder } from "../build/layouts/code-layouts.ts";
import { programNames, requireOwnPrograms } from "../build/programs.ts";
import { messageOf } from "../failure.ts";
import type { Result } from "../result/result.ts";
import type { Facts } from "../result/stopped.ts";
import { changedDependencies } from "../runners/changed-dependencies.ts";
import type { Comparison, Trees } from "../runners/comparison.ts";
import type { LanguageName } from "../settings/languages.ts";
import { bothSides, bySide, SIDES, type Side, type Sides } from "../sides.ts";
import { temporaryFolder } from "../system/processes.ts";
import { commitBaseline } from "../trees/baseline.ts";
import { makeScratchFolders } from "../trees/local-files.ts";
import { Originals } from "../trees/originals.ts";
import type { Dependency, Version } from "../trees/version.ts";
import { type BaselineTree, prepareBaselineTree } from "./baseline-tree.ts";
import { copyCandidate } from "./candidate-copy.ts";
import type { Change } from "./change.ts";
import { IgnoredInputs } from "./ignored-inputs.ts";
import { inertReasons } from "./inert-paths.ts";
import type { Run } from "./run.ts";

/** A comparison, with what it takes to run it again with the baseline's own benchmarks. */
export interface Prepared extends Comparison {
  originals: Originals;
  /** Gives Duel's trees the ignored inputs that were too large to copy unasked. False if the baseline lacked none. */
  giveLargeInputs(): Promise<boolean>;
}

/**
 * Prepares both versions.
 * @param facts Filled in as they become known, so that a failure can still be reported with them.
 */
export async function prepare(run: Run, change: Change, facts: Facts): Promise<Prepared> {
  const { settings, repository, front } = run;
  const { baseline, suiteFiles } = change;
  front.progress({ type: "step", text: `Preparing the baseline, ${baseline.name}` });
  const originals = new Originals(change.paths, repository.directory);
  const findingIgnored = IgnoredInputs.find(repository, suiteFiles);
  const preparing = prepareBaselineTree(run, originals.watching(baseline), suiteFiles);
  await bothSides<unknown>((side) => (side === "baseline" ? preparing : run.startHost()));
  const tree = await preparing;
  const provisioned = { baseline: tree.version, candidate: await alignedCandidate(run, tree.version) };
  for (const side of SIDES) for (const { language, name } of provisioned[side].runtimes) facts[side][language] = name;
  if (tree.warning) facts.warnings.push(tree.warning);
  const has = (side: Side): boolean => side === "candidate" || tree.overlay !== undefined;
  if (has("baseline")) facts.dependencies = dependenciesThatDiffer(run, provisioned);

  const programs = programNames(settings);
  const building = run.built(provisioned.candidate);
  if (mayCollide(settings) || programs.length > 0) await building;
  await bothSides<unknown>((side) => (side === "baseline" ? build(tree, run) : building));
  const versions = await bothSides(async (side) => (has(side) ? run.prepared(provisioned[side]) : provisioned[side]));
  if (has("baseline")) await requireOwnPrograms(programs, versions, repository.git);
  const ignored = await findingIgnored;
  if (has("baseline")) ignored.giveSmall(tree.version.tree);
  const treesOf = (candidate: Version): Trees => ({
    versions: { ...versions, candidate },
    suite: run.suite(has("baseline") ? tree.version.tree : repository.top, candidate.tree),
    checksOwnCode: true,
  });
  let copying: Promise<Trees | undefined> | undefined;
  const cleanTrees = (): Promise<Trees | undefined> => {
    copying ??= copyCandidate(run, versions, change).then(treesOf, () => undefined);
    return copying;
  };
  const reasons = await Promise.all(change.paths.map(inertReasons(change.paths, run, baseline, suiteFiles)));
  return {
    ...treesOf(versions.candidate),
    settings,
    prepareWorker: run.workerPreparer(...SIDES.filter(has)),
    baselineMissing: has("baseline") ? undefined : `The baseline has no ${repository.directory}.`,
    changed: change.paths,
    inert: change.paths.filter((_, index) => reasons[index]),
    originals,
    async giveLargeInputs() {
      // A copy of the candidate that is made later takes whatever the baseline has.
      const copy = await copying;
      if (copy) ignored.giveRest(copy.versions.candidate.tree);
      return ignored.giveRest(tree.version.tree);
    },
    cleanTrees,
    freshLayout: layoutBuilder(change.paths, versions, cleanTrees, run),
    deadline: run.deadline,
    progress: front.progress,
  };
}

/** Prepares the candidate beside an empty baseline, which shows whether it can run its benchmarks. */
export async function prepareAlone(run: Run): Promise<Comparison> {
  const { settings, repository, front } = run;
  const candidate = await run.ready();
  const empty = temporaryFolder();
  const location = { ...run.candidate, tree: empty, root: empty, commit: null };
  const baseline = await run.provision("baseline", location, (language, version) =>
    language.provisionEmpty(version, run, candidate),
  );
  return {
    versions: { baseline, candidate },
    suite: run.suite(repository.top),
    settings,
    prepareWorker: run.workerPreparer("candidate"),
    checksOwnCode: false,
    baselineMissing: "The baseline could not be prepared.",
    changed: [],
    cleanTrees: async () => undefined,
    deadline: run.deadline,
    progress: front.progress,
  };
}

/**
 * Installs and builds the candidate's commit as a later run will need it for its baseline, which leaves it in the cache.
 * The candidate's own build will not do: it was made among the user's files, and at another path.
 */
export async function prepareForLater(run: Run, facts: Facts): Promise<void> {
  const { settings, repository, state, front } = run;
  const { commit } = run.project;
  if (!front.becomesBaseline || !front.cache || !commit) return;
  if (!settings.build && !run.languages.some((language) => language.isWorthCaching?.(run))) return;
  try {
    front.progress({ type: "step", text: "Preparing this commit for the pull requests that will be compared with it" });
    const baseline = commitBaseline(commit, repository, state);
    await build(await prepareBaselineTree(run, baseline, run.suiteFiles()), run);
  } catch (error) {
    facts.warnings.push(`This commit was not cached as a baseline for later runs. ${messageOf(error)}`);
  }
}

function dependenciesThatDiffer(run: Run, versions: Sides<Version>): Result["dependencies"] {
  return versions.candidate.runtimes.flatMap(({ language }) => differingIn(language, run, versions));
}

function differingIn(language: LanguageName, { project }: Run, versions: Sides<Version>): Result["dependencies"] {
  const installed = (side: Side): Dependency[] =>
    versions[side].runtimes
      .flatMap((runtime) => (runtime.language === language ? runtime.dependencies : []))
      .filter(({ isInstalled }) => isInstalled);
  return project.languages[language]?.changedDependencies?.(versions) ?? changedDependencies(bySide(installed));
}

/**
 * A candidate with no lockfile is resolved first, and may take newer releases than the baseline allows. It is then
 * provisioned again, to take the baseline's where it can, so that loosening a requirement is not blamed for them.
 */
async function alignedCandidate(run: Run, baseline: Version): Promise<Version> {
  const candidate = await run.provisioned();
  const versions = { baseline, candidate };
  const hasDrifted = candidate.runtimes.some(
    ({ isUnlocked, language }) =>
      isUnlocked && differingIn(language, run, versions).some((it) => it.baseline && it.candidate),
  );
  const follows = hasDrifted || run.languages.some((language) => language.shouldFollowBaseline?.(versions));
  return follows ? run.provisionCandidate(baseline) : candidate;
}

async function build({ version, sources, overlay }: BaselineTree, run: Run): Promise<void> {
  if (!overlay) return;
  await buildBaseline(version, sources, overlay, run);
  // Clearing away an earlier build's output also removes the folders that this leaves empty.
  makeScratchFolders(run.repository, version.tree);
}
