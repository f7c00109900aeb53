import Papa from "papaparse";
import { CannotCompare } from "../failure.ts";
import { cellValue, columnNamed, REQUIRED_COLUMNS, type TakeRow, TEXT_COLUMNS } from "./columns.ts";
import { type DecimalMark, markShownBy } from "./numbers.ts";
import { TOOLS_ADVICE } from "./rows.ts";

const DELIMITERS = [",", ";", "\t", "|"];

/** How far down the header may be, under titles and comments. */
const HEADER_LINES = 50;

interface Header {
  /** The header's line in the file, counted from 0. */
  line: number;
  delimiter: string;
  cells: string[];
  columns: { name: string; index: number; isText: boolean }[];
}

/** The trials in a CSV file. A refusal counts rows as a spreadsheet does, from the top of the file. */
export function csvRows(file: string, anyText: string, take: TakeRow): void {
  const text = anyText.replace(/\r\n?/g, "\n");
  const lines = text.split("\n", HEADER_LINES);
  const header = findHeader(file, lines);
  const above = lines.slice(0, header.line).reduce((length, line) => length + line.length + 1, 0);
  const body = withoutSpaceBeforeQuotes(text.slice(above), header.delimiter);
  const mark = decimalMark(file, body, header);
  eachRecord(file, body, header, (cells, row) => {
    if (holdsNoTrial(cells, header)) return;
    const place = (): string => `${file}, row ${row}`;
    checkWidth(cells, header, place);
    const values: Record<string, unknown> = {};
    for (const { name, index, isText } of header.columns) values[name] = cellValue(cells[index] ?? "", isText, mark);
    take(values, place);
  });
}

/** The line and delimiter that give the most known columns. */
function findHeader(file: string, lines: string[]): Header {
  const header = lines
    .flatMap((text, line) => DELIMITERS.map((delimiter) => asHeader(text.slice(0, 65_536), line, delimiter)))
    .reduce((best, next) => (next.columns.length > best.columns.length ? next : best));
  const names = header.columns.map(({ name }) => name);
  const place = `${file}, row ${header.line + 1}`;
  const missing = REQUIRED_COLUMNS.filter((name) => !names.includes(name)).join(", ");
  if (names.length === 0)
    throw new CannotCompare(`${file} is neither JSON nor CSV with the columns ${missing}. ${TOOLS_ADVICE}`);
  if (missing) throw new CannotCompare(`${place}: the header has no column for ${missing}.`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new CannotCompare(`${place}, column ${repeated}: the header has this column twice.`);
  return header;
}

function asHeader(text: string, line: number, delimiter: string): Header {
  const [typed = []] = Papa.parse<string[]>(withoutSpaceBeforeQuotes(text, delimiter), { delimiter }).data;
  const cells = typed.map((cell) => cell.trim());
  const columns = cells.flatMap((cell, index) => {
    const name = columnNamed(cell);
    return name ? [{ name, index, isText: TEXT_COLUMNS.includes(name) }] : [];
  });
  return { line, delimiter, cells, columns };
}

/** Gives `visit` the trimmed cells of each row from the header down, until it returns true. None is kept. */
function eachRecord(
  file: string,
  body: string,
  header: Header,
  visit: (cells: string[], row: number) => unknown,
): void {
  let row = header.line;
  Papa.parse<string[]>(body, {
    delimiter: header.delimiter,
    newline: "\n",
    step: ({ data, errors }, parser) => {
      row++;
      if (errors.length > 0) throw new CannotCompare(`${file}, row ${row}: a quote is not closed where its cell ends.`);
      const cells = data.map((cell) => cell.trim());
      if (visit(cells, row)) parser.abort();
    },
  });
}

/**
 * The parser recognizes a quote only as a cell's first character. Quoted cells are matched whole, so that their
 * contents stay as they are.
 */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(?<![^\\n${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "g"), "$1");
}

/**
 * The decimal mark of the first number that can be read in only one way. If there is none it is a point, unless the
 * delimiter suggests decimal commas.
 */
function decimalMark(file: string, body: string, header: Header): DecimalMark {
  const numeric = header.columns.filter(({ isText }) => !isText);
  let mark: DecimalMark;
  let commas = false;
  eachRecord(file, body, header, (cells) =>
    numeric.some(({ index }) => {
      const text = cells[index] ?? "";
      commas ||= text.includes(",");
      mark = /[.,]/.test(text) ? markShownBy(text) : undefined;
      return mark;
    }),
  );
  return mark ?? (commas || header.delimiter === ";" ? undefined : ".");
}

/** An empty row, a comment, or the header, which may come again in files that were joined. */
function holdsNoTrial(cells: string[], header: Header): boolean {
  const comment = cells[0]?.startsWith("#") && cells.length < header.cells.length;
  return (
    comment || cells.every((cell) => cell === "") || header.cells.every((heading, index) => heading === cells[index])
  );
}

/** With a cell too many or too few, the others may have slid under the wrong headings. */
function checkWidth(cells: string[], header: Header, place: () => string): void {
  const width = header.cells.length;
  const absent = header.columns.find(({ index }) => index >= cells.length);
  if (absent) {
    throw new CannotCompare(
      `${place()}, column ${absent.name}: the row ends before it, at cell ${cells.length} of ${width}.`,
    );
  }
  if (cells.length <= width || cells.slice(width).every((cell) => cell === "")) return;
  throw new CannotCompare(
    `${place()}: there are ${cells.length} cells under ${width} headings. Quote any value that holds ${JSON.stringify(header.delimiter)}.`,
  );
}
