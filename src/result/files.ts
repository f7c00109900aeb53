import { createReadStream } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import * as z from "zod";
import { CannotCompare, messageOf } from "../failure.ts";
import { clip, oneLine } from "../report/plain.ts";
import { type Result, resultSchema } from "./result.ts";

/** For all the files of one report. A benchmark takes about 2.5 KB, so this is room for 25,000. */
const MOST_BYTES = 64 * 2 ** 20;

/** Duel's own files are 7 deep. */
const DEEPEST = 32;

const versioned = z.object({ schema: z.number() });

/** The files may come from a stranger. Each mistake is a CannotCompare that names the file. */
export async function readResults(files: string[]): Promise<Result[]> {
  const results: Result[] = [];
  let room = MOST_BYTES;
  for (const file of new Map(files.map((name) => [resolve(name), name])).values()) {
    const content = await buffer(createReadStream(file, { end: room })).catch((error: unknown) => {
      throw refusal(file, `cannot be read (${messageOf(error).split(",")[0]}).`);
    });
    room -= content.length;
    if (room < 0) throw refusal(file, `takes the result files past their limit of ${MOST_BYTES / 2 ** 20} MiB in all.`);
    results.push(parseResult(new TextDecoder().decode(content), file));
  }
  return results;
}

export function parseResult(text: string, file: string): Result {
  const data = parseJson(text, file);
  const schema = versioned.safeParse(data).data?.schema;
  if (schema === undefined) throw refusal(file, "is not a result of Duel's: it has no `schema` number.");
  if (schema > 1) throw refusal(file, `has schema ${schema}, from a newer Duel. This one reads schema 1: upgrade it.`);
  const parsed = resultSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path = [], message = "" } = parsed.error.issues[0] ?? {};
  throw refusal(file, `is not a valid result, at ${clip(z.core.toDotPath(path), 200)}. ${message}.`);
}

export async function writeResult(file: string, result: Result): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${JSON.stringify(result, null, 2)}\n`);
  } catch (error) {
    throw refusal(file, `cannot be written (${messageOf(error).split(",")[0]}).`);
  }
}

function parseJson(text: string, file: string): unknown {
  if (text.trim() === "") throw refusal(file, "is empty. The run that was to write it may have been stopped.");
  if (tooDeep(text)) throw refusal(file, `is nested more than ${DEEPEST} deep, which no result is.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw refusal(file, `is not JSON in UTF-8: ${messageOf(error)}.`);
  }
}

/** Asked before parsing, which takes seconds and gigabytes for a file of opening brackets. */
function tooDeep(json: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < json.length && depth <= DEEPEST; index++) {
    const character = json[index];
    if (character === '"') quoted = !quoted;
    else if (character === "\\") index++;
    else if (!quoted && (character === "[" || character === "{")) depth++;
    else if (!quoted && (character === "]" || character === "}")) depth--;
  }
  return depth > DEEPEST;
}

function refusal(file: string, reason: string): CannotCompare {
  return new CannotCompare(oneLine(`${file} ${reason}`));
}
