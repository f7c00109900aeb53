import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CannotCompare } from "../../src/failure.ts";
import { isTrialFile, readTrials, summarizeFiles } from "../../src/trials/files.ts";
import { scratch, write } from "../support/projects.ts";

const HEADER =
  "framework,benchmark,concurrency,requests_per_second,latency_p50_ms,latency_p95_ms,latency_p99_ms,errors";
const LINE = "roda,café,10,5120.4,1.7,3.9,6.125,2";
const CSV = `${HEADER}\n${LINE}\n`;
const ROW = {
  framework: "roda",
  benchmark: "café",
  concurrency: 10,
  requests_per_second: 5120.4,
  latency_ms: { p50: 1.7, p95: 3.9, p99: 6.125 },
  errors: 2,
};

const file = (text, name = "trials") => join(write(scratch(), { [name]: text }), name);
const json = (changes) => JSON.stringify([ROW, { ...ROW, ...changes }]);
const european = (text) => text.replaceAll(",", ";").replaceAll(".", ",");

test.each(
  Object.entries({
    JSON: JSON.stringify([ROW]),
    "JSON with a byte order mark, quoted numbers and other columns": `\uFEFF${JSON.stringify([{ ...ROW, concurrency: "10", host: 1 }])}`,
    "JSON with flat latencies": JSON.stringify([
      { ...ROW, latency_ms: undefined, latency_p50_ms: 1.7, latency_p95_ms: 3.9, latency_p99_ms: 6.125 },
    ]),
    "a result file": JSON.stringify({ schema: 1, trials: [ROW] }),
    CSV,
    "CSV from Windows": `\uFEFF${CSV.replaceAll("\n", "\r\n")}`,
    tabs: CSV.replaceAll(",", "\t"),
    "semicolons and decimal commas": `sep=;\n${european(CSV).replace("5120", "5.120")}`,
    "thousands in quotes": CSV.replace("5120.4", '"5,120.4"'),
    "every cell in quotes": CSV.replace(/[^,\n]+/g, '"$&"'),
    "spaces around cells": CSV.replace("roda", '"roda"').replaceAll(",", " , "),
    "a space before quotes": CSV.replace("café", ' "café"'),
    "a title, empty rows and a comment": `Monday's "run\n\n${HEADER}\n,,,\n# warm\n${LINE}\n\n`,
    "headings as words": `${HEADER.toUpperCase().replaceAll("_", " ")}\n${LINE}`,
    "a repeated header": `${CSV}${HEADER}\n`,
    "decomposed accents": CSV.normalize("NFD"),
  }),
)("reads %s", async (_, text) => {
  expect(await readTrials([file(text)])).toEqual([ROW]);
});

test("JSON and CSV files are summarized together, and absent errors are none", async () => {
  const bare = `${HEADER.replace(",errors", "")},framework_version\nroda,café,10,100,1,2,3,3.90`;
  expect(await summarizeFiles([file(JSON.stringify([ROW])), file(bare), file(CSV.replace(/2\n$/, ""))])).toMatchObject([
    { trials: 3, errors: 2, framework_version: "3.90" },
  ]);
});

test.each([",", ";", "\t", "|"])("quotes protect %j and other quotes, beside cells that need none", async (mark) => {
  const names = [`a${mark}b`, `a${mark}"b"${mark}c`, `"${mark}"`, 'say "hi"', "plain"];
  for (const [name, gap] of [...names, `a${mark} "b"`].flatMap((name) => [
    [name, ""],
    [name, " "],
  ])) {
    const rows = [HEADER.split(","), LINE.split(",").with(1, name)];
    const text = rows
      .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(mark + gap))
      .join("\n");
    expect(await readTrials([file(text)])).toEqual([{ ...ROW, benchmark: name }]);
  }
});

test("quoted line breaks survive in a long file, whose rows are still counted rightly", async () => {
  const text = `${HEADER},note\n${`${LINE},"${"line\n".repeat(50)}"\n`.repeat(1000)}${`${LINE},\n\n`.repeat(2000)}`;
  expect(await summarizeFiles([file(text)])).toMatchObject([{ trials: 3000, errors: 6000 }]);
  await expect(readTrials([file(`${text}"${LINE}`)])).rejects.toThrow("row 5002: a quote is not closed");
});

test.each([
  [json({ requests_per_second: undefined }), ", row 2, column requests_per_second: the value is missing."],
  [json({ requests_per_second: null }), ", row 2, column requests_per_second: the value is missing."],
  [
    json({ latency_ms: { p50: 1, p95: true, p99: 3 } }),
    ", row 2, column latency_ms.p95: expected a number, but found true.",
  ],
  [json({ concurrency: 1.5 }), ", row 2, column concurrency: expected a whole number, but found 1.5."],
  [json({ errors: -1 }), ", row 2, column errors: expected a whole number of 0 or more, but found -1."],
  [json({ rss_bytes: "big" }), ', row 2, column rss_bytes: expected a number, but found "big".'],
  [json({ schema_version: 2 }), ", row 2, column schema_version: expected 1, but found 2."],
  [json({ framework: "Roda" }), ', row 2, column framework: "Roda" is almost "roda"'],
  [json({ Errors: 0 }), ", row 2, column errors: the row has this column twice."],
  ["[3]", ", row 1: expected an object"],
  [JSON.stringify(ROW), " must hold an array of trial rows"],
  ["[{", " is not JSON"],
  [CSV.replace("3.9", ""), ", row 2, column latency_p95_ms: the value is missing."],
  [
    `Title\n\n${CSV}\n${LINE.replace("5120.4", "0x10")}`,
    ', row 6, column requests_per_second: expected a number, but found "0x10".',
  ],
  [CSV.replace("5120.4", "5,120.4"), ", row 2: there are 9 cells under 8 headings."],
  [CSV.replace("1.7,", ""), ", row 2, column errors: the row ends before it"],
  [
    `${HEADER}\nroda,list,1,"5,120",1,2,3,0`,
    ', row 2, column requests_per_second: expected a number, but found "5,120". It is unclear',
  ],
  [
    `${european(HEADER)}\nroda;list;1;5.120;1;2;3;0`,
    ', row 2, column requests_per_second: expected a number, but found "5.120". It is unclear',
  ],
  [CSV.replace("concurrency", "clients"), ", row 1: the header has no column for concurrency."],
  [CSV.replace("errors", "Benchmark"), ", row 1, column benchmark: the header has this column twice."],
  ["hello", " is neither JSON nor CSV"],
  [Buffer.from(CSV, "utf16le"), " is not UTF-8 text."],
  [HEADER, " has no trial rows."],
  ["", " has no trial rows."],
])("refusal %#", async (text, message) => {
  const path = file(text);
  const error = await readTrials([path]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CannotCompare);
  expect(error.message).toContain(path + message);
});

test("refuses a file that is absent or too large", async () => {
  const path = file(CSV);
  await expect(readTrials([`${path}.csv`])).rejects.toThrow(`Cannot read ${path}.csv`);
  truncateSync(path, 500_000_001);
  await expect(readTrials([path])).rejects.toThrow("over the limit of 500 MB");
});

test("refuses a file of brackets before parsing it", async () => {
  await expect(readTrials([file("[".repeat(1e6))])).rejects.toThrow("is nested more than 32 deep");
});

test("tells trial files from results", async () => {
  const texts = [CSV, "\uFEFF\n[]", '\uFEFF\n{"schema": 1}', ""];
  expect(await Promise.all(texts.map((text) => isTrialFile(file(text))))).toEqual([true, true, false, false]);
});
