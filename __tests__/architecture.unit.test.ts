import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { walk } from "../src/system/files.ts";

/** A part of src/ imports only from itself and from earlier rows. The parts of the first row may import one another. */
const FLOW = [
  ["text", "system", "sides.ts", "failure.ts", "progress.ts"],
  ["stats"],
  ["trials"],
  ["settings"],
  ["result"],
  ["engine", "report"],
  ["trees"],
  ["build", "history"],
  ["causes"],
  ["reach"],
  ["runners"],
  ["run"],
  ["ci"],
  ["cli"],
];

const src = join(import.meta.dirname, "../src");
const files = walk(src).filter((path) => path.endsWith(".ts"));
const textOf = (file) => readFileSync(join(src, file), "utf8");
const partOf = (file) => file.split("/")[0];
const rowOf = (file) => FLOW.findIndex((row) => row.includes(partOf(file)));
/** All runners share `workers/`. */
const runnerOf = (file) => /^runners\/(?!workers\/)([^/]+)\//.exec(file)?.[1];

/** Every import of one source file by another: static or dynamic, of values or of types. */
const imports = files.flatMap((from) =>
  [...textOf(from).matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"]+\.ts)"/g)].map(([, path]) => ({
    from,
    to: join(dirname(from), path),
  })),
);

test("every part has a place in the flow, and the imports were all found", () => {
  expect(files.filter((file) => rowOf(file) < 0)).toEqual([]);
  expect(imports.filter(({ to }) => !files.includes(to))).toEqual([]);
  expect(files.filter((file) => !imports.some(({ to }) => to === file)).sort()).toEqual([
    "ci/github/main.ts",
    "cli/main.ts",
    "runners/node/worker/main.ts",
  ]);
});

test("no import runs against the flow", () => {
  const isAllowed = ({ from, to }) => partOf(from) === partOf(to) || rowOf(to) < rowOf(from) || rowOf(to) === 0;
  expect(imports.filter((it) => !isAllowed(it))).toEqual([]);
});

test("runners do not import one another, except that HTTP traces its servers as commands are traced", () => {
  const crossing = imports.filter(({ from, to }) => runnerOf(from) && runnerOf(to) && runnerOf(from) !== runnerOf(to));
  const isTracing = ({ from, to }) =>
    runnerOf(from) === "http" && /^runners\/command\/(trace|shared-code|remarks)\.ts$/.test(to);
  expect(crossing.filter((it) => !isTracing(it))).toEqual([]);
});

test("of the files that all runners share, only all.ts knows them", () => {
  const knowing = imports.filter(({ from, to }) => partOf(from) === "runners" && !runnerOf(from) && runnerOf(to));
  expect([...new Set(knowing.map(({ from }) => from))]).toEqual(["runners/all.ts"]);
});

test("the engine and the statistics name no language, version control or forge", () => {
  const word = /ruby|rubies|bundler|\bgem(s|file|spec)?\b|\bgit(hub|lab|ea)?\b|\bforge(s|jo)?\b/i;
  const mentions = files
    .filter((file) => ["engine", "stats"].includes(partOf(file)))
    .flatMap((file) =>
      textOf(file)
        .split("\n")
        .flatMap((line) => (word.test(line) ? `${file}: ${line.trim()}` : [])),
    );
  expect(mentions).toEqual([]);
});
