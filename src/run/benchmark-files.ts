import picomatch from "picomatch";
import type { Languages } from "../runners/all.ts";
import type { Suite } from "../runners/comparison.ts";
import type { BenchmarkFiles } from "../runners/language.ts";
import type { Settings } from "../settings/settings.ts";
import { isConventional, matchFiles } from "../trees/benchmark-files.ts";

/** Each language's benchmark files, by the language's name. */
export type FilesByLanguage = Record<string, BenchmarkFiles>;

export const NO_FILES: BenchmarkFiles = { files: [], scripts: [] };

/**
 * Finds the files that the settings name, and those that other languages' conventions do. The latter are looked for only
 * in the languages that `runners` names or, without it, in a project that has no Ruby benchmarks and no commands.
 */
export function findBenchmarkFiles(
  languages: Languages,
  settings: Settings,
  pluginsDefineSome = false,
): FilesByLanguage {
  const { ruby, ...others } = languages;
  const { project, runners, commands, tests } = settings;
  const languageOf = (file: string): string =>
    Object.entries(others).find(([, { conventions }]) => conventions.isSource(file))?.[0] ?? "ruby";
  const named = matchFiles(project, settings.scripts);
  const scriptsOf = (name: string): string[] => named.filter((file) => languageOf(file) === name);
  const found: FilesByLanguage = { ruby: { files: ruby.findBenchmarks(settings), scripts: scriptsOf("ruby") } };

  const hasOwn = allFiles(found).length + commands.length + tests.length > 0 || pluginsDefineSome;
  const isExcluded = excludedBy(settings);
  for (const [name, language] of Object.entries(others)) {
    const scripts = scriptsOf(name);
    const isSought = runners.length > 0 ? runners.some((it) => it === name) : !hasOwn;
    if (!isSought && scripts.length === 0) continue;
    const files = isSought ? language.findBenchmarks(settings) : [];
    found[name] = { files: files.filter((file) => !scripts.includes(file) && !isExcluded(file)), scripts, isSought };
  }
  return found;
}

export function allFiles(found: FilesByLanguage): string[] {
  return Object.values(found).flatMap(({ files, scripts }) => [...files, ...scripts]);
}

/** The files as runners are given them. */
export function suiteOf(found: FilesByLanguage): Pick<Suite, "files" | "scripts"> {
  const lists = (key: "files" | "scripts"): Record<string, string[]> =>
    Object.fromEntries(Object.entries(found).map(([name, own]) => [name, own[key]]));
  return { files: lists("files"), scripts: lists("scripts") };
}

/**
 * Returns a test of whether the baseline's copy of a file held benchmarks by a convention that this run follows, though
 * the candidate's holds none. Its `text` is asked for only if the file's name fits.
 */
export function lostBenchmarksTest(
  languages: Languages,
  found: FilesByLanguage,
  settings: Settings,
): (path: string, text: () => Promise<string | undefined> | string | undefined) => Promise<boolean> {
  const tests = Object.entries(languages).flatMap(([name, { conventions }]) =>
    found[name]?.isSought && conventions.benchmarks ? isConventional(conventions.benchmarks) : [],
  );
  const remaining = new Set(allFiles(found));
  const isExcluded = excludedBy(settings);
  return async (path, text) => {
    if (remaining.has(path) || isExcluded(path)) return false;
    for (const test of tests) if (test.byName(path) && test.byText((await text()) ?? "")) return true;
    return false;
  };
}

function excludedBy({ scripts }: Settings): (path: string) => boolean {
  return picomatch(scripts.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])));
}
