import { dirname, join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { isWithin, textOf } from "../system/files.ts";
import { namesDependencies, unrelatedProjects } from "../trees/manifests.ts";
import { isChore, isCiFile, isDocumentation, isTest, supportsTests } from "../trees/roles.ts";
import { baseOf, type SuiteFiles } from "../trees/suite-files.ts";
import type { Baseline } from "../trees/version.ts";
import type { Run } from "./run.ts";

const WATCHED_BY_DEFAULT = ["lib", "ext"];

/** Why a changed path should not matter to a benchmark, in the words of a message. */
export type Inert = "documentation" | "tests" | "repository chores" | "another project" | "ignored paths";

/**
 * Groups changed paths by the reason that they should not matter. Paths are relative to the project.
 * @returns Undefined if any of them may matter.
 */
export async function sortInert(
  paths: string[],
  run: Run,
  baseline: Baseline,
  suiteFiles: SuiteFiles,
): Promise<Map<Inert, string[]> | undefined> {
  const reasonFor = inertReasons(paths, run, baseline, suiteFiles);
  const { project, tests } = run.settings;
  const named = depthOfMatch(
    tests.filter((glob) => !glob.startsWith("!")),
    project,
  );
  // Each side runs its own tests, so a change to them or to their helpers can change what is compared.
  if (tests.length > 0 && paths.some((path) => named(path) >= 0 || supportsTests(project, path))) return undefined;
  const sorted = new Map<Inert, string[]>();
  for (const path of paths) {
    if (await run.lostBenchmarks(path, () => baseline.textOf(join(run.repository.directory, path)))) return undefined;
    const reason = await reasonFor(path);
    if (!reason) return undefined;
    if (!sorted.get(reason)?.push(path)) sorted.set(reason, [path]);
  }
  return sorted;
}

/** Returns a function that says why one of the changed `paths` should not matter, or undefined if it may. */
export function inertReasons(
  paths: string[],
  run: Run,
  baseline: Baseline,
  suiteFiles: SuiteFiles,
): (path: string) => Promise<Inert | undefined> {
  const { settings, repository } = run;
  const root = settings.project;
  const hasDefaults = WATCHED_BY_DEFAULT.every((folder, index) => settings.watch[index] === folder);
  const watched = depthOfMatch(settings.watch.slice(hasDefaults ? WATCHED_BY_DEFAULT.length : 0), root);
  const ignored = depthOfMatch(settings.ignore, root);
  const isEssential = essentials(run, suiteFiles);
  let isUnrelated: ((path: string) => boolean) | undefined;

  return async (path) => {
    if (isEssential(path)) return undefined;
    if (ignored(path) > watched(path)) return "ignored paths";
    if (watched(path) >= 0) return undefined;
    // A pipeline that runs the command holds Duel's settings as its flags.
    if (isCiFile(path)) return /\bduel\b/i.test(textOf(join(root, path)) ?? "") ? undefined : "repository chores";
    if (isChore(path)) return "repository chores";
    if (isTest(root, path)) return "tests";
    if (isDocumentation(path)) return "documentation";
    if (!path.startsWith("../")) return undefined;
    const { top, directory } = repository;
    isUnrelated ??= unrelatedProjects(top, directory, [
      ...(await baseline.files()),
      ...paths.map((it) => join(directory, it)),
    ]);
    return isUnrelated(join(directory, path)) ? "another project" : undefined;
  };
}

/** Returns a test for the benchmarks, their helpers and the manifests. Those matter even if `ignore` names them. */
function essentials(run: Run, suiteFiles: SuiteFiles): (path: string) => boolean {
  const { settings } = run;
  const root = settings.project;
  const manifests = run.languages.flatMap((language) => language.manifests(run).paths);
  const files = new Set([...suiteFiles.files, ...manifests.map((file) => relative(root, file))]);
  const benchmark = depthOfMatch([...settings.benchmarks, ...settings.scripts], root);
  return (path) =>
    files.has(path) ||
    suiteFiles.isReserved(path) ||
    benchmark(path) >= 0 ||
    (namesDependencies(path) && isWithin(dirname(join(root, path)), root));
}

/**
 * How specific the best of the patterns that cover a path is: the depth of its part without wildcards, or -1 if none
 * does. A pattern covers all that is under what it matches, and a submodule covers the patterns inside it.
 */
function depthOfMatch(patterns: string[], root: string): (path: string) => number {
  const matchers = patterns.map((pattern) => {
    const literal = resolve(root, pattern);
    const base = resolve(root, baseOf(pattern));
    const { isGlob, glob } = picomatch.scan(pattern);
    const rest = isGlob ? picomatch([glob, `${glob}/**`], { dot: true }) : undefined;
    const covers = (file: string): boolean =>
      isWithin(literal, file) || isWithin(file, base) || (isWithin(base, file) && !!rest?.(relative(base, file)));
    return (file: string): number => (covers(file) ? base.split("/").length : -1);
  });
  return (path) => Math.max(-1, ...matchers.map((depth) => depth(join(root, path))));
}
