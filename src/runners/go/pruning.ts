import { resolve } from "node:path";
import { methodsOf } from "../../causes/methods.ts";
import { textOf } from "../../system/files.ts";
import type { Overlay } from "./overlay.ts";

// A package's test files compile as one. If a change adds a function and a test of it, the baseline cannot compile the
// candidate's test files, though the benchmarks in them may need nothing new. So what does not compile is left out.
// Whatever used it then fails to compile and is left out too, so no benchmark that remains does other work than before.

const ERROR = /^(\S.*?_test\.go):(\d+):(?:\d+:)? (.*)/gm;
const IMPORT = /(?:(?<=\s)[\p{L}\p{N}_.]+\s+)?("[^"]+")/u;

/** These have an effect though nothing names them. */
const INDISPENSABLE = /^func (init|TestMain)\(|^var _\b/;

/**
 * Blanks, in `overlay`, the declarations of test files in which the compiler found errors. Lines keep their numbers.
 * @param output What `go` printed, when it was run in `folder`.
 * @returns The errors for which something was left out. If there are any, compiling again may succeed.
 */
export function prune(overlay: Overlay, output: string, folder: string): string[] {
  const mended: string[] = [];
  for (const [error, path = "", line, message = ""] of output.matchAll(ERROR)) {
    const file = resolve(folder, path);
    const before = overlay.get(file) ?? textOf(file) ?? "";
    const after = without(file, before, Number(line), message);
    if (after === before) continue;
    overlay.set(file, after);
    mended.push(error);
  }
  return mended;
}

function without(file: string, text: string, line: number, message: string): string {
  const rows = text.split("\n");
  const { lines } = methodsOf(file, text).find(({ lines }) => lines.some(({ number }) => number === line)) ?? {};
  if (!lines || INDISPENSABLE.test(lines[0].text)) return text;
  const [{ number: first, text: heading }] = lines;
  if (/^import\b/.test(heading)) {
    const row = rows[line - 1] ?? "";
    // An import that is no longer used must still run the package's init.
    const kept = /and not used/.test(message) ? row.replace(IMPORT, "_ $1") : "";
    return rows.with(line - 1, kept).join("\n");
  }
  // Without one of its methods a type could still compile, and then fail to be some interface at run time.
  if (heading.startsWith("func (") && line !== first) return text;
  return rows.fill("", first - 1, lines.at(-1)?.number).join("\n");
}
