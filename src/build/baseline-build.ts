import { join, relative } from "node:path";
import {
  contentOf,
  digest,
  digestBytes,
  entryAt,
  ifReadable,
  removeFrom,
  stampOf,
  walk,
  writeWhole,
} from "../system/files.ts";
import { noticeReads } from "../system/reads.ts";
import type { Overlay } from "../trees/overlay.ts";
import type { Sources, Version } from "../trees/version.ts";
import { buildCommand, runBuild, toolsOf } from "./build.ts";
import type { BuildContext } from "./context.ts";
import { withKeptFolders } from "./kept-folders.ts";
import { programNames, withoutInstalling } from "./programs.ts";
import { Snapshot } from "./snapshot.ts";
import { isCompiled, projectFiles, withBackdated } from "./stale-output.ts";

/** Files that no build reads, so that a change to them alone keeps the last one. */
const NOT_SOURCE = /^(\.github\/|(README|CHANGELOG|CHANGES|HISTORY|NEWS)[^/]*$)|[/_.]duel\.rb$/;

/** This file marks a build that read test data. A build without it can be reused whatever the test data is. */
const READS_INPUTS = ".git/duel-build-reads-inputs";

/** Leaves the baseline's tree with its sources, the overlay and a finished build, and nothing else. */
export async function buildBaseline(
  version: Version,
  sources: Sources,
  overlay: Overlay,
  context: BuildContext,
): Promise<void> {
  const { tree, root } = version;
  const command = buildCommand(context.settings, version);
  if (command === undefined) return clearLeftovers(tree, overlay, context, []);

  const tools = await toolsOf(
    command,
    version,
    overlay.own.map((path) => join(tree, path)),
  );
  // Only a real build can be caught installing a program, so a build is reused only for the same programs.
  const programs = programNames(context.settings);
  const key = `build-${digest(tools, programs, inputsOf(version, sources, overlay))}`;
  const snapshot = snapshotOf(context);
  const changed = [...overlay.changedInputs].sort();
  const laidInputs = changed.map((path) => [path, ifReadable(() => digestBytes(contentOf(join(tree, path))))]);
  const keyWithInputs = changed.length > 0 ? `build-${digest(key, laidInputs)}` : key;
  let restored = await snapshot.restore(key, tree);
  if (key !== keyWithInputs && (!restored || restored.includes(READS_INPUTS))) {
    overlay.leftovers.push(...(restored ?? []).filter((path) => !sources.paths.has(path)));
    restored = await snapshot.restore(keyWithInputs, tree);
  }
  clearLeftovers(tree, overlay, context, restored ?? []);
  if (restored) return context.front.progress({ type: "step", text: "Reusing the baseline's build" });

  // A commit has no build output, but a folder may.
  const stale = version.commit ? [] : projectFiles(root).filter((path) => isCompiled(root, path));
  const inputs = walk(tree).filter(overlay.isInput);
  const inputsRead = await noticeReads(
    inputs.map((path) => join(tree, path)).filter((file) => entryAt(file)?.isFile()),
  );
  const before = new Map(walk(tree).map((path) => [path, stampOf(join(tree, path))]));
  const build = (): Promise<void> => withBackdated(root, stale, () => runBuild(command, version, context));
  await withoutInstalling(programs, version, () => withKeptFolders(version, tools, context, build));
  const written = walk(tree).filter((path) => before.get(path) !== stampOf(join(tree, path)));
  // Other jobs can read the cache, and a build may write a secret into its output, as Bootsnap does with settings.
  if (context.localFiles.areSecretsIn(tree, written)) return snapshot.discard();
  if (inputsRead().length === 0) return snapshot.save(key, tree, written);
  writeWhole(join(tree, READS_INPUTS), "");
  await snapshot.save(keyWithInputs, tree, [...written, READS_INPUTS]);
}

/** Removes what earlier runs left in the tree, except `paths`. By default those are the last build's output. */
export function clearLeftovers(
  tree: string,
  overlay: Overlay,
  context: BuildContext,
  paths = snapshotOf(context).paths,
): void {
  const kept = new Set(paths);
  for (const path of overlay.leftovers) if (!kept.has(path)) removeFrom(tree, path);
  overlay.leftovers = overlay.leftovers.filter((path) => kept.has(path));
}

function snapshotOf({ state, front }: BuildContext): Snapshot {
  return new Snapshot(join(state, "baseline-build"), front.cache);
}

/** The files and dependencies that a build is keyed on. A command may read any file, so nearly all of them count. */
function inputsOf({ tree, root, runtimes }: Version, sources: Sources, overlay: Overlay): unknown[] {
  const { laid, changedInputs } = overlay;
  const own = [...overlay.own, ...[...changedInputs].filter((path) => sources.paths.has(path))];
  const isSource = (path: string): boolean => !NOT_SOURCE.test(path);
  return [
    relative(tree, root),
    runtimes
      .flatMap(({ dependencies }) => dependencies)
      .map(({ name, version }) => `${name} ${version}`)
      .sort(),
    own
      .filter(isSource)
      .sort()
      .map((path) => [path, sources.identify(path)]),
    [...laid]
      .filter(isSource)
      .sort()
      .map((path) => [path, digestBytes(contentOf(join(tree, path)))]),
  ];
}
