import { join } from "node:path";
import { globSync } from "tinyglobby";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import { entryAt, textOf, upFrom } from "../system/files.ts";
import { STATE } from "./state.ts";

const NEVER = [`**/${STATE}/**`, "**/node_modules/**", "**/vendor/bundle/**", "**/.git/**"];
const SCRIPTS_SHOWN = 10;

/** The files in `project` that match, relative to it and in order. */
export function matchFiles(project: string, patterns: string[]): string[] {
  return patterns.length > 0
    ? globSync(patterns, { cwd: project, ignore: NEVER, expandDirectories: false }).sort()
    : [];
}

/** The benchmark-ips scripts in the places where projects keep them. */
export function findScripts(project: string): string[] {
  const likely = ["{bench,perf}*/**/*.rb", "*/{bench,perf}*/**/*.rb", "{,*/}*{bench,perf}*.rb"];
  return matchFiles(project, likely).filter((file) => textOf(join(project, file))?.includes("Benchmark.ips"));
}

/** The failure of a project that has nothing to run, with the ways to begin. */
export function noBenchmarks({ project, config, benchmarks, scripts }: Settings): CannotCompare {
  const nothing = `No benchmarks found: nothing in ${project} matches ${[...benchmarks, ...scripts].join(" or ")}.`;
  const above = config ? undefined : projectAbove(project, benchmarks);
  if (above) return new CannotCompare(`${nothing} Run duel in ${above}, which is set up for it.`);
  const found = findScripts(project);
  const paragraphs = [
    nothing,
    'Run "duel init", or write duel/first_duel.rb:',
    '  duel "sort" do\n    [3, 1, 2].sort\n  end',
  ];
  if (found.length > 0) {
    const shown = found.slice(0, SCRIPTS_SHOWN).map((file) => `  ${file}`);
    paragraphs.push("These benchmark-ips scripts can run as they are, with --scripts GLOB:", shown.join("\n"));
  }
  return new CannotCompare(paragraphs.join("\n\n"));
}

/** The nearest folder above, in the same repository, that has settings or benchmarks. */
function projectAbove(project: string, benchmarks: string[]): string | undefined {
  const top = upFrom(project).find((folder) => entryAt(join(folder, ".git"))) ?? project;
  return upFrom(project, top)
    .slice(1)
    .find((folder) => entryAt(join(folder, ".duel.rb")) || matchFiles(folder, benchmarks).length > 0);
}
