import { basename, dirname, join, normalize, relative, resolve } from "node:path";
import picomatch from "picomatch";
import type { Settings } from "../settings/settings.ts";
import { entryAt, isWithin, namesIn, walk } from "../system/files.ts";
import { InnerSuites } from "./inner-suites.ts";
import { isTestData } from "./roles.ts";

const FOR_BENCHMARKS = /^[._]?(duels?|bench(es|marks?|marking)?|perf(ormance)?)$/i;
const FOR_TESTS = /^(tests?|specs?)$/;
const FOR_CODE = /^(lib|app|ext)(\/|$)/;
const OFTEN_FOR_CODE = /^(src|source|exe|bin|config|packs|engines|components|gems)(\/|$)/;

/** How to read one language's source files. Paths are relative to the project. */
export interface SourceConventions {
  isSource(path: string): boolean;
  /** Whether a file may be code under test even in a folder that is named for benchmarks. That folder is not shared. */
  isCodeUnderTest?(path: string): boolean;
  /** Whether a path is among installed libraries or a build's output. Each side makes its own, even among the benchmarks. */
  isGenerated?(path: string): boolean;
  /** Whether a file is compiled as one with the benchmarks in its folder, so that it must come from the same side. */
  isCompanion?(path: string): boolean;
  /** Whether code can use this source file only by importing it. If so, it may be a helper even in a folder of code. */
  needsImport?(path: string): boolean;
  /** How strongly a file's name alone says that it is a helper of benchmarks or tests. */
  helperName(path: string): "surely" | "likely" | "perhaps" | undefined;
  /** The project's files that `file` loads by a relative path. */
  loadedBy(project: string, file: string): string[];
}

/** The candidate's benchmarks and the files that support them. Paths are relative to the project. */
export interface SuiteFiles {
  /** Whether a path is in a folder that holds only benchmarks and what they need, or is a benchmark's companion. */
  isReserved(path: string): boolean;
  /** Benchmarks, helpers and fixtures. */
  files: string[];
  /** Whether a path is data for tests or benchmarks that is not among `files`. */
  isInput(path: string): boolean;
  /** The inputs that the change adds, edits or removes. */
  changedInputs: string[];
}

interface Rules {
  /** The watched folders, which hold the code under test. */
  watch: string[];
  languages: SourceConventions[];
}

/**
 * Finds the files that both sides take from the candidate. A file that might be code under test is never among them:
 * sharing it would hide a regression, whereas a helper that is not shared does little harm.
 * @param benchmarks The benchmark files and scripts.
 * @param changed The paths that differ from the baseline.
 */
export function suiteFilesOf(
  settings: Settings,
  languages: SourceConventions[],
  benchmarks: string[],
  changed: string[] = [],
): SuiteFiles {
  const { project, config, toml } = settings;
  const watch = settings.watch.map((pattern) => baseOf(relative(project, resolve(project, pattern))));
  const bases = [...settings.benchmarks, ...settings.scripts].map(baseOf);
  const folders = [...new Set(benchmarks.map((file) => folderOf(file, bases)))];
  // Every project watches `lib` and `ext`, so that says nothing of the folders in them.
  const inner = new InnerSuites(
    project,
    languages,
    benchmarks,
    watch.filter((watched) => !/^(lib|ext)$/.test(watched)),
  );
  const reserved = folders.filter(
    (folder) =>
      inner.around(folder) ||
      holdsNoCode(project, folder, { watch, languages }, bases.includes(folder) ? benchmarks : []),
  );
  const isGenerated = (path: string): boolean => languages.some((language) => language.isGenerated?.(path));
  const homes = new Set(benchmarks.map(dirname));
  const isCompanion = (path: string): boolean =>
    homes.has(dirname(path)) && languages.some((language) => language.isCompanion?.(path));
  const isReserved = (path: string): boolean =>
    isCompanion(path) ||
    reserved.some((folder) => {
      const code = watch.filter((watched) => watched !== folder && isWithin(folder, watched));
      return isWithin(folder, path) && !code.some((watched) => isWithin(watched, path));
    });

  const inReserved = reserved.flatMap((folder) =>
    walk(join(project, folder), isGenerated).map((path) => join(folder, path)),
  );
  const files = new Set([
    ...benchmarks,
    ...[config, toml].flatMap((path) => (path ? relative(project, path) : [])),
    ...inReserved.filter(isReserved),
    ...[...homes].flatMap((home) => namesIn(join(project, home)).map((name) => join(home, name))).filter(isCompanion),
  ]);
  const isShared = (path: string): boolean =>
    (isHelper(path, { watch, languages }) || inner.around(path) !== undefined) && !isGenerated(path);
  // The loop also visits the files that it adds, so it finds the helpers that other helpers load.
  for (const file of files) {
    const loaded = languages.flatMap((language) => language.loadedBy(project, file));
    for (const path of loaded) if (isShared(path)) files.add(path);
  }
  // A watched folder is code, unless it is itself a folder of inputs.
  const code = watch.filter((watched) => watched !== "" && !isTestData(project, join(watched, "input.txt")));
  const isInput = (path: string): boolean =>
    ((isTestData(project, path) && !code.some((watched) => isWithin(watched, path))) || inner.isData(path)) &&
    !files.has(path) &&
    !isReserved(path) &&
    path !== settings.gemfile;
  return { isReserved, files: [...files], isInput, changedInputs: changed.filter(isInput) };
}

