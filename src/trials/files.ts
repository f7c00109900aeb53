import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { CannotCompare, messageOf } from "../failure.ts";
import { ifReadable } from "../system/files.ts";
import { checking, type TakeRow } from "./columns.ts";
import { documentsIn, jsonRows } from "./json.ts";
import type { TrialRow } from "./rows.ts";
import { Summary, type TrialGroup } from "./summary.ts";
import { jsonRuns, toolOf } from "./tools/json.ts";
import { rowOfRun } from "./tools/names.ts";
import type { ToolRun } from "./tools/run.ts";
import { isWrk, wrkRuns } from "./tools/wrk.ts";

/** How many bytes of a file are looked at, to tell whether a tool wrote it. */
const LARGEST_EXPORT = 4e6;

/** Just under the longest string that Node can hold. A million rows of indented JSON take about 300 MB. */
const MAX_MEGABYTES = 500;

/** Reads trial files, which are JSON, CSV or a tool's output, and summarizes all their rows together. Throws CannotCompare for a bad one. */
export async function summarizeFiles(files: string[], threshold?: number): Promise<TrialGroup[]> {
  const summary = new Summary();
  await eachTrial(files, (row) => summary.add(row));
  return summary.groups(threshold);
}

export async function readTrials(files: string[]): Promise<TrialRow[]> {
  const rows: TrialRow[] = [];
  await eachTrial(files, (row) => rows.push(row));
  return rows;
}

/** Whether a file is meant as trials, and not as a result, which is a JSON object of no other tool's. */
export async function isTrialFile(file: string): Promise<boolean> {
  const start = await textOf(file, () => startOf(file, LARGEST_EXPORT));
  if (/^\s*[^\s{]/.test(start)) return true;
  return ifReadable(() => toolOf(documentsIn(file, start)[0])) !== undefined;
}

/** Rows are passed on as they are parsed, so that they need not be kept in memory. */
async function eachTrial(files: string[], keep: (row: TrialRow) => void): Promise<void> {
  let rows = 0;
  const count = (row: TrialRow): void => {
    rows++;
    keep(row);
  };
  const take = checking(count);
  for (const file of files) {
    const before = rows;
    await readRows(file, take, (run) => count(rowOfRun(run, file, files)));
    if (rows === before) throw new CannotCompare(`${file} has no trial rows.`);
  }
}

async function readRows(file: string, take: TakeRow, takeRun: (run: ToolRun) => void): Promise<void> {
  const text = await textOf(file, () => bytesOf(file));
  if (text.includes("\0")) throw new CannotCompare(`${file} is not UTF-8 text. Save it as JSON or CSV in UTF-8.`);
  if (text.trim() === "") return;
  if (isWrk(text.slice(0, LARGEST_EXPORT))) return wrkRuns(file, text).forEach(takeRun);
  if (!/^\s*[[{]/.test(text) && !/\.json$/i.test(file)) return (await import("./csv.ts")).csvRows(file, text, take);
  for (const document of documentsIn(file, text)) {
    const runs = jsonRuns(file, document);
    if (runs) runs.forEach(takeRun);
    else jsonRows(file, document, take);
  }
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
