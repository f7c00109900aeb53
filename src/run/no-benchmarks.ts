import { join } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Language } from "../runners/language.ts";
import { type Settings, settingsPaths } from "../settings/settings.ts";
import { entryAt, upFrom } from "../system/files.ts";
import { matchFiles } from "../trees/benchmark-files.ts";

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
