import Module, { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import { codeOf } from "./compile.ts";
import { isDependency, resolveOwn } from "./resolve.ts";

type Compiling = NodeJS.Module & { _compile(code: string, path: string, ...rest: unknown[]): unknown };

/** The parts of Node's CommonJS loader that tools such as ts-node also replace. Node 20 has no other way in. */
const loader = Module as unknown as {
  _load(request: string, parent: NodeJS.Module | null, isMain?: boolean): unknown;
  _resolveFilename(request: string, parent: NodeJS.Module | null, ...rest: unknown[]): string;
  _extensions: Record<string, (module: Compiling, path: string) => void>;
  prototype: Compiling;
};

const WRAPPER = ["exports", "require", "module", "__filename", "__dirname"];

/**
 * Teaches `require` the stand-ins and TypeScript.
 * @param importFrom Serves `import()` in the project's CommonJS files.
 */
export function extendRequire(
  standInFor: (specifier: string) => object | undefined,
  importFrom: (specifier: string, importer: string) => Promise<unknown>,
): void {
  const { _load, _resolveFilename } = loader;
  const { _compile } = loader.prototype;
  loader._load = (request, ...rest) => standInFor(request) ?? _load.call(loader, request, ...rest);
  loader._resolveFilename = (request, parent, ...rest) => {
    try {
      return _resolveFilename.call(loader, request, parent, ...rest);
    } catch (error) {
      const found = parent?.filename && !isDependency(parent.filename) && resolveOwn(request, parent.filename);
      if (found) return found;
      throw error;
    }
  };
  for (const extension of [".ts", ".cts", ".mts", ".tsx", ".jsx"]) {
    loader._extensions[extension] = (module, path) => module._compile(codeOf(path, "commonjs"), path, "commonjs");
  }
  loader.prototype._compile = function (code, path, ...rest) {
    if (isDependency(path) || !/\bimport\s*\(\s*["'`]/.test(code) || !isCommonJs(code)) {
      return _compile.call(this, code, path, ...rest);
    }
    const importModuleDynamically = (specifier: string): never => importFrom(specifier, path) as never;
    const wrapper = compileFunction(code, WRAPPER, { filename: path, importModuleDynamically });
    return wrapper.call(this.exports, this.exports, createRequire(path), this, path, dirname(path));
  };
}

/** Tells by the code alone, as Node does where a package.json does not say. */
export function isCommonJs(code: string): boolean {
  if (!/\b(import|export|await)\b/.test(code)) return true;
  try {
    compileFunction(code, WRAPPER);
    return true;
  } catch {
    return false;
  }
}

/** Runs a file as `node FILE` would, so that `require.main` is its module. */
export function requireAsMain(path: string): void {
  loader._load(path, null, true);
}
