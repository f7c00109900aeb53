import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { project } from "../project.ts";
import { needsCompiling } from "./compile.ts";
import { isInModulePackage } from "./resolve.ts";

// What an ES module of the project is given besides its own code. A prelude goes on its first line, so no line moves.

const COMMONJS_NAMES = ["require", "module", "__filename", "__dirname"];

/** vitest gives `__dirname` and its like to every module, and tsx to TypeScript outside a package of ES modules. */
export function commonJsPrelude(path: string, code: string): string {
  if (!project.settings && (!needsCompiling(path) || isInModulePackage(path))) return "";
  const isDeclared = (name: string): boolean =>
    new RegExp(`^(export )?(const|let|var|function|import)\\s[^=;(]*?\\b${name}\\b(?![-"'])`, "m").test(code);
  const lent = COMMONJS_NAMES.filter((name) => code.includes(name) && !isDeclared(name));
  return lent.length > 0 ? `const { ${lent} } = import.meta.commonjs;` : "";
}

/**
 * A file is compiled alone, so `export { Shape } from "./shapes"` stays even if `Shape` is a type. vitest and tsc accept
 * that. This gives each type that a file exports a value, so that Node does too.
 */
export function typesPrelude(path: string, code: string): string {
  const declared = readFileSync(path, "utf8").matchAll(/^export (?:declare )?(?:interface|type) ([\w]+)/gm);
  const isValue = (name: string): boolean => new RegExp(`^export (\\w+\\*? )+${name}\\b`, "m").test(code);
  const types = [...new Set([...declared].map(([, name = ""]) => name))].filter((name) => !isValue(name));
  return `var __type; export { ${types.map((name) => `__type as ${name}`)} };`;
}

export function metaOf(path: string, isEntry: boolean): object {
  const url = pathToFileURL(path).href;
  const module = { exports: {} };
  const require = Object.assign(createRequire(path), isEntry && { main: module });
  const resolve = (specifier: string): string =>
    (specifier.startsWith(".") ? new URL(specifier, url) : pathToFileURL(require.resolve(specifier))).href;
  return {
    ...{ url, filename: path, dirname: dirname(path), main: isEntry, resolve },
    ...(project.settings && { env: { MODE: "test", DEV: true, PROD: false, SSR: true, ...process.env } }),
    commonjs: { require, module, __filename: path, __dirname: dirname(path) },
  };
}
