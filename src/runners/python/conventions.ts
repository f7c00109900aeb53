import { basename, dirname, join } from "node:path";
import { entryAt, textOf, upFrom } from "../../system/files.ts";
import { isForMeasuring } from "../../trees/suite-files.ts";
import type { Conventions } from "../language.ts";
import { declaresRequirements } from "./requirements.ts";

const TEST_FILE = /^test_|_test\.py$|^conftest\.py$/;
const IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]+(\([^)]*\)|.*)|import[ \t]+(.*))/gm;

/** Folders that hold other people's code, or copies of the project's. */
export const NOT_SOURCE = ["**/site-packages/**", "**/__pycache__/**", "build/**"];

/** What the names and the text of a Python project's files tell. */
export const pythonConventions: Conventions = {
  benchmarks: {
    globs: [
      "**/{test_*,*_test,bench*,*_bench,*_benchmark,*_benchmarks}.py",
      "**/{bench,benches,benchmark,benchmarks}/**/*.py",
      "!**/conftest.py",
      ...NOT_SOURCE.map((glob) => `!${glob}`),
    ],
    // A test that takes the fixture, or one of the project's that is named after it, or a test that has the mark.
    sign: /\bdef (?:test|bench_)\w*\((?:[^()]|\([^()]*\))*?\b\w*benchmark(?:_weave)?\s*[,:)]|\bmark\.(?:codspeed_)?benchmark\b/,
  },
  isSource: (path) => path.endsWith(".py"),
  isCodeUnderTest: (path) => path.endsWith(".py") && !isForMeasuring(path) && !TEST_FILE.test(basename(path)),
  isManifest: declaresRequirements,
  needsImport: (path) => path.endsWith(".py"),
  helperName: (path) => (basename(path) === "conftest.py" ? "surely" : undefined),
  loadedBy: importedBy,
};

/** The files that pytest loads along with one, and those that it imports from the project. */
function importedBy(project: string, file: string): string[] {
  if (!file.endsWith(".py")) return [];
  const folder = dirname(file);
  const around = upFrom(join("/", folder)).flatMap((it) => ["conftest", "__init__"].map((name) => join(".", it, name)));
  const packages = upFrom(join("/", folder)).filter((it) => entryAt(join(project, it, "__init__.py")));
  const roots = new Set([".", "src", folder, join(".", dirname(packages.at(-1) ?? "/"))]);
  const text = textOf(join(project, file)) ?? "";
  const imported = [...text.matchAll(IMPORT)].flatMap(([, dots = "", from = "", names, modules = ""]) => {
    const bases = dots ? [join(folder, ...Array(dots.length - 1).fill(".."))] : [...roots];
    const paths = ["", ...((names ?? modules).match(/[\w.]+/g) ?? [])].map((name) => `${from}.${name}`.split("."));
    return bases.flatMap((base) => paths.map((path) => join(base, ...path)));
  });
  return [...around, ...imported]
    .flatMap((module) => [`${module}.py`, join(module, "__init__.py")])
    .filter((path) => entryAt(join(project, path)));
}
