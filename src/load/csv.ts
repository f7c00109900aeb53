import { CsvError, parse } from "csv-parse/sync";
import { CannotCompare } from "../failure.ts";
import { type CheckRow, cellValue, columnNamed, REQUIRED_COLUMNS, TEXT_COLUMNS } from "./columns.ts";
import { type DecimalMark, markShownBy } from "./numbers.ts";
import type { TrialRow } from "./rows.ts";

const DELIMITERS = [",", ";", "\t", "|"];

/** How far down the header may be, under titles and comments. */
const HEADER_LINES = 50;

/** Characters parsed at once, give or take a row. */
const SLICE = 32_768;

interface Header {
  /** From 0. */
  line: number;
  delimiter: string;
  cells: string[];
  columns: { name: string; index: number; isText: boolean }[];
}

/** The trials in a CSV file. A refusal counts rows as a spreadsheet does, from the top of the file. */
export function* csvRows(file: string, anyText: string, checkRow: CheckRow): Generator<TrialRow> {
  const text = anyText.replace(/\r\n?/g, "\n");
  const lines = text.split("\n", HEADER_LINES);
  const header = findHeader(file, lines);
  const above = lines.slice(0, header.line).reduce((length, line) => length + line.length + 1, 0);
  const records = (): Iterable<string[]> => recordsIn(file, text.slice(above), header);
  const mark = decimalMark(records(), header);
  let row = header.line;
  const place = (): string => `${file}, row ${row}`;
  for (const cells of records()) {
    row++;
    if (holdsNoTrial(cells, header)) continue;
    checkWidth(cells, header, place);
    const values: Record<string, unknown> = {};
    for (const { name, index, isText } of header.columns)
      values[name] = cellValue(cells[index]?.trim() ?? "", isText, mark);
    yield checkRow(values, place);
  }
}

/** The line and delimiter that give the most known columns. */
function findHeader(file: string, lines: string[]): Header {
  const header = lines
    .flatMap((text, line) => DELIMITERS.map((delimiter) => asHeader(text.slice(0, 65_536), line, delimiter)))
    .reduce((best, next) => (next.columns.length > best.columns.length ? next : best));
  const names = header.columns.map(({ name }) => name);
  const place = `${file}, row ${header.line + 1}`;
  const missing = REQUIRED_COLUMNS.filter((name) => !names.includes(name)).join(", ");
  if (names.length === 0) throw new CannotCompare(`${file} is neither JSON nor CSV with the columns ${missing}.`);
  if (missing) throw new CannotCompare(`${place}: the header has no column for ${missing}.`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new CannotCompare(`${place}, column ${repeated}: the header has this column twice.`);
  return header;
}

function asHeader(text: string, line: number, delimiter: string): Header {
  const [cells = []] = parse(text, { delimiter, trim: true, relax_quotes: true, skip_records_with_error: true });
  const columns = cells.flatMap((cell, index) => {
    const name = columnNamed(cell);
    return name ? [{ name, index, isText: TEXT_COLUMNS.includes(name) }] : [];
  });
  return { line, delimiter, cells, columns };
}

/** The cells of each row, from the header down. Parsing a slice at a time keeps few of them in memory. */
function* recordsIn(file: string, body: string, { delimiter, line }: Header): Generator<string[]> {
  let row = line + 1;
  let length = SLICE;
  for (let start = 0; start < body.length; ) {
    const end = body.indexOf("\n", start + length) + 1 || body.length;
    const records = parseSlice(body.slice(start, end), delimiter);
    if (Array.isArray(records)) {
      yield* records;
      [row, start, length] = [row + records.length, end, SLICE];
    } else if (records.code === "CSV_QUOTE_NOT_CLOSED" && end < body.length) {
      length = 2 * (end - start);
    } else {
      throw new CannotCompare(
        `${file}, row ${row + Number(records.records)}: a quote is not closed where its cell ends.`,
      );
    }
  }
}

function parseSlice(text: string, delimiter: string): string[][] | CsvError {
  // Splitting is several times as fast as parsing, which only quotes that protect something need.
  const bare = withoutIdleQuotes(text, delimiter);
  if (!bare.includes('"'))
    return bare
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => line.split(delimiter));
  try {
    // Trimming slows the parser, and only a space beside a quote needs it done there.
    const trim = / "|" /.test(text);
    return parse(text, { delimiter, trim, record_delimiter: "\n", relax_column_count: true, relax_quotes: true });
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}

/** Unquotes each cell that holds no delimiter, quote or line break. */
function withoutIdleQuotes(text: string, delimiter: string): string {
  const [plain, other] = [`[^"\\n${delimiter}]`, `[^\\n${delimiter}]`];
  return text.replace(new RegExp(`(?<!${other})"(${plain}*)"(?!${other})`, "g"), "$1");
}

/** What the first telling number uses. Failing that, a point, unless the delimiter hints at decimal commas. */
function decimalMark(records: Iterable<string[]>, { columns, delimiter }: Header): DecimalMark {
  const numeric = columns.filter(({ isText }) => !isText);
  let commas = false;
  for (const cells of records) {
    for (const { index } of numeric) {
      const text = cells[index]?.trim() ?? "";
      const mark = /[.,]/.test(text) && markShownBy(text);
      if (mark) return mark;
      commas ||= text.includes(",");
    }
  }
  return commas || delimiter === ";" ? undefined : ".";
}

/** An empty row, a comment, or the header, which may come again in files that were joined. */
function holdsNoTrial(cells: string[], header: Header): boolean {
  const comment = cells[0]?.startsWith("#") && cells.length < header.cells.length;
  return (
    comment ||
    cells.every((cell) => cell.trim() === "") ||
    header.cells.every((heading, index) => heading === cells[index]?.trim())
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
  if (cells.length <= width || cells.slice(width).every((cell) => cell.trim() === "")) return;
  throw new CannotCompare(
    `${place()}: there are ${cells.length} cells under ${width} headings. Quote any value that holds ${JSON.stringify(header.delimiter)}.`,
  );
}
