import { basename, dirname, join, relative } from "node:path";
import { isWithin, namesIn, textOf, walk } from "../system/files.ts";
import { isManifest } from "./manifests.ts";
import { isNativeSource } from "./native.ts";
import { isDocumentation, isTestData, preparesProject } from "./roles.ts";
import type { SourceConventions } from "./suite-files.ts";

const FOR_TESTS = /^(tests|__tests__)$/;
/** Libraries have these too, as `django.test` and `torch.utils.benchmark` show. */
const PERHAPS_FOR_SUITE = /^(test|bench(es|marks?)?)$/;
/** At the top of a project inside the repository, these count as well. */
const FOR_SUITE_AT_TOP = /^(tests?|specs?|bench(es|marks?)?|perf)$/;
const NOT_OF_PROJECT = /(^|\/)(\.[^/]*|node_modules|site-packages|__pycache__)$|^(vendor|tmp|build|dist)$/;
const TEST_NAME = /^(?:test_(.+)|(.+)[._](?:test|spec))\.\w+$/;
const DEFINITION = /\b(def|class|function|lambda)\b|=>/;

/**
 * Finds the folders of tests or benchmarks that lie among the code, such as `src/shop/tests`. A name does not settle
 * that, so a folder counts only if nothing shows it to be code under test. Paths are relative to the project.
 */
export class InnerSuites {
  private readonly verdicts = new Map<string, boolean>();
  private allFiles?: string[];

  constructor(
    private readonly project: string,
    private readonly languages: SourceConventions[],
    private readonly benchmarks: string[],
    private readonly watch: string[],
  ) {}

  /** The outermost such folder that a path is, or lies in. There is none for a watched path. */
  around(path: string): string | undefined {
    if (isWithin("..", path) || this.watch.some((watched) => watched !== "" && isWithin(watched, path))) return;
    const segments = path.split("/");
    // A folder at the top is known by its name alone.
    const folders = segments.map((_, index) => segments.slice(0, index + 1).join("/")).slice(1);
    return folders.find((folder) => {
      if (!this.verdicts.has(folder)) this.verdicts.set(folder, this.isSuite(folder));
      return this.verdicts.get(folder);
    });
  }

  /** Whether a file is data in such a folder that has benchmarks. */
  isData(path: string): boolean {
    const folder = this.around(path);
    if (!folder || this.benchmarksIn(folder).length === 0) return false;
    return isTestData(join(this.project, dirname(folder)), relative(dirname(folder), path));
  }

  private isSuite(folder: string): boolean {
    const name = basename(folder);
    const isSure = FOR_TESTS.test(name) || (FOR_SUITE_AT_TOP.test(name) && this.isProject(dirname(folder)));
    if (!isSure && !(PERHAPS_FOR_SUITE.test(name) && this.benchmarksIn(folder).length > 0)) return false;
    const files = this.files().filter((path) => isWithin(folder, path));
    const sources = files.filter((path) => this.isSource(path));
    const isTraceable = (path: string): boolean => this.languages.some((language) => language.needsImport?.(path));
    if (sources.length === 0 || !sources.every(isTraceable) || this.isProject(folder)) return false;
    return isSure ? !this.isUsed(folder, isOfAnySuite) : !this.isLibrary(folder, files);
  }

  /** Whether a folder with a doubtful name holds what its benchmarks measure. */
  private isLibrary(folder: string, files: string[]): boolean {
    const own = this.benchmarksIn(folder);
    const rest = files.filter(
      (path) => this.isSource(path) && !own.includes(path) && !TEST_NAME.test(basename(path)) && !this.isHelper(path),
    );
    const subjects = new Set(files.flatMap((path) => TEST_NAME.exec(basename(path))?.slice(1) ?? []));
    const hasTests =
      files.some((path) =>
        dirname(relative(folder, path))
          .split("/")
          .some((name) => FOR_TESTS.test(name)),
      ) || rest.some((path) => subjects.has(basename(path).replace(/\.\w+$/, "")));
    if (hasTests || files.some(isNativeSource)) return true;

    const loaded = new Set(own);
    for (const file of loaded) for (const path of this.loadedBy(file)) loaded.add(path);
    const defines = (path: string): boolean => DEFINITION.test(this.textOf(path));
    const measuresOthers = [...loaded].some((path) => !isWithin(folder, path) && !this.isHelper(path) && defines(path));
    if (!measuresOthers && rest.some(defines)) return true;
    return this.isUsed(folder, (path) => this.benchmarks.includes(path) && !/(^|\/)tests?\//.test(path));
  }

  /** Whether a file outside a folder loads from it, or names it as an alias or a computed import would. */
  private isUsed(folder: string, mayUse: (path: string) => boolean): boolean {
    const name = basename(folder);
    const parent = basename(dirname(folder)).replace(/\W/g, ".");
    const named = new RegExp(`["'\`](?:[\\w@./-]*\\b${parent}[/.]|[@~#]/?|\\./)${name}[/."'\`]`);
    return this.files().some((path) => {
      if (isWithin(folder, path) || !this.isSource(path) || mayUse(path) || this.isHelper(path)) return false;
      if (isManifest(path) || preparesProject(path) || isDocumentation(path)) return false;
      const text = this.textOf(path);
      return text.includes(name) && (named.test(text) || this.loadedBy(path).some((it) => isWithin(folder, it)));
    });
  }

  private files(): string[] {
    this.allFiles ??= walk(this.project, (path) => NOT_OF_PROJECT.test(path));
    return this.allFiles;
  }

  private benchmarksIn(folder: string): string[] {
    return this.benchmarks.filter((path) => isWithin(folder, path));
  }

  private isProject(folder: string): boolean {
    return namesIn(join(this.project, folder)).some(isManifest);
  }

  private isSource(path: string): boolean {
    return this.languages.some((language) => language.isSource(path));
  }

  private isHelper(path: string): boolean {
    return this.languages.some((language) => language.helperName(path) === "surely");
  }

  private loadedBy(path: string): string[] {
    return this.languages.flatMap((language) => language.loadedBy(this.project, path));
  }

  private textOf(path: string): string {
    return textOf(join(this.project, path)) ?? "";
  }
}

/** Whether a file is named or placed like a test or a benchmark. */
function isOfAnySuite(path: string): boolean {
  const folders = dirname(path).split("/");
  return TEST_NAME.test(basename(path)) || folders.some((name) => FOR_TESTS.test(name) || FOR_SUITE_AT_TOP.test(name));
}
