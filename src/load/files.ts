import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { CannotCompare, messageOf } from "../failure.ts";
import { type CheckRow, rowChecker } from "./columns.ts";
import { jsonRows } from "./json.ts";
import type { TrialRow } from "./rows.ts";
import { summarize, type TrialGroup } from "./summary.ts";

/** Just under the longest string that Node can hold. A million rows of indented JSON take about 300 MB. */
const MAX_MEGABYTES = 500;

/** Reads trial files, JSON or CSV, and summarizes all their rows together. Throws CannotCompare for a bad one. */
export async function summarizeFiles(files: string[], threshold?: number): Promise<TrialGroup[]> {
  return summarize(await rowsOf(files), threshold);
}

export async function readTrials(files: string[]): Promise<TrialRow[]> {
  return [...(await rowsOf(files))];
}

/** Whether a file is meant as trial rows and not as a result, which is a JSON object. Only its start is read. */
export async function isTrialFile(file: string): Promise<boolean> {
  const start = await textOf(file, () => startOf(file, 4096));
  return /^\s*[^\s{]/.test(start);
}

/** Rows are parsed as they are asked for, so that none need be kept. */
async function rowsOf(files: string[]): Promise<Iterable<TrialRow>> {
  const checkRow = rowChecker();
  const sources: [file: string, rows: Iterable<TrialRow>][] = [];
  for (const file of files) sources.push([file, await rowsIn(file, checkRow)]);
  return chained(sources);
}

function* chained(sources: [file: string, rows: Iterable<TrialRow>][]): Generator<TrialRow> {
  for (const [file, rows] of sources) {
    let empty = true;
    for (const row of rows) {
      empty = false;
      yield row;
    }
    if (empty) throw new CannotCompare(`${file} has no trial rows.`);
  }
}

async function rowsIn(file: string, checkRow: CheckRow): Promise<Iterable<TrialRow>> {
  const text = await textOf(file, () => bytesOf(file));
  if (text.includes("\0")) throw new CannotCompare(`${file} is not UTF-8 text. Save it as JSON or CSV in UTF-8.`);
  if (text.trim() === "") return [];
  if (/^\s*[[{]/.test(text) || /\.json$/i.test(file)) return jsonRows(file, text, checkRow);
  return (await import("./csv.ts")).csvRows(file, text, checkRow);
}

async function bytesOf(file: string): Promise<Buffer> {
  const most = MAX_MEGABYTES * 1e6;
  const stats = await stat(file);
  // A pipe has no size, and may have no end.
  const piped = stats.isFile() ? undefined : await startOf(file, most + 1);
  if ((piped?.length ?? stats.size) > most)
    throw new Error(`it is over the limit of ${MAX_MEGABYTES} MB. Split it up.`);
  return piped ?? readFile(file);
}

async function startOf(file: string, bytes: number): Promise<Buffer> {
  return Buffer.concat(await createReadStream(file, { end: bytes - 1 }).toArray());
}

async function textOf(file: string, read: () => Promise<Buffer>): Promise<string> {
  try {
    return new TextDecoder().decode(await read());
  } catch (error) {
    throw new CannotCompare(`Cannot read ${file}: ${messageOf(error)}`);
  }
}
