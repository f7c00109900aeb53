import { join, relative } from "node:path";
import picomatch from "picomatch";
import { CannotCompare, NothingToCompare } from "../failure.ts";
import type { Language } from "../runners/language.ts";
import { type Settings, settingsPaths } from "../settings/settings.ts";
import { entryAt, textOf, upFrom } from "../system/files.ts";
import { findBaseline } from "../trees/baseline.ts";
import { matchFiles } from "../trees/benchmark-files.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { STATE } from "../trees/state.ts";
import type { Front } from "./front.ts";

/** The error for a project that has nothing to run. It says how to begin. */
export function noBenchmarks(
  { project, config, toml, benchmarks, scripts }: Settings,
  languages: Language[],
): CannotCompare {
  const nothing = `No benchmarks found: nothing in ${project} matches ${[...benchmarks, ...scripts].join(" or ")}.`;
  const above = config || toml ? undefined : projectAbove(project, benchmarks);
  if (above) return new CannotCompare(`${nothing} Run duel in ${above}, which is set up for it.`);
  return new CannotCompare([nothing, ...languages.flatMap((language) => language.howToBegin(project))].join("\n\n"));
}

/** The error for benchmark files that load, but have nothing in them to run. */
export function noneDefined({ benchmarks, scripts }: Settings): CannotCompare {
  const patterns = [...benchmarks, ...scripts].join(", ");
  return new CannotCompare(
    `No benchmarks found: the files that match ${patterns} define none. Add one:\n\n  duel "sort" do\n    [3, 1, 2].sort\n  end`,
  );
}

/** Whether the baseline has benchmark files, or other settings that may name some. This writes no files. */
export async function mayHaveHadBenchmarks(settings: Settings, front: Front, opened?: Repository): Promise<boolean> {
  const { project } = settings;
  try {
    const base = (await front.baseline?.(settings)) ?? settings.base;
    const repository = opened ?? (await openRepository(project, front.gitEnv));
    const baseline = await findBaseline(base, repository, settings, join(project, STATE));
    const isBenchmark = picomatch([...settings.benchmarks, ...settings.scripts].filter((it) => !it.startsWith("!")));
    const files = await baseline.files();
    if (files.some((path) => isBenchmark(relative(project, join(repository.top, path))))) return true;
    for (const file of Object.values(settingsPaths(settings))) {
      const before = await baseline.textOf(relative(repository.top, file));
      if (before !== undefined && before.trim() !== textOf(file)?.trim()) return true;
    }
    return false;
  } catch (error) {
    if (error instanceof CannotCompare || error instanceof NothingToCompare) return false;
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
