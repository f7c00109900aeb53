import { CannotCompare } from "../failure.ts";
import { parseJson } from "../text/json.ts";
import { cellValue, columnNamed, type TakeRow, TEXT_COLUMNS } from "./columns.ts";
import { markShownBy } from "./numbers.ts";
import { TOOLS_ADVICE } from "./rows.ts";

/**
 * The most JSON values in a file. A row has about 15. Many more would not fit in Node's heap if they were all brackets.
 */
const MOST_VALUES = 30_000_000;

/** Tools that are run several times with `>>` leave one object on each line. */
const OBJECT_PER_LINE = /^\s*\{.*\}\s*[\r\n]\{/;

/** The JSON documents in a file. */
export function documentsIn(file: string, text: string): unknown[] {
  const documents = OBJECT_PER_LINE.test(text.slice(0, 1e6)) ? text.trim().split(/\s*[\r\n](?=\{)/) : [text];
  return documents.map((document) => parseJson(file, document, MOST_VALUES / documents.length));
}

/** The trials in a JSON array of rows, or in a result file. A refusal counts rows from 1. */
export function jsonRows(file: string, parsed: unknown, take: TakeRow): void {
  const rows = isRecord(parsed) ? parsed.trials : parsed;
  if (!Array.isArray(rows))
    throw new CannotCompare(`${file} must hold an array of trial rows, in [ and ]. ${TOOLS_ADVICE}`);
  const columns = new Map<string, string | undefined>();
  for (const [index, row] of (rows as unknown[]).entries()) {
    const place = (): string => `${file}, row ${index + 1}`;
    if (!isRecord(row)) throw new CannotCompare(`${place()}: expected an object with a trial's columns.`);
    const values: Record<string, unknown> = {};
    for (const key in row) {
      if (!columns.has(key)) columns.set(key, columnNamed(key));
      const column = columns.get(key);
      if (column === undefined) continue;
      if (column in values) throw new CannotCompare(`${place()}, column ${column}: the row has this column twice.`);
      values[column] = column === "latency_ms" ? percentiles(row[key]) : unquoted(row[key], column);
    }
    take(values, place);
  }
}

function percentiles(latency: unknown): unknown {
  if (!isRecord(latency)) return latency;
  const at = (key: string): unknown => unquoted(latency[key] ?? latency[key.toUpperCase()], key);
  return { p50: at("p50"), p95: at("p95"), p99: at("p99") };
}

/** Shell scripts and converters from CSV often write numbers as strings. */
function unquoted(value: unknown, column: string): unknown {
  if (typeof value !== "string" || TEXT_COLUMNS.includes(column)) return value;
  const text = value.trim();
  return cellValue(text, false, text.includes(",") ? markShownBy(text) : ".");
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
