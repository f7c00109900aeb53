import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire, SourceMap } from "node:module";
import { basename, join } from "node:path";
import { project } from "../project.ts";
import { tsconfigOf } from "./tsconfig.ts";

const COMPILER = join(__dirname, "node-compiler.cjs");

/** The options of a tsconfig.json that change what the compiled code does. */
const HONOURED =
  /^(experimentalDecorators|emitDecoratorMetadata|useDefineForClassFields|verbatimModuleSyntax|jsx\w+|strict(NullChecks)?)$/;

/** By path, the code that was compiled for this worker. */
const compiled = new Map<string, string>();
const maps = new Map<string, SourceMap>();

export function needsCompiling(path: string): boolean {
  return /\.([cm]?ts|[jt]sx)$/.test(path);
}

/** A file as JavaScript. It keeps its kind of modules unless it is to become CommonJS. */
export function codeOf(path: string, module: "preserve" | "commonjs" = "preserve"): string {
  const source = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  if (!needsCompiling(path)) return source;
  const code = compile(source, basename(path), optionsFor(path, module));
  compiled.set(path, code);
  return code;
}

/** The line of the source for a position in the code that ran. All three count from 1. */
export function originalLine(path: string, line: number, column: number): number {
  const code = compiled.get(path);
  if (code === undefined) return line;
  const text = (): string => Buffer.from(code.slice(code.lastIndexOf(",") + 1), "base64").toString();
  const map = maps.get(path) ?? new SourceMap(JSON.parse(text()));
  maps.set(path, map);
  const entry = map.findEntry(line - 1, column - 1);
  return "originalLine" in entry ? entry.originalLine + 1 : line;
}

function optionsFor(path: string, module: string): object {
  const given = tsconfigOf(path)?.config.compilerOptions ?? {};
  const { jsx = "react-jsx" } = given;
  return {
    ...Object.fromEntries(Object.entries(given).filter(([name]) => HONOURED.test(name))),
    ...(module === "commonjs" && { verbatimModuleSyntax: false }),
    // Node 20 runs all of ES2022 as it is.
    target: "es2022",
    useDefineForClassFields: given.useDefineForClassFields ?? !/^es([356]|201\d|202[01])$/i.test(given.target ?? ""),
    jsx: jsx === "react" ? jsx : "react-jsx",
    module,
  };
}

function compile(source: string, name: string, options: object): string {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const inputs = JSON.stringify([statSync(COMPILER).size, name, options]);
  const entry = join(project.cache, createHash("sha256").update(inputs).update(source).digest("hex"));
  if (statSync(entry, { throwIfNoEntry: false })) return readFileSync(entry, "utf8");
  const { transpile } = createRequire(__filename)(COMPILER) as typeof import("../compiler.ts");
  const code = transpile(source, name, options);
  // Other workers may be reading or writing the same entry.
  mkdirSync(project.cache, { recursive: true });
  writeFileSync(`${entry}.${process.pid}`, code);
  renameSync(`${entry}.${process.pid}`, entry);
  return code;
}
