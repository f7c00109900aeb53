import { compareSources, type Scope, type SourceChange } from "../causes/change.ts";
import { type Line, type MethodSource, methodsOf } from "../causes/methods.ts";
import { blankComments, syntaxOf } from "../causes/syntax.ts";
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

/**
 * Finds the changed lines in each side's texts, given as path => text. Renaming a file, reordering its methods or
 * removing a whole method changes no line.
 */
export function changedSources(texts: Sides<Map<string, string>>): ChangedSource[] {
  const code = bySide((side) => new Map([...texts[side]].map(([file, text]) => [file, withoutComments(file, text)])));
  const rows = bySide((side) => new Map([...code[side]].map(([file, text]) => [file, text.split("\n")])));
  const change = compareSources(code, piecesOf);
  const moved = movedLines(change, rows);
  const found = new Map([...code.candidate.keys()].map((file) => [file, new Set<number>()]));
  for (const scope of change.scopes) {
    for (const line of changedIn(scope, moved, rows.candidate.get(scope.file) ?? [])) found.get(scope.file)?.add(line);
  }
  return [...found].map(([file, lines]) => ({
    file,
    text: code.candidate.get(file) ?? "",
    lines: [...lines].sort((one, other) => one - other),
  }));
}

/** Whether two versions of a file differ only in comments, blank lines and, if its language ignores it, indentation. */
export function haveSameCode(file: string, texts: Sides<string>): boolean {
  const code = bySide((side) => {
    const text = withoutComments(file, texts[side]);
    const rows = syntaxOf(file).indentationMatters ? text.split("\n") : [];
    return linesOfCode(file, text).map((line) => rows[line.number - 1]?.trimEnd() ?? line.text);
  });
  return code.baseline.join("\n") === code.candidate.join("\n");
}

/** The numbers of a file's lines that have something to run. */
export function executableLines({ file, text }: ChangedSource): Set<number> {
  return new Set(linesOfCode(file, text).flatMap((line) => (executableIn(file)(line) ? line.number : [])));
}

function executableIn(file: string): (line: Line) => boolean {
  const { structure } = syntaxOf(file);
  return ({ text }) => !structure.test(text);
}

function linesOfCode(file: string, text: string): Line[] {
  return methodsOf(file, text)
    .flatMap(({ lines }) => lines)
    .sort((one, other) => one.number - other.number);
}

/** A template runs from top to bottom, like one method. */
function piecesOf(file: string, text: string): MethodSource[] {
  if (!isTemplate(file)) return methodsOf(file, text);
  const [first, ...rest] = linesOfCode(file, text);
  return first ? [{ file, name: "", lines: [first, ...rest] }] : [];
}

function withoutComments(file: string, text: string): string {
  if (syntaxOf(file).tokens) return blankComments(syntaxOf(file), text);
  const comment = /\.(haml|slim)$/.test(file) ? INDENTED_COMMENT : file.endsWith(".erb") ? ERB_COMMENT : DOCUMENT;
  return text.replace(comment, (found) => found.replace(/[^\n]/g, ""));
}

/** Lines with the same code that a diff still shows: they are indented anew, or come from another file that remains. */
function movedLines(change: SourceChange, rows: Sides<Map<string, string[]>>): Set<Line> {
  const moved = [...rows.baseline].flatMap(([file, before]) =>
    before.flatMap((row, index) => {
      const place = change.locate("baseline", file, index + 1);
      if (place?.text !== row.trim()) return [];
      const hasLeft = place.scope.file !== file && rows.candidate.has(file);
      return hasLeft || rows.candidate.get(place.scope.file)?.[place.number - 1]?.trimEnd() !== row.trimEnd()
        ? place
        : [];
    }),
  );
  return new Set(moved);
}

function changedIn({ file, places }: Scope, moved: Set<Line>, rows: string[]): number[] {
  const isExecutable = executableIn(file);
  const depthOf = ({ number }: Line): number => rows[number - 1]?.search(/\S/) ?? 0;
  const changed = places.flatMap((place, index) => {
    const above = places[index - 1];
    if (moved.has(place)) return [place];
    if (place.change !== "after removal" || !above) return place.change ? [place] : [];
    if (isExecutable(above) || isExecutable(place)) return [above, place];
    // Between two `end`s, the neighbour is the statement that the first of them closes.
    return places.slice(0, index).findLast((it) => isExecutable(it) && depthOf(it) <= depthOf(above)) ?? [];
  });
  return changed.filter(isExecutable).map(({ number }) => number);
}
