import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { Unsupported } from "../errors.ts";
import { project } from "../project.ts";
import { extendRequire, isCommonJs, requireAsMain } from "./commonjs.ts";
import { codeOf, needsCompiling } from "./compile.ts";
import { imported } from "./loaded.ts";
import { commonJsPrelude, metaOf, typesPrelude } from "./preludes.ts";
import { isDependency, isInModulePackage, resolveImport } from "./resolve.ts";

// The project's own ES modules are linked here, one native module for each file, so an import costs what it does in
// production. Node's loader hooks would do the same, but before Node 22.15 they start a thread in every worker.
// Dependencies are left to Node.

/** What takes the place of a package. */
export interface StandIn {
  exports(): object;
  /** Further exports for one importer, where only the real package will do. */
  borrowed?(importer: string): Promise<object>;
}

const modules = new Map<string, Promise<vm.Module>>();
const paths = new WeakMap<vm.Module, string>();
let standIns: Record<string, StandIn> = {};
/** Set once an import has failed, which may be that of a type. */
let exportsTypes = false;
let entry: string | undefined;
/** A module may be linked only once, and two dynamic imports may share it. */
let linking: Promise<unknown> = Promise.resolve();

export function installLoader(given: Record<string, StandIn>): void {
  standIns = Object.assign(Object.create(null), given);
  extendRequire((specifier) => standIns[specifier]?.exports(), importFrom);
}

/** Runs the benchmark file as the program. */
export async function runEntry(path: string): Promise<void> {
  entry = realpathSync(path);
  if (esModuleCode(entry) === undefined) requireAsMain(entry);
  else await importFrom(entry, entry);
}

/** What `import(specifier)` gives in that file. */
export async function importFrom(specifier: string, importer: string): Promise<Record<string, unknown>> {
  const linked = linking.then(() => link(specifier, importer));
  linking = linked.catch(() => {});
  const module = await linked;
  await module.evaluate();
  return module.namespace as Record<string, unknown>;
}

async function link(specifier: string, importer: string): Promise<vm.Module> {
  const known = new Set(modules.keys());
  try {
    const module = await moduleFor(specifier, importer);
    if (module.status === "unlinked") await module.link((name, parent) => moduleFor(name, paths.get(parent) as string));
    return module;
  } catch (error) {
    // None of the new modules has run, so they can be made again.
    for (const key of modules.keys()) if (!known.has(key)) modules.delete(key);
    if (exportsTypes || !/provide an export named/.test(String(error))) throw error;
    exportsTypes = true;
    return link(specifier, importer);
  }
}

async function moduleFor(specifier: string, importer: string): Promise<vm.Module> {
  const standIn = standIns[specifier];
  if (standIn) {
    const exports = standIn.exports();
    return moduleWith({ ...(await standIn.borrowed?.(importer)), ...exports, default: exports });
  }
  if (isBuiltin(specifier) || specifier.startsWith("data:")) {
    return once(specifier, async () => moduleWith(await import(specifier)));
  }
  if (specifier.startsWith("virtual:")) throw new Unsupported(`'${specifier}', which a Vite plugin provides`);
  const [name = "", query] = specifier.split("?");
  const path = await resolveImport(name, importer);
  imported.add(path);
  return once(`${path}?${query}`, () => load(path, query));
}

function once(key: string, make: () => Promise<vm.Module>): Promise<vm.Module> {
  const module = modules.get(key) ?? make();
  modules.set(key, module);
  return module;
}

async function load(path: string, query: string | undefined): Promise<vm.Module> {
  if (query === "raw") return moduleWith({ default: readFileSync(path, "utf8") });
  // As in vitest, a style sheet is left empty.
  if (/\.(css|s[ac]ss|less)$/.test(path)) return moduleWith({ default: {} });
  if (path.endsWith(".json")) {
    const value = createRequire(path)(path);
    return moduleWith({ ...(value?.constructor === Object && value), default: value });
  }
  if (!/\.([cm]?[jt]s|[jt]sx|node)$/.test(path) || /^(url|worker|inline|init)\b/.test(query ?? "")) {
    const what = `${relative(project.root, path)}${query ? `?${query}` : ""}`;
    throw new Unsupported(`${what}, as importing it needs Vite or one of its plugins`);
  }
  const code = esModuleCode(path);
  // Node's `import` would first scan a CommonJS file for its exports, which can take longer than running it.
  if (code === undefined) return moduleWith(exportsOf(createRequire(path)(path)));
  const isLeftToNode = isDependency(path) && !needsCompiling(path);
  return isLeftToNode ? moduleWith(await import(pathToFileURL(path).href)) : sourceModule(path, code);
}

/** Undefined if the file is CommonJS. */
function esModuleCode(path: string): string | undefined {
  if (/\.(c[jt]s|node)$/.test(path)) return undefined;
  const code = codeOf(path);
  return /\.m[jt]s$/.test(path) || isInModulePackage(path) || !isCommonJs(code) ? code : undefined;
}

/** A CommonJS module as an importer sees it. Tools that compile a project unwrap a compiled default export. */
function exportsOf(value: Record<string, unknown> | undefined): object {
  const unwraps = project.settings !== undefined || (needsCompiling(entry ?? "") && !isInModulePackage(entry ?? ""));
  const named = Object(value) === value ? value : {};
  return { ...named, default: unwraps && value?.__esModule && "default" in value ? value.default : value };
}

function moduleWith(exports: object): vm.Module {
  const entries = Object.entries(exports);
  return new vm.SyntheticModule(
    entries.map(([name]) => name),
    function () {
      for (const [name, value] of entries) this.setExport(name, value);
    },
  );
}

function sourceModule(path: string, code: string): vm.Module {
  const prelude = commonJsPrelude(path, code) + (exportsTypes ? typesPrelude(path, code) : "");
  try {
    const module = new vm.SourceTextModule(prelude + code.replace(/^#!/, "//"), {
      identifier: pathToFileURL(path).href,
      initializeImportMeta: (meta) => Object.assign(meta, metaOf(path, path === entry)),
      importModuleDynamically: (specifier) => importFrom(specifier, path) as never,
    });
    paths.set(module, path);
    return module;
  } catch (error) {
    throw new SyntaxError(`${path}: ${(error as Error).message}`);
  }
}
