import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { CannotCompare, messageOf } from "../failure.ts";
import { type CheckRow, rowChecker } from "./columns.ts";
import { jsonRows } from "./json.ts";
import type { TrialRow } from "./rows.ts";
import { summarize, type TrialGroup } from "./summary.ts";

/** Just under the longest string that Node can hold. A million rows of indented JSON take about 300 MB. */
const MAX_MEGABYTES = 500;

/** Reads trial files, JSON or CSV, and summarizes all their rows together. Throws CannotCompare for a bad one. */
export async function summarizeFiles(files: string[], threshold?: number): Promise<TrialGroup[]> {
  return summarize(await readTrials(files), threshold);
}

export async function readTrials(files: string[]): Promise<TrialRow[]> {
  let rows: TrialRow[] = [];
  const checkRow = rowChecker();
  for (const file of files) rows = rows.concat(await rowsIn(file, checkRow));
  return rows;
}

/** Whether a file is meant as trial rows and not as a result, which is a JSON object. Only its start is read. */
export async function isTrialFile(file: string): Promise<boolean> {
  return /^\s*[^\s{]/.test(await readText(file, 4096));
}

async function rowsIn(file: string, checkRow: CheckRow): Promise<TrialRow[]> {
  const text = await readWhole(file);
  if (text.includes("\0")) throw new CannotCompare(`${file} is not UTF-8 text. Save it as JSON or CSV in UTF-8.`);
  const isJson = /^\s*[[{]/.test(text) || /\.json$/i.test(file);
  const rows = text.trim() === "" ? [] : (isJson ? jsonRows : (await import("./csv.ts")).csvRows)(file, text, checkRow);
  if (rows.length === 0) throw new CannotCompare(`${file} has no trial rows.`);
  return rows;
}

async function readWhole(file: string): Promise<string> {
  const limit = MAX_MEGABYTES * 1e6;
  const size = await stat(file).then(({ size }) => size, () => 0);
  // A pipe has no size until it has been read.
  const text = size > limit ? undefined : await readText(file, limit + 1);
  if (text !== undefined && Buffer.byteLength(text) <= limit) return text;
  throw new CannotCompare(`${file} is larger than ${MAX_MEGABYTES} MB, the limit for a trial file. Split it up.`);
}

async function readText(file: string, bytes: number): Promise<string> {
  try {
    const chunks = await createReadStream(file, { end: bytes - 1, highWaterMark: 1 << 20 }).toArray();
    return new TextDecoder().decode(Buffer.concat(chunks));
  } catch (error) {
    throw new CannotCompare(`Cannot read ${file}: ${messageOf(error)}`);
  }
}
