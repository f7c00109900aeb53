import { join } from "node:path";
import { type ChangedCode, changedSources, haveSameCode } from "../reach/changed-code.ts";
import { bySide, SIDES, type Sides } from "../sides.ts";
import { entryAt, isWithin, textOf, walk } from "../system/files.ts";
import { namesDependencies } from "../trees/manifests.ts";
import { isScript, isSource, preparesProject } from "../trees/roles.ts";
import { baseOf, isForMeasuring } from "../trees/suite-files.ts";
import type { Change } from "./change.ts";
import { inertReasons } from "./inert-paths.ts";
import type { Prepared } from "./preparation.ts";
import type { Run } from "./run.ts";

/** Finds the changed lines of the code under test, and each side's texts of its changed files. */
export async function changedCode(
  run: Run,
  change: Change,
  { originals, versions }: Prepared,
): Promise<ChangedCode & { texts: Sides<Map<string, string>> }> {
  const { root } = versions.candidate;
  const isUnderTest = underTest(run, change);
  const paths = { baseline: originals.paths, candidate: change.paths.flatMap((path) => filesAt(root, path)).sort() };
  const texts = bySide(() => new Map<string, string>());
  for (const side of SIDES) {
    for (const path of paths[side]) {
      if (!(await isUnderTest(path))) continue;
      texts[side].set(path, (side === "baseline" ? originals.textOf(path) : textOf(join(root, path))) ?? "");
    }
  }
  const isCosmetic = (path: string): boolean => {
    const [baseline, candidate] = [texts.baseline.get(path), texts.candidate.get(path)];
    const isKnown = run.languages.some(({ conventions }) => conventions.isSource(path));
    return isKnown && baseline !== undefined && candidate !== undefined && haveSameCode(path, { baseline, candidate });
  };
  return {
    texts,
    // A path is listed even if only its mode changed, or if an uncommitted edit undoes a committed one.
    files: changedSources(texts).filter(({ file }) => texts.baseline.get(file) !== texts.candidate.get(file)),
    isCosmetic: change.paths.length > 0 && change.paths.every(isCosmetic),
  };
}

/** Returns a test that leaves out tests, benchmarks, manifests, data, documentation and ignored paths. */
function underTest(run: Run, { paths, baseline, suiteFiles }: Change): (path: string) => Promise<boolean> {
  const { project, watch } = run.settings;
  const reasonToSkip = inertReasons(paths, run, baseline, suiteFiles);
  const ofSuite = new Set(suiteFiles.files);
  const watched = watch.map(baseOf).filter(Boolean);
  const isCode = (path: string): boolean =>
    (isSource(path) || isScript(project, path)) && !namesDependencies(path) && !preparesProject(path);
  const measures = (path: string): boolean =>
    ofSuite.has(path) ||
    suiteFiles.isReserved(path) ||
    (isForMeasuring(path) && !watched.some((folder) => isWithin(folder, path)));
  return async (path) => isCode(path) && !measures(path) && (await reasonToSkip(path)) === undefined;
}

/** A changed submodule is listed as one path. A link has no lines of its own. */
function filesAt(root: string, path: string): string[] {
  const inside = entryAt(join(root, path))?.isDirectory() ? walk(join(root, path)) : [""];
  return inside.map((inner) => join(path, inner)).filter((file) => entryAt(join(root, file))?.isFile());
}
