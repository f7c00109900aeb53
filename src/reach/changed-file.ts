import { namedMethods } from "../causes/methods.ts";
import { methodsAt } from "../result/reach.ts";
import type { ChangedFile } from "../result/result.ts";
import { type ChangedSource, executableLines } from "./changed-code.ts";

/** What a result says of a changed file. `seen` is left out if its lines could not be followed. */
export function changedFileOf(source: ChangedSource, seen?: Pick<ChangedFile, "ran" | "missed">): ChangedFile {
  const { file, text, lines } = source;
  const [didRun, didNot] = [new Set(seen?.ran), new Set(seen?.missed)];
  const ran = lines.filter((line) => didRun.has(line));
  const missed = lines.filter((line) => didNot.has(line) && !didRun.has(line));
  const holders = missed.length > 0 ? methodsAt(missed, namedMethods(file, text)) : [];
  const methods = [...new Set(holders)].filter((method) => method !== undefined);
  return { file, traced: seen !== undefined, ran, missed, blank: blankBetween(missed, source), methods };
}

/** The lines of each gap between two of `lines` that has nothing to run. */
function blankBetween(lines: number[], source: ChangedSource): number[] {
  if (lines.length < 2) return [];
  const executable = executableLines(source);
  return lines.flatMap((line, index) => {
    const gap = Array.from({ length: (lines[index + 1] ?? line) - line - 1 }, (_, step) => line + 1 + step);
    return gap.some((it) => executable.has(it)) ? [] : gap;
  });
}
