import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CannotCompare } from "../../src/failure.ts";
import { readResults } from "../../src/result/files.ts";
import { scratch, write } from "../support/projects.ts";
import { dropped, result, samples } from "../support/results.ts";

const saved = (text) => join(write(scratch(), { "result.json": text }), "result.json");
const edited = (fields) => JSON.stringify({ ...samples.regression, ...fields });

test("a result is read back, once however often it is named", async () => {
  const file = saved(JSON.stringify(samples.mixed));
  expect(await readResults([file, file.replace("/result", "/./result")])).toEqual([samples.mixed]);
});

test("a byte order mark, CRLF, unknown keys and brackets in text change nothing", async () => {
  const result = { ...samples.regression, warnings: [`\\"${"[".repeat(100)}`] };
  const text = JSON.stringify({ ...result, added_later: [1] }, null, 2).replaceAll("\n", "\r\n");
  expect(await readResults([saved(`\ufeff${text}`)])).toEqual([result]);
});

const [, , regressed] = samples.regression.benchmarks;
const measures = Object.fromEntries(Array.from({ length: 501 }, (_, index) => [index, regressed.timed.cpu]));

test.each([
  ["is empty", " \n"],
  ["is not JSON", edited({}).slice(0, 200)],
  ["it has no `schema` number", "[]"],
  ["has schema 2, from a newer Duel", '{"schema": 2}'],
  ["at benchmarks.0.line", edited({ benchmarks: [{ ...regressed, line: "3" }] })],
  ["at benchmarks.0.name", edited({ benchmarks: Array(1e6).fill({}) })],
  ["at seconds", edited({}).replace('"seconds":1.9', '"seconds":1e999')],
  ["its status, passed, is at odds", edited({ status: "passed" })],
  ["its status, nothing_to_compare, is at odds", JSON.stringify(result([dropped("parse", "boom")]))],
  ['at odds with the rest of the benchmark "render"', edited({ benchmarks: [{ ...regressed, passed: true }] })],
  ["more than 500 measures", edited({ benchmarks: [{ ...regressed, timed: measures }] })],
  ["nested more than 32 deep", "[".repeat(1e6)],
  ["limit of 4,000,000 values", `[${"0,".repeat(4e6)}0]`],
])("a bad file is refused by name: %s", async (reason, text) => {
  const file = saved(text);
  const error = await readResults([file]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CannotCompare);
  expect(error.message).toContain(file);
  expect(error.message).toContain(reason);
});

test("so is one that is too large, missing or a folder", async () => {
  const file = saved("");
  truncateSync(file, 2 ** 30);
  await expect(readResults([file])).rejects.toThrow("limit of 64 MiB");
  await expect(readResults([`${file}.gone`])).rejects.toThrow("cannot be read (no such file or directory)");
  await expect(readResults([scratch()])).rejects.toThrow("cannot be read (illegal operation on a directory)");
});
