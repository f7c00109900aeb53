import { dirname, join, relative } from "node:path";
import { entryAt, isFolder, textOf } from "../../system/files.ts";
import { type Manifest, manifestIn } from "./manifest.ts";

// Imports are read from a file's text, because they are needed before anything is installed or built. What a side
// really loaded is checked later.

export const SOURCE = /\.[cm]?[jt]sx?$/;

const COMMENT = /^\s*(?:\/\/|\/?\*).*/gm;
const OF_TYPES = /^\s*(?:import|export)\s+type\s[^"';=]*["'].*/gm;
const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\s]+?)(?:["'`]|\$\{)/g;

const ENDINGS = [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", ".cts", ".cjs", ".json"];
const CONDITION = /^(node|import|require|default)$/;

/** What a module's text imports, as it is written. */
export function importsIn(text: string): string[] {
  const code = text.replace(COMMENT, "").replace(OF_TYPES, "");
  return [...code.matchAll(IMPORT)].map(([, specifier = ""]) => specifier.replace(/\?.*/, ""));
}

export function importsOf(file: string): string[] {
  return SOURCE.test(file) ? importsIn(textOf(file) ?? "") : [];
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** The files that `file` imports by a relative path. Paths are relative to the project. */
export function relativeImports(project: string, file: string): string[] {
  return importsOf(join(project, file))
    .filter(isRelative)
    .map((specifier) => moduleAt(join(project, dirname(file), specifier)))
    .filter(isFile)
    .map((path) => relative(project, path));
}

/** The file that an import of an absolute path means. If it is missing, the path where it should be. */
export function moduleAt(path: string): string {
  const typed = path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2");
  const file = [path, typed, `${typed}x`, ...ENDINGS.map((ending) => path + ending)].find(isFile);
  if (file || !isFolder(path)) return file ?? path;
  const main = manifestIn(path)?.main ?? ".";
  return moduleAt(join(path, /^[./]*$/.test(main) ? "index" : main));
}

/** Splits an import such as `@shop/cart/total` into its package and `./total`. */
export function packageOf(specifier: string): { name: string; subpath: string } {
  const [name = ""] = /^(@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** The file that a package gives for `.`, `./total` or `#total`. It may be missing. */
export function entryOf(folder: string, { exports, imports }: Manifest, subpath: string): string {
  const hasSubpaths = Object.keys(exports ?? {}).some((key) => key.startsWith("./") || key === ".");
  const table: object = (subpath.startsWith("#") ? imports : hasSubpaths ? exports : { ".": exports }) ?? {};
  const targets = Object.entries(table).flatMap(([pattern, value]) => {
    const [before = "", after] = pattern.split("*");
    const matches = after === undefined ? pattern === subpath : subpath.startsWith(before) && subpath.endsWith(after);
    const star = subpath.slice(before.length, subpath.length - (after?.length ?? 0));
    return matches ? targetsOf(value).map((target) => target.replaceAll("*", star)) : [];
  });
  return moduleAt(join(folder, targets[0] ?? subpath));
}

function targetsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const choices = Object.entries(value ?? {}).filter(([key]) => Array.isArray(value) || CONDITION.test(key));
  return choices.flatMap(([, choice]) => targetsOf(choice));
}

function isFile(path: string): boolean {
  return entryAt(path) !== undefined && !isFolder(path);
}
