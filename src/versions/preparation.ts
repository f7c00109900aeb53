import { join, relative } from "node:path";
import type { Comparison } from "../engine/comparison.ts";
import { messageOf, NothingToCompare } from "../failure.ts";
import { bothSides } from "../sides.ts";
import { commitBaseline, findBaseline } from "./baseline.ts";
import { buildBaseline } from "./baseline-build.ts";
import { mayCollide } from "./build.ts";
import type { Candidate } from "./candidate.ts";
import { buildCandidate } from "./candidate-build.ts";
import { isFolder, isWithin, makeFolder } from "./files.ts";
import { gemfileOf } from "./gemfile.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { dependencyChanges, type Facts, rubyName } from "./outcome.ts";
import { layOver, type Overlay } from "./overlay.ts";
import { ownCodeCheck } from "./own-code.ts";
import { claimPlace } from "./place.ts";
import { bareVersion, type Provisioned, provision, withRuby } from "./provision.ts";
import type { Baseline, Sources } from "./version.ts";
import { isNativeSource, watchOf } from "./watch.ts";

interface LaidOut {
  version: Provisioned;
  sources: Sources;
  /** Undefined if the baseline lacks the project. */
  overlay?: Overlay;
}

/**
 * Prepares both versions.
 * @param facts Filled in as they become known, so that a failure can still be reported with them.
 */
export async function prepare(project: Candidate, facts: Facts): Promise<Comparison> {
  const { settings, repository, state, front } = project;
  const baseline = await findBaseline(project.base, repository, settings, state);
  facts.baseline.commit = baseline.commit;
  if (baseline.commit === null)
    facts.settings.base = relative(settings.project, baseline.name).replace(/^(?!\.\.)/, "./");
  const layout = layoutOf(settings, project.filesAndScripts);
  const nativeChange = await requireChange(project, baseline, layout);

  front.progress({ type: "step", text: `Preparing the baseline, ${baseline.name}` });
  const { baseline: laidOut, candidate } = await together({
    baseline: layOut(project, baseline, layout, facts.warnings),
    candidate: project.startHost().then(() => project.version()),
  });
  facts.candidate.ruby = rubyName(candidate.ruby);
  facts.baseline.ruby = rubyName(laidOut.version.ruby);
  if (laidOut.overlay) facts.dependencies = dependencyChanges({ baseline: laidOut.version, candidate });

  const building = buildCandidate(candidate, project);
  if (mayCollide(settings)) await building;
  await together({ candidate: building, baseline: build(laidOut, project) });
  const versions = await bothSides(async (side) => {
    if (side === "candidate") return project.prepared(candidate);
    return laidOut.overlay ? project.prepared(laidOut.version) : laidOut.version;
  });

  const { top, directory } = repository;
  const onBaseline = (path: string): string =>
    laidOut.overlay && isWithin(top, path) ? join(laidOut.version.tree, relative(top, path)) : path;
  return {
    versions,
    suite: project.suite(onBaseline),
    settings,
    prepareWorker: (side) =>
      side === "candidate" || laidOut.overlay
        ? project.prepareWorker(side)
        : Promise.resolve({ env: {}, async stop() {} }),
    checkLoaded: ownCodeCheck(versions, settings, project.host?.pluginNames ?? []),
    baselineMissing: laidOut.overlay ? undefined : `The baseline has no ${directory}.`,
    nativeChange,
    deadline: project.deadline,
    progress: front.progress,
  };
}

/**
 * Installs and builds the candidate's commit as a later run will need it for its baseline, which leaves it in the cache.
 * The candidate's own build will not do: it was made among the user's files, and at another path.
 */
export async function prepareForLater(project: Candidate, facts: Facts): Promise<void> {
  const { settings, repository, state, front } = project;
  if (!front.becomesBaseline || !front.cache || !repository.head) return;
  const hasBundle = gemfileOf(settings.gemfile, project.candidate, project.candidate) !== undefined;
  if (!hasBundle && !settings.build && !isFolder(join(settings.project, "ext"))) return;
  try {
    front.progress({ type: "step", text: "Preparing this commit for the pull requests that will be compared with it" });
    const baseline = commitBaseline(repository.head.commit, repository, state);
    await build(await layOut(project, baseline, layoutOf(settings, project.filesAndScripts), []), project);
  } catch (error) {
    facts.warnings.push(`This commit was not cached as a baseline for later runs. ${messageOf(error)}`);
  }
}

/** Says whether native code changed. @throws NothingToCompare if nothing watched did. */
async function requireChange(project: Candidate, baseline: Baseline, layout: Layout): Promise<boolean> {
  const { settings, repository, candidate } = project;
  const watch = watchOf(settings, layout, repository.top, gemfileOf(settings.gemfile, candidate, candidate));
  const isNative = (path: string): boolean =>
    isNativeSource(path) && (isWithin(repository.directory, path) || watch.covers(path));
  const changes = await baseline.changes((path) => watch.covers(path) || isNative(path));
  if (settings.force || changes.some(watch.covers)) return changes.some(isNative);
  throw new NothingToCompare(
    `Nothing that Duel watches differs from the baseline, ${baseline.name}. It watches ${watch.names.join(", ")}. ` +
      "Compare all the same with --force, or watch more with c.watch.",
  );
}

async function layOut(project: Candidate, baseline: Baseline, layout: Layout, warnings: string[]): Promise<LaidOut> {
  const { settings, rubies, state } = project;
  const { top, directory } = project.repository;
  const { tree, warning } = claimPlace(top, settings.project, state);
  if (warning) warnings.push(warning);
  const sources = await baseline.writeTo(tree);
  const exists = directory === "" || [...sources.paths].some((path) => isWithin(directory, path));
  const overlay = exists ? layOver(tree, sources, top, settings, layout) : undefined;
  makeFolder(tree, directory);

  const bare = bareVersion(
    "baseline",
    { tree, root: join(tree, directory), outside: baseline.outside },
    baseline.commit,
    project,
  );
  const other = await project.version();
  if (!other.ruby) return { version: bare, sources, overlay };
  const version = exists
    ? await provision(bare, rubies, project, other)
    : await withRuby(bare, other.ruby, rubies, project);
  return { version, sources, overlay };
}

async function build({ version, sources, overlay }: LaidOut, project: Candidate): Promise<void> {
  if (overlay) await buildBaseline(version, sources, overlay, project);
}

/** As `bothSides`, for work that differs. */
async function together<B, C>(work: {
  baseline: Promise<B>;
  candidate: Promise<C>;
}): Promise<{ baseline: B; candidate: C }> {
  await bothSides<unknown>((side) => work[side]);
  return { baseline: await work.baseline, candidate: await work.candidate };
}
