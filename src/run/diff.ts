import { structuredPatch } from "diff";
import type { FileDiff, Result } from "../result/result.ts";
import { SIDES, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";

/** Past these, a file is only named, or not even that. They keep a result small, and a huge change quick. */
const MOST = { files: 300, characters: 300_000, editsInFile: 1500 };
const CONTEXT_LINES = 3;

/**
 * The change, for the HTML report. Only the code under test is quoted, as other files may hold data or secrets. Files
 * with a likely cause come first.
 * @param paths All that the change touches.
 * @param texts Each side's changed code, as path => text.
 */
export function diffOf(paths: string[], texts: Sides<Map<string, string>>, result: Result): FileDiff[] {
  const blamed = result.benchmarks.flatMap(({ causes }) => causes.map(({ file }) => file));
  const code = SIDES.flatMap((side) => [...texts[side].keys()]).sort();
  const ordered = new Set([...blamed.filter((path) => code.includes(path)), ...code, ...paths.toSorted()]);
  let room = MOST.characters;
  return [...ordered].slice(0, MOST.files).flatMap((path): FileDiff | [] => {
    const [before, after] = SIDES.map((side) => texts[side].get(path));
    const hunks = (before ?? after) === undefined ? undefined : hunksOf(before, after);
    const size = sum((hunks ?? []).flatMap(({ lines }) => lines.map(({ length }) => length)));
    if (!hunks || size > room) return { path, hunks: null };
    room -= size;
    return hunks.length > 0 ? { path, hunks } : [];
  });
}

function hunksOf(before = "", after = ""): FileDiff["hunks"] | undefined {
  const plain = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const options = { context: CONTEXT_LINES, maxEditLength: MOST.editsInFile };
  return structuredPatch("", "", plain(before), plain(after), "", "", options)?.hunks.map((hunk) => ({
    baseline: hunk.oldStart,
    candidate: hunk.newStart,
    // The others say that a file does not end in a line break.
    lines: hunk.lines.filter((line) => /^[-+ ]/.test(line)),
  }));
}
