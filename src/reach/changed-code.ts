import { compareSources, type Scope } from "../causes/change.ts";
import { type Line, type MethodSource, methodsOf } from "../causes/methods.ts";
import { bySide, type Sides } from "../sides.ts";
import { isTemplate } from "../trees/roles.ts";

/** What a change did to the code under test. */
export interface ChangedCode {
  files: ChangedSource[];
  /** Whether it edits only comments and white space, in all the files that it touches. */
  isCosmetic: boolean;
}

/** A changed file of the candidate. */
export interface ChangedSource {
  /** Relative to the project. */
  file: string;
  /** Its text, in which comments of several lines are blank. */
  text: string;
  /** In ascending order, the lines of code that were added or edited, and those beside a deletion. */
  lines: number[];
}

const DOCUMENT = /^=begin\b[\s\S]*?^=end\b.*|^__END__\r?$[\s\S]*/gm;
const ERB_COMMENT = /<%-?#[\s\S]*?%>|<%-?[ \t]+#.*?%>/g;
const INDENTED_COMMENT = /^[ \t]*(?:-#|\/(?!!)).*/gm;
/** A line that only opens, divides or closes other code. */
const STRUCTURE = /^(?:<%-?|-)?(?:(?:end|else|begin|ensure|then|do)\b|[\s)\]},;])*(?:-?%>|#(?!\{).*)?$/;

/**
 * Finds the changed lines in each side's texts, given as path => text. A method that was only moved or indented is not
 * changed, even if it went to another file. Removing a whole method changes no line.
 */
export function changedSources(texts: Sides<Map<string, string>>): ChangedSource[] {
  const code = bySide((side) => new Map([...texts[side]].map(([file, text]) => [file, withoutComments(file, text)])));
  const found = new Map<string, { rows: string[]; lines: Set<number> }>();
  for (const [file, text] of code.candidate) found.set(file, { rows: text.split("\n"), lines: new Set() });
  for (const scope of compareSources(code, piecesOf).scopes) {
    const { rows = [], lines } = found.get(scope.file) ?? {};
    for (const line of changedIn(scope, rows)) lines?.add(line);
  }
  return [...found].map(([file, { rows, lines }]) => ({
    file,
    text: rows.join("\n"),
    lines: [...lines].sort((one, other) => one - other),
  }));
}

/** Whether two versions of a file differ only in comments, blank lines and indentation. */
export function haveSameCode(file: string, texts: Sides<string>): boolean {
  const code = bySide((side) => linesOfCode(file, withoutComments(file, texts[side])).map(({ text }) => text));
  return code.baseline.join("\n") === code.candidate.join("\n");
}

/** The numbers of a file's lines that have something to run. */
export function executableLines({ file, text }: ChangedSource): Set<number> {
  return new Set(linesOfCode(file, text).flatMap((line) => (isExecutable(line) ? line.number : [])));
}

function isExecutable({ text }: Line): boolean {
  return !STRUCTURE.test(text);
}

function linesOfCode(file: string, text: string): Line[] {
  return methodsOf(file, text).flatMap(({ lines }) => lines);
}

/** A template runs from top to bottom, like one method. */
function piecesOf(file: string, text: string): MethodSource[] {
  if (!isTemplate(file)) return methodsOf(file, text);
  const [first, ...rest] = linesOfCode(file, text);
  return first ? [{ file, name: "", lines: [first, ...rest] }] : [];
}

function withoutComments(file: string, text: string): string {
  const comment = /\.(haml|slim)$/.test(file) ? INDENTED_COMMENT : file.endsWith(".erb") ? ERB_COMMENT : DOCUMENT;
  return text.replace(comment, (found) => found.replace(/[^\n]/g, ""));
}

function changedIn({ places }: Scope, rows: string[]): number[] {
  const depthOf = ({ number }: Line): number => rows[number - 1]?.search(/\S/) ?? 0;
  const changed = places.flatMap((place, index) => {
    const above = places[index - 1];
    if (place.change !== "after removal" || !above) return place.change ? [place] : [];
    if (isExecutable(above) || isExecutable(place)) return [above, place];
    // Between two `end`s, the neighbour is the statement that the first of them closes.
    return places.slice(0, index).findLast((it) => isExecutable(it) && depthOf(it) <= depthOf(above)) ?? [];
  });
  return changed.filter(isExecutable).map(({ number }) => number);
}