/** The part of a glob that has no wildcard. */
export function baseOf(pattern: string): string {
  return normalize(picomatch.scan(pattern).base).replace(/^\.$|\/$/, "");
}

/** The outermost folder around a benchmark file that is named for benchmarks, or else the one that its glob names. */
function folderOf(file: string, bases: string[]): string {
  const segments = file.split("/").slice(0, -1);
  const named = segments.findIndex((segment) => FOR_BENCHMARKS.test(segment));
  if (named >= 0) return segments.slice(0, named + 1).join("/");
  return bases.find((base) => base !== "" && base !== file && isWithin(base, file)) ?? segments.join("/");
}

/**
 * Whether a folder of benchmarks is free of code under test, so that all of it can be shared.
 * @param benchmarks Empty unless a glob names exactly this folder.
 */
function holdsNoCode(project: string, folder: string, rules: Rules, benchmarks: string[]): boolean {
  const { watch, languages } = rules;
  if (/^(\.\.\/?)*$/.test(folder) || FOR_CODE.test(folder)) return false;
  const telling = languages.filter((language) => language.isCodeUnderTest);
  const isCode = (path: string): boolean => telling.some((language) => language.isCodeUnderTest?.(join(folder, path)));
  if (telling.length > 0 && walk(join(project, folder)).some(isCode)) return false;
  if (basename(folder) === "duel") return true;
  const around = watch.filter((watched) => watched !== "" && isWithin(watched, folder));
  if (OFTEN_FOR_CODE.test(folder) || around.some((watched) => watched !== folder)) return false;
  const codeIsElsewhere = [...watch, "app"].some((path) => path !== folder && path && entryAt(join(project, path)));
  if (isForMeasuring(folder)) return around.length === 0 || codeIsElsewhere;
  const isKnown = (path: string): boolean => benchmarks.includes(path) || isHelper(path, rules);
  const sources = walk(join(project, folder)).filter((path) => languages.some((language) => language.isSource(path)));
  return codeIsElsewhere && around.length === 0 && sources.every((path) => isKnown(join(folder, path)));
}

function isHelper(path: string, { watch, languages }: Rules): boolean {
  const byName = languages.map((language) => language.helperName(path));
  if (byName.includes("surely")) return true;
  const isCode =
    FOR_CODE.test(path) ||
    OFTEN_FOR_CODE.test(path) ||
    watch.some((watched) => watched !== "" && isWithin(watched, path));
  // Applications have files named `helpers` or `support` too, so for those the folder decides.
  const isPlaced = byName.includes("perhaps") && dirname(path).split("/").some(isForMeasuring);
  return !isCode && (byName.includes("likely") || isPlaced || isForMeasuring(path));
}

/** Whether a path lies under a top folder that is named for benchmarks or tests. */
export function isForMeasuring(path: string): boolean {
  const top = path.split("/").find((segment) => segment !== "..") ?? "";
  return FOR_BENCHMARKS.test(top) || FOR_TESTS.test(top);
}
