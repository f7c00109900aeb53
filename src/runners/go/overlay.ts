import { join } from "node:path";
import { digest, entryAt, namesIn, textOf, writeWhole } from "../../system/files.ts";
import { DUEL_HOME } from "../../system/installation.ts";

// Go's package `testing` gives no way to take many short samples in one process, or to read more than its rounded
// figures. So the test binaries are built with Duel's worker inside that package. An overlay does it without changing a
// file of Go's or of the project's.

const WORKER = join(DUEL_HOME, "src/runners/go/worker");

/** The functions of testing/benchmark.go that the worker replaces. */
const REPLACED = /^(func (?:\(b \*B\) )?)(runBenchmarks|run1|StartTimer|StopTimer|ResetTimer|RunParallel)\(/gm;

/** By the absolute path of a source file, the text that the compiler is to see there. */
export type Overlay = Map<string, string>;

/** @param goroot The folder of a Go toolchain. */
export function workerOverlay(goroot: string): Overlay {
  const folder = join(goroot, "src/testing");
  const original = join(folder, "benchmark.go");
  const patched = (textOf(original) ?? "")
    .replace(REPLACED, (_, start, name: string) => `${start}duelPlain${name[0]?.toUpperCase()}${name.slice(1)}(`)
    // The worker decides when to collect garbage.
    .replace(/^\truntime\.GC\(\)$/m, "");
  const added = namesIn(WORKER).map(
    (name) => [join(folder, `duel_${name}`), textOf(join(WORKER, name)) ?? ""] as const,
  );
  return new Map([[original, patched], ...added]);
}

/** Writes an overlay's files into `folder`, and returns the flag that makes `go` use them. */
export function overlayFlag(overlay: Overlay, folder: string): string {
  const place = (text: string, extension: string): string => {
    const path = join(folder, `${digest(text)}.${extension}`);
    if (!entryAt(path)) writeWhole(path, text);
    return path;
  };
  const Replace = Object.fromEntries([...overlay].map(([path, text]) => [path, place(text, "go")]));
  return `-overlay=${place(JSON.stringify({ Replace }), "json")}`;
}
