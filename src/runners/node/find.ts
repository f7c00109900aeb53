import { join } from "node:path";
import picomatch from "picomatch";
import type { Settings } from "../../settings/settings.ts";
import { isWithin, textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { ANY_SOURCE, NEVER_BENCHMARKS, USES_HARNESS } from "./conventions.ts";
import { importsIn, relativeImports, SOURCE } from "./imports.ts";
import { manifestIn, NO_MANIFEST, requiredBy } from "./manifest.ts";
import { configuredFiles } from "./vitest-config.ts";

const SCRIPT_HARNESSES = ["tinybench", "benchmark", "mitata"];

const VITEST_DEFAULT = /\.(bench|benchmark)\.[cm]?[jt]sx?$/;
const NAMED_FOR_BENCHMARKS = /bench|(^|[/._-])perf(ormance)?[/._-]/i;
const TEST = /\.(test|spec|d)\.[cm]?[jt]sx?$/;
const CODE_FOLDER = /(^|\/)(src|lib|app|bin)\//;

/** A project's vitest benchmarks, and its scripts for tinybench, benchmark.js and mitata. */
export function findBenchmarks({ project, scripts }: Settings): string[] {
  const sources = matchFiles(project, [`**/${ANY_SOURCE}`, ...NEVER_BENCHMARKS]);
  if (sources.length === 0) return [];
  const isOfVitest = vitestFiles(project);
  // Whoever names some scripts has left the others out on purpose.
  const wantsScripts = !matchFiles(project, scripts).some((file) => SOURCE.test(file));
  const mayBeScript = wantsScripts ? scriptPlaces(project) : () => false;
  const imports = new Map<string, string[]>();
  const harnesses = new Map<string, "vitest" | "script">();
  for (const file of sources.filter(
    (file) => isOfVitest(file) || mayBeScript(file) || NAMED_FOR_BENCHMARKS.test(file),
  )) {
    const text = textOf(join(project, file)) ?? "";
    const names = importsIn(text).map((specifier) => specifier.replace(/^npm:|\/.*/g, ""));
    if (names.some((name) => SCRIPT_HARNESSES.includes(name))) harnesses.set(file, "script");
    else if (USES_HARNESS.test(text)) harnesses.set(file, "vitest");
    imports.set(file, relativeImports(project, file));
  }

  // A file may get its harness from a helper. The loop also visits the files that it adds.
  for (const [helper, harness] of harnesses) {
    for (const [file, loaded] of imports)
      if (loaded.includes(helper) && !harnesses.has(file)) harnesses.set(file, harness);
  }
  const runnable = [...harnesses].flatMap(([file, harness]) =>
    (harness === "vitest" ? isOfVitest(file) : mayBeScript(file)) ? file : [],
  );
  // A file that another imports is a helper, or else runs as a part of that one.
  const imported = new Set(runnable.flatMap((file) => imports.get(file) ?? []));
  // Such a file may also get `bench` from a helper of any name, or from a package.
  const named = sources.filter(
    (file) =>
      isOfVitest(file) && !harnesses.has(file) && /(?<!\.)\bbench\s*[.(]/.test(textOf(join(project, file)) ?? ""),
  );
  return [...runnable, ...named].filter((file) => !imported.has(file)).sort();
}

/** Returns a test of whether `vitest bench` would load a file. */
function vitestFiles(project: string): (file: string) => boolean {
  const configs = configuredFiles(project).map(({ folder, include, exclude }) => ({
    folder,
    isIncluded: include.length > 0 ? picomatch(include) : (file: string) => VITEST_DEFAULT.test(file),
    isExcluded: picomatch(exclude),
  }));
  return (file) => {
    const config = configs.find(({ folder }) => isWithin(folder, file));
    return config ? config.isIncluded(file) && !config.isExcluded(file) : VITEST_DEFAULT.test(file);
  };
}

/** Returns a test of where a script may be. Reading every file is worth its time only if the project has a harness. */
function scriptPlaces(project: string): (file: string) => boolean {
  const declared = requiredBy(manifestIn(project) ?? NO_MANIFEST);
  const hasHarness = SCRIPT_HARNESSES.some((name) => name in declared);
  return (file) => !TEST.test(file) && (NAMED_FOR_BENCHMARKS.test(file) || (hasHarness && !CODE_FOLDER.test(file)));
}
