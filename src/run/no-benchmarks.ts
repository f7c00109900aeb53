import { join, relative } from "node:path";
import picomatch from "picomatch";
import { CannotCompare, NothingToCompare } from "../failure.ts";
import type { Languages } from "../runners/all.ts";
import type { Language } from "../runners/language.ts";
import { type Settings, settingsPaths } from "../settings/settings.ts";
import { entryAt, namesIn, textOf, upFrom } from "../system/files.ts";
import { counting } from "../text/units.ts";
import { findBaseline } from "../trees/baseline.ts";
import { matchFiles } from "../trees/benchmark-files.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { STATE } from "../trees/state.ts";
import { allFiles, type FilesByLanguage, type lostBenchmarksTest, NO_FILES } from "./benchmark-files.ts";
import type { Front } from "./front.ts";
import type { Run } from "./run.ts";

/** The error for a project that has nothing to run. It says how to begin, in the languages that the project is in. */
export function noBenchmarks(settings: Settings, languages: Languages): CannotCompare {
  const { project, config, toml, benchmarks, scripts } = settings;
  const nothing = `No benchmarks found: nothing in ${project} matches ${[...benchmarks, ...scripts].join(" or ")}.`;
  const above = config || toml ? undefined : projectAbove(project, benchmarks);
  if (above) return new CannotCompare(`${nothing} Run duel in ${above}, which is set up for it.`);
  const own = languagesOf(project, languages);
  const isRuby = own.length === 0 || own.includes(languages.ruby) || scripts.length > 0;
  const advice = (own.length > 0 ? own : [languages.ruby]).flatMap((language) => language.howToBegin(project));
  return new CannotCompare([isRuby ? nothing : `No benchmarks found in ${project}.`, ...advice].join("\n\n"));
}

/** The languages that have a manifest in the project's folder. */
export function languagesOf(project: string, languages: Languages): Language[] {
  const names = namesIn(project);
  return Object.values(languages).filter(({ conventions }) => names.some((name) => conventions.isManifest(name)));
}

/** The error for a run whose candidate turned out to have no benchmark. */
export function nothingToRun({ benchmarkFiles, host, settings, found, project }: Run): CannotCompare {
  const hasFiles = benchmarkFiles.length > 0 || host?.definesBenchmarks;
  return hasFiles ? noneDefined(settings, found) : noBenchmarks(settings, project.languages);
}

/** The error for benchmark files that load, but have nothing in them to run. */
function noneDefined({ benchmarks, scripts }: Settings, { ruby, ...others }: FilesByLanguage): CannotCompare {
  const [first, ...rest] = allFiles(others);
  if (first && !ruby?.files.length) {
    const files = rest.length > 0 ? `${first} and ${counting(rest.length, "other file")} define` : `${first} defines`;
    return new CannotCompare(`No benchmarks found: ${files} none that can run here.`);
  }
  const patterns = [...benchmarks, ...scripts].join(", ");
  return new CannotCompare(
    `No benchmarks found: the files that match ${patterns} define none. Add one:\n\n  duel "sort" do\n    [3, 1, 2].sort\n  end`,
  );
}

/** A warning for each language that `runners` names in vain. */
export function idleRunners({ runners }: Settings, found: FilesByLanguage): string[] {
  const isIdle = (name: string): boolean => name !== "ruby" && allFiles({ own: found[name] ?? NO_FILES }).length === 0;
  return runners.filter(isIdle).map((name) => `The setting runners names ${name}, but it found no benchmark files.`);
}

/**
 * The baseline's benchmark files or, if it has other settings that may name some, all of its files. Undefined if it has
 * neither. This writes no files.
 */
export async function formerBenchmarks(
  settings: Settings,
  lostBenchmarks: ReturnType<typeof lostBenchmarksTest>,
  front: Front,
  opened?: Repository,
): Promise<string[] | undefined> {
  const { project } = settings;
  try {
    const base = (await front.baseline?.(settings)) ?? settings.base;
    const repository = opened ?? (await openRepository(project, front.gitEnv));
    const baseline = await findBaseline(base, repository, settings, join(project, STATE));
    const inProject = (path: string): string => relative(project, join(repository.top, path));
    const isBenchmark = picomatch([...settings.benchmarks, ...settings.scripts].filter((it) => !it.startsWith("!")));
    const files = await baseline.files();
    const named = files.filter((path) => isBenchmark(inProject(path)));
    if (named.length > 0) return named;
    for (const file of Object.values(settingsPaths(settings))) {
      const before = await baseline.textOf(relative(repository.top, file));
      if (before !== undefined && before.trim() !== textOf(file)?.trim()) return files;
    }
    for (const path of await baseline.changes()) {
      if (await lostBenchmarks(inProject(path), () => baseline.textOf(path))) return [path];
    }
    return undefined;
  } catch (error) {
    if (error instanceof CannotCompare || error instanceof NothingToCompare) return undefined;
    throw error;
  }
}

/** The nearest folder above, in the same repository, that has settings or benchmarks. */
function projectAbove(project: string, benchmarks: string[]): string | undefined {
  const top = upFrom(project).find((folder) => entryAt(join(folder, ".git"))) ?? project;
  return upFrom(project, top)
    .slice(1)
    .find(
      (folder) =>
        Object.values(settingsPaths({ project: folder })).some(entryAt) || matchFiles(folder, benchmarks).length > 0,
    );
}
