import { dirname, join } from "node:path";
import { entryAt, upFrom } from "../../system/files.ts";
import { conventionalFiles } from "../../trees/benchmark-files.ts";
import type { Conventions } from "../language.ts";

const isTestFile = (path: string): boolean => path.endsWith("_test.go");

/** What the names and the text of a Go project's files tell. */
export const goConventions: Conventions = {
  benchmarks: {
    // These are the files that `go test ./...` passes over.
    globs: ["**/*_test.go", "!**/{vendor,testdata,_*}/**", "!**/_*"],
    sign: /^func Benchmark(?!\p{Ll})[\p{L}\p{N}_]*\s*\(\s*(?:[\p{L}\p{N}_]+\s+)?\*(?:\w+\.)?B\b/mu,
  },
  isSource: (path) => path.endsWith(".go"),
  isManifest: (path) => /(^|\/)go\.(mod|sum|work|work\.sum)$/.test(path),
  isCodeUnderTest: (path) => /\.go$|(^|\/)go\.mod$/.test(path) && !isTestFile(path),
  isCompanion: isTestFile,
  helperName: () => undefined,
  loadedBy: () => [],
};

/**
 * The files with benchmarks in the project's module. A module inside it is left out, as by `go test ./...`, unless the
 * project is a workspace or is no module itself.
 */
export function findGoBenchmarks(project: string): string[] {
  const own = entryAt(join(project, "go.work")) ? undefined : moduleOf(project);
  return conventionalFiles(project, goConventions).filter((file) => {
    const module = moduleOf(dirname(join(project, file)));
    return module !== undefined && module === (own ?? module);
  });
}

/** The folder of the go.mod that a folder belongs to. */
export function moduleOf(folder: string): string | undefined {
  return upFrom(folder).find((it) => entryAt(join(it, "go.mod")));
}
