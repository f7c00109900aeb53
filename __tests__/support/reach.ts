// Projects whose source says, in a comment at the end of a line, what reach should find there.
import { expect } from "vitest";
import { project } from "./projects.ts";
import { compareIn } from "./versions.ts";

const MARK = / ?(?:# |<%# )(ran|missed|neither)(?: %>)?$/;

/** One side of a text, without the marks. V is 1 on the baseline and 2 on the candidate. A marked line without V is new. */
const version = (text, side) =>
  text
    .split("\n")
    .flatMap((line) => {
      if (!MARK.test(line)) return line;
      if (!line.includes("V")) return side === 0 ? [] : line.replace(MARK, "");
      return line.replace(MARK, "").replaceAll("V", side + 1);
    })
    .join("\n");

export const sideOf = (files, side) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, version(text, side)]));

const marked = (text, mark) =>
  text.split("\n").flatMap((line, index) => (MARK.exec(line)?.[1] === mark ? index + 1 : []));

/** By file, the lines that ran and those that were missed. */
export const linesOf = ({ changed_files: files, message }) =>
  files ? Object.fromEntries(files.map(({ file, ran, missed }) => [file, { ran, missed }])) : message;

export const linesMarkedIn = (files) =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([, text]) => text.split("\n").some((line) => MARK.test(line)))
      .map(([file, text]) => [file, { ran: marked(text, "ran"), missed: marked(text, "missed") }]),
  );

export const reachedOf = ({ benchmarks }) => Object.fromEntries(benchmarks.map(({ name, reached }) => [name, reached]));

/** Nothing but an error can fail a run with these. */
export const LENIENT = { limit: "100", notice: "100" };

/** Compares the two versions that `files` describe, and checks every mark. `added` are files that the baseline lacks. */
export async function expectMarks(files, { added = {}, flags = {}, ...options } = {}) {
  const all = { ...files, ...added };
  const result = await compareIn(project(sideOf(files, 0), sideOf(all, 1)), { ...LENIENT, ...flags }, options);
  expect(linesOf(result)).toEqual(linesMarkedIn(all));
  return result;
}
