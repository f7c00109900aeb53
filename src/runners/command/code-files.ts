import { closeSync, openSync, readSync } from "node:fs";
import { basename, extname } from "node:path";
import { ifReadable } from "../../system/files.ts";
import { isNativeSource } from "../../trees/native.ts";
import { isTemplate } from "../../trees/roles.ts";
import type { Use } from "./trace.ts";

/** The extensions of code, by the names of the programs that run it. */
const INTERPRETED: [RegExp, string[]][] = [
  [/^(python|pypy)/, [".py"]],
  [/^(node|deno|bun)/, [".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".wasm"]],
  [/ruby/, [".rb", ".ru", ".rake"]],
  [/^(\w{0,2}sh|busybox)$/, [".sh", ".bash", ".zsh"]],
  [/^java$/, [".jar", ".class", ".java", ".kt", ".scala", ".clj", ".groovy"]],
  [/^perl/, [".pl", ".pm"]],
  [/^php/, [".php", ".phar"]],
  [/^lua/, [".lua"]],
  [/awk$/, [".awk"]],
  [/^beam/, [".beam", ".ex", ".exs", ".erl"]],
  [/^(dotnet|mono)/, [".dll", ".cs"]],
  [/^(R|julia|tclsh.*|dart)$/, [".r", ".jl", ".tcl", ".dart"]],
];

const BYTECODE = /\/__pycache__\/([^/.]+)\.[^/]*pyc$/;
const ELF = "\x7fELF";

/** Python reads a module's bytecode in place of its source. */
export function sourceOf(path: string): string {
  return path.replace(BYTECODE, "/$1.py");
}

export function isMachineCode(path: string): boolean {
  return startOf(path) === ELF;
}

/** Whether a file is a program or the source of one, as opposed to data. */
export function isCode(path: string): boolean {
  return interpreterOf(path) !== undefined || isNativeSource(path) || isScript(path) || isMachineCode(path);
}

/** Whether the process may have run the file, and cannot only have read it as `cat` would. */
export function mayRun({ path, program }: Use): boolean {
  if (path === program || BYTECODE.test(path) || isMachineCode(path)) return true;
  const name = basename(program);
  const isInterpreter = INTERPRETED.some(([names]) => names.test(name));
  return interpreterOf(path)?.test(name) ?? (isInterpreter && (isTemplate(path) || isScript(path)));
}

function interpreterOf(path: string): RegExp | undefined {
  return INTERPRETED.find(([, extensions]) => extensions.includes(extname(path).toLowerCase()))?.[0];
}

function isScript(path: string): boolean {
  return startOf(path).startsWith("#!");
}

function startOf(path: string): string {
  const start = Buffer.alloc(ELF.length);
  ifReadable(() => {
    const file = openSync(path, "r");
    try {
      readSync(file, start);
    } finally {
      closeSync(file);
    }
  });
  return start.toString("latin1");
}
