import { join } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { textOf } from "../system/files.ts";
import { STATE } from "./state.ts";

const NEVER = [`**/${STATE}/**`, "**/node_modules/**", "**/vendor/bundle/**", "**/.git/**"];

/** The files in `project` that match, relative to it and in order. */
export function matchFiles(project: string, patterns: string[]): string[] {
  return patterns.length > 0
    ? globSync(patterns, { cwd: project, ignore: NEVER, expandDirectories: false }).sort()
    : [];
}

/** How a language's own tools recognize a file of benchmarks. */
export interface BenchmarkConvention {
  /** Relative to the project. One that starts with `!` takes files out. */
  globs: string[];
  /** What the file's text must match, where its name is not enough. */
  sign?: RegExp;
}

/** The files in `project` that hold benchmarks by a language's convention. */
export function conventionalFiles(project: string, { benchmarks }: { benchmarks?: BenchmarkConvention }): string[] {
  const { globs = [], sign } = benchmarks ?? {};
  return matchFiles(project, globs).filter((file) => !sign || sign.test(textOf(join(project, file)) ?? ""));
}

/** The same convention as tests, for a file that is not on the disk. It must pass both. */
export function isConventional({ globs, sign }: BenchmarkConvention): {
  byName(path: string): boolean;
  byText(text: string): boolean;
} {
  const unwanted = globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  return {
    byName: picomatch(wanted, { ignore: [...NEVER, ...unwanted, "../**"] }),
    byText: (text) => sign?.test(text) ?? true,
  };
}
