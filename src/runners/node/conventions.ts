import { basename } from "node:path";
import type { Conventions } from "../language.ts";
import { relativeImports, SOURCE } from "./imports.ts";
import { MANIFEST } from "./manifest.ts";

export const ANY_SOURCE = "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}";

const GENERATED = /(^|\/)(node_modules|dist|build|out)(\/|$)/;

export const NEVER_BENCHMARKS = ["!**/{dist,coverage,fixtures,__fixtures__,vendor}/**", "!{build,out}/**"];

/** Matches a file that imports a harness, or that uses vitest's `bench`. */
export const USES_HARNESS =
  /\b(?:from|import|require)\s*\(?\s*["'](?:(?:npm:)?(?:tinybench|benchmark|mitata)(?:\/[^"']*)?["']|vitest["'][\s\S]*\bbench\s*[.(])/;

export const LOCKFILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "npm-shrinkwrap.json": "npm",
  "package-lock.json": "npm",
} as const;

const HELPER_NAMES = [
  ["surely", /(^|\/)__(bench(es|marks?)?|fixtures)__\/|(^|[/._-])bench(marks?)?[._-](helpers?|utils?|data)\.\w+$/],
  // A folder that has code folders in it is a package, whatever its name.
  ["likely", /^(?!.*\b(src|lib)\/).*\/(bench(es|marks?)?|tests?)\//],
] as const;

/** What the names and the text of a JavaScript project's files tell. */
export const nodeConventions: Conventions = {
  benchmarks: {
    globs: [
      `**/*{bench,Bench,perf}${ANY_SOURCE}`,
      `**/{*bench*,perf,performance}/**/${ANY_SOURCE}`,
      ...NEVER_BENCHMARKS,
    ],
    sign: USES_HARNESS,
  },
  isSource: (path) => SOURCE.test(path),
  isManifest: (path) => basename(path) === MANIFEST || basename(path) in LOCKFILES,
  isGenerated: (path) => GENERATED.test(path),
  needsImport: (path) => SOURCE.test(path),
  helperName: (path) => HELPER_NAMES.find(([, pattern]) => pattern.test(path))?.[0],
  loadedBy: relativeImports,
};
