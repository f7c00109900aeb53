import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { project } from "../project.ts";
import { needsCompiling } from "./compile.ts";
import { mappedPaths } from "./tsconfig.ts";

const EXTENSIONS = [".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json", ".cjs", ".cts"];

let resolveAsNode: Promise<(specifier: string, parent: string) => string> | undefined;

export function isDependency(path: string): boolean {
  return path.startsWith(`${project.root}/`)
    ? path.includes("/node_modules/", project.root.length)
    : path.includes("/node_modules/");
}

/** The real path of the file that an `import` names. It finds what Node would, and also what TypeScript or Vite would. */
export async function resolveImport(written: string, importer: string): Promise<string> {
  const specifier = aliased(written);
  const own = resolveOwn(specifier, importer);
  if (own) return own;
  // Only an ES module has Node's resolver for `import`.
  const source = "data:text/javascript,export default import.meta.resolve";
  resolveAsNode ??= import(source).then((module) => module.default);
  const found = fileFor(fileURLToPath((await resolveAsNode)(specifier, pathToFileURL(importer).href)));
  if (found) return found;
  throw Object.assign(new Error(`Cannot find '${written}', which ${importer} imports.`), {
    code: "ERR_MODULE_NOT_FOUND",
  });
}

/** The file for a path, or for a name that the tsconfig.json maps. */
export function resolveOwn(specifier: string, importer: string): string | undefined {
  if (/^\.\.?(\/|$)/.test(specifier) || isAbsolute(specifier)) return fileFor(resolve(dirname(importer), specifier));
  if (!needsCompiling(importer) && !project.settings) return undefined;
  return mappedPaths(specifier, importer).map(fileFor).find(Boolean);
}

/** Whether the nearest package.json makes `.js` files ES modules. */
export function isInModulePackage(path: string): boolean {
  const folder = dirname(path);
  const manifest = join(folder, "package.json");
  if (isFile(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
  return folder !== path && isInModulePackage(folder);
}

function aliased(specifier: string): string {
  for (const { find, flags, replacement } of project.settings?.aliases ?? []) {
    const pattern = new RegExp(find, flags);
    if (pattern.test(specifier)) return specifier.replace(pattern, replacement);
  }
  return specifier;
}

function fileFor(path: string): string | undefined {
  const candidates = [
    path,
    // TypeScript's sources name each other as they will be called once they are compiled.
    path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
    path.replace(/\.js$/, ".tsx"),
    ...[path, join(path, "index")].flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)),
  ];
  const found = candidates.find(isFile);
  return found && realpathSync.native(found);
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    // A part of the path is a file.
    return false;
  }
}
