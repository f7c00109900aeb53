import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import * as z from "zod";
import { CannotCompare, reasonOf } from "../failure.ts";
import { parseJson } from "../text/json.ts";
import { clip, oneLine } from "../text/plain.ts";
import { type Result, resultSchema } from "./result.ts";
import { withStatus } from "./status.ts";

/** The most bytes in all the files of one report. A benchmark takes about 3 KB, so this is room for 20,000. */
const MOST_BYTES = 64 * 2 ** 20;

/**
 * The most JSON values, of which a benchmark has about 100. A limit on bytes is not enough, because small values take
 * twenty times their size in memory.
 */
const MOST_VALUES = 4_000_000;

const MOST_MEASURES = 500;

/**
 * Stops at the first mistake. Otherwise zod lists them all, and a million empty benchmarks would have fifteen million.
 */
const STOP_EARLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

const versioned = z.object({ schema: z.number() });

/** Reads result files, which may come from a stranger. @throws CannotCompare naming the file that is wrong. */
export async function readResults(files: string[]): Promise<Result[]> {
  const results: Result[] = [];
  let room = MOST_BYTES;
  for (const file of new Map(files.map((name) => [resolve(name), name])).values()) {
    const content = await buffer(createReadStream(file, { end: room })).catch((error: unknown) => {
      throw refusal(file, `cannot be read (${reasonOf(error)}).`);
    });
    room -= content.length;
    if (room < 0) throw refusal(file, `takes the result files past their limit of ${MOST_BYTES / 2 ** 20} MiB in all.`);
    results.push(parseResult(new TextDecoder().decode(content), file));
  }
  return results;
}

function parseResult(text: string, file: string): Result {
  if (text.trim() === "") throw refusal(file, "is empty. The run that was to write it may have been stopped.");
  const data = parseJson(file, text, MOST_VALUES);
  const schema = versioned.safeParse(data).data?.schema;
  if (schema === undefined) throw refusal(file, "is not a result of Duel's: it has no `schema` number.");
  if (schema > 1) throw refusal(file, `has schema ${schema}, from a newer Duel. This one reads schema 1: upgrade it.`);
  const parsed = resultSchema.safeParse(data, STOP_EARLY);
  if (!parsed.success) {
    const { path = [], message = "" } = parsed.error.issues[0] ?? {};
    throw refusal(file, `is not a valid result, at ${clip(path.join("."), 200)}. ${message}.`);
  }
  const flaw = flawIn(parsed.data);
  if (flaw) throw refusal(file, `is not a valid result: ${flaw}.`);
  return parsed.data;
}

/** Finds contradictions that the schema cannot. A report that showed a failure under a green heading would mislead. */
function flawIn(result: Result): string | undefined {
  const { benchmarks, status } = result;
  const measures = benchmarks.flatMap((it) => [it.timed, it.counted, it.details].flatMap(Object.keys));
  if (new Set(measures).size > MOST_MEASURES) return `it has more than ${MOST_MEASURES} measures`;
  const wrong = benchmarks.find(
    (it) => it.passed !== (it.error === null && (it.accepted || it.regressed.length === 0)),
  );
  if (wrong) return `\`passed\` is at odds with the rest of the benchmark "${clip(wrong.name, 200)}"`;
  const due = withStatus(result).status;
  const fits = status === due || [status, due].every((it) => it === "passed" || it === "nothing_to_compare");
  return fits ? undefined : `its status, ${status}, is at odds with its benchmarks`;
}

function refusal(file: string, reason: string): CannotCompare {
  return new CannotCompare(oneLine(`${file} ${reason}`));
}
