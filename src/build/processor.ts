import { cpus } from "node:os";
import { join } from "node:path";
import { digest, textOf, walk } from "../system/files.ts";

// A pool of runners has several models of processor, and most compiled files run alike on them all. Some are tuned to the
// one that built them. Those could crash on another, or differ in speed from the side that was built there.

/** Files that say how something is compiled, or how it was. */
const RECIPE =
  /(^|\/)((gnu)?makefile(\.\w+)?|(rake|just)file(\.rb)?|extconf\.rb|configure(\.ac)?|CMake\w+\.(txt|json)|meson\.build|build\.(rs|zig|ninja)|setup\.py|\.cargo\/config(\.toml)?|WHEEL)$|\.(mk|mak|make|cmake|gypi?|rake|sh)$/i;

const SIGNS_OF_TUNING = [
  /-m(arch|cpu|tune)=native|target-cpu=native|-xHost/,
  /\/proc\/cpuinfo|\blscpu\b|machdep\.cpu|_feature_detected/,
  // A recipe runs a test program, perhaps to see which instructions work.
  /\btry_run\b|_source_runs|AC_(TRY_RUN|RUN_IFELSE)/i,
  // Zig compiles for the machine's own processor unless it is told otherwise.
  /\bzig (build|cc|c\+\+)|\bstd\.Build\b/,
  // pip compiled this wheel itself, and kept no recipe.
  /^Tag: .*-linux_/m,
];

/** Identifies the model of this machine's processor. */
export function processor(): string {
  return digest(cpus()[0]?.model);
}

/** @param files Absolute. @param texts Commands and flags. */
export function mayBeTuned(files: string[], texts: string[] = []): boolean {
  const shows = (text = ""): boolean => SIGNS_OF_TUNING.some((sign) => sign.test(text));
  return texts.some(shows) || files.some((file) => RECIPE.test(file) && shows(textOf(file)));
}

/**
 * Whether installed files are tuned is known only afterwards. So they are saved under one of two keys, and looked for
 * under both.
 */
export function installationKeys(key: string): [portable: string, tuned: string] {
  return [key, `${key}-${processor()}`];
}

/** @param flags The compilers' flags that it was installed with. */
export function isTunedInstallation(folder: string, flags: string[]): boolean {
  return mayBeTuned(
    walk(folder).map((path) => join(folder, path)),
    flags,
  );
}
