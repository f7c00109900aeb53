import { basename, dirname, join, normalize, relative, resolve } from "node:path";
import picomatch from "picomatch";
import type { Settings } from "../settings/settings.ts";
import { entryAt, isWithin, textOf, walk } from "../system/files.ts";
import { isTestData } from "./roles.ts";

const FOR_BENCHMARKS = /^[._]?(duels?|bench(es|marks?|marking)?|perf(ormance)?)$/i;
const FOR_TESTS = /^(tests?|specs?)$/;
const FOR_CODE = /^(lib|app|ext)(\/|$)/;
const OFTEN_FOR_CODE = /^(src|source|exe|bin|config|packs|engines|components|gems)(\/|$)/;
const SURELY_HELPER = /(^|[/_])(duel|bench)_(helpers?|support)\.rb$/;
const LIKELY_HELPER = /(^|\/)(benchmarks?|perf|test|spec)_(helpers?|support)\.rb$/;
/** Applications use these names too, so the folder decides. */
const PERHAPS_HELPER = /(^|\/)(helpers?|support)\.rb$/;
const REQUIRE_RELATIVE = /\brequire_relative[\s(]*["']([^"'#\n]+)["']/g;

/** Which of the candidate's files are there to measure it, and not to be measured. Paths are relative to the project. */
export interface SuiteFiles {
  /** Whether a path is in a folder that holds only benchmarks and what they need. */
  isReserved(path: string): boolean;
  /** Benchmarks, helpers and fixtures. */
  files: string[];
  /** Whether a path is data for tests or benchmarks that is not among `files`. */
  isInput(path: string): boolean;
  /** The inputs that the change adds, edits or removes. */
  changedInputs: string[];
}

/**
 * A helper that is taken for code merely stays each side's own, but code that is taken for a helper would hide a
 * regression. So whatever might be code is left alone.
 * @param benchmarks The benchmark files and scripts.
 * @param changed The paths that differ from the baseline.
 */
export function suiteFilesOf(settings: Settings, benchmarks: string[], changed: string[] = []): SuiteFiles {
  const { project, config } = settings;
  const watch = settings.watch.map((pattern) => baseOf(relative(project, resolve(project, pattern))));
  const bases = [...settings.benchmarks, ...settings.scripts].map(baseOf);
  const folders = [...new Set(benchmarks.map((file) => folderOf(file, bases)))];
  const reserved = folders.filter((folder) =>
    holdsNoCode(project, folder, watch, bases.includes(folder) ? benchmarks : []),
  );
  const isReserved = (path: string): boolean =>
    reserved.some((folder) => {
      const code = watch.filter((watched) => watched !== folder && isWithin(folder, watched));
      return isWithin(folder, path) && !code.some((watched) => isWithin(watched, path));
    });

  const inReserved = reserved.flatMap((folder) => walk(join(project, folder)).map((path) => join(folder, path)));
  const files = new Set([
    ...benchmarks,
    ...(config ? [relative(project, config)] : []),
    ...inReserved.filter(isReserved),
  ]);
  // A set's iteration takes in what is added meanwhile, so helpers' helpers are found too.
  for (const file of files) for (const path of requiredBy(project, file)) if (isHelper(path, watch)) files.add(path);
  // A watched folder is code, unless it is itself a folder of inputs.
  const code = watch.filter((watched) => watched !== "" && !isTestData(project, join(watched, "input.txt")));
  const isInput = (path: string): boolean =>
    isTestData(project, path) &&
    !files.has(path) &&
    !isReserved(path) &&
    path !== settings.gemfile &&
    !code.some((watched) => isWithin(watched, path));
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

/** @param benchmarks Empty unless a glob names this very folder. */
function holdsNoCode(project: string, folder: string, watch: string[], benchmarks: string[]): boolean {
  if (/^(\.\.\/?)*$/.test(folder) || FOR_CODE.test(folder)) return false;
  if (basename(folder) === "duel") return true;
  const around = watch.filter((watched) => watched !== "" && isWithin(watched, folder));
  if (OFTEN_FOR_CODE.test(folder) || around.some((watched) => watched !== folder)) return false;
  const codeIsElsewhere = [...watch, "app"].some((path) => path !== folder && path && entryAt(join(project, path)));
  if (isForMeasuring(folder)) return around.length === 0 || codeIsElsewhere;
  const isKnown = (path: string): boolean => benchmarks.includes(path) || isHelper(path, watch);
  const ruby = walk(join(project, folder)).filter((path) => path.endsWith(".rb"));
  return codeIsElsewhere && around.length === 0 && ruby.every((path) => isKnown(join(folder, path)));
}

function isHelper(path: string, watch: string[]): boolean {
  if (SURELY_HELPER.test(path)) return true;
  const isCode =
    FOR_CODE.test(path) ||
    OFTEN_FOR_CODE.test(path) ||
    watch.some((watched) => watched !== "" && isWithin(watched, path));
  const isPlaced = PERHAPS_HELPER.test(path) && dirname(path).split("/").some(isForMeasuring);
  return !isCode && (LIKELY_HELPER.test(path) || isPlaced || isForMeasuring(path));
}

/** Whether a path lies under a top folder that is named for benchmarks or tests. */
function isForMeasuring(path: string): boolean {
  const top = path.split("/").find((segment) => segment !== "..") ?? "";
  return FOR_BENCHMARKS.test(top) || FOR_TESTS.test(top);
}

/** The files that `file` loads with `require_relative`. */
function requiredBy(project: string, file: string): string[] {
  const text = file.endsWith(".rb") ? (textOf(join(project, file)) ?? "") : "";
  return [...text.matchAll(REQUIRE_RELATIVE)]
    .map(([, name = ""]) => join(dirname(file), name.replace(/(\.rb)?$/, ".rb")))
    .filter((path) => entryAt(join(project, path)));
}
