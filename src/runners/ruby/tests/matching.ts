import { relative } from "node:path";
import { entry } from "../../../causes/account.ts";
import { bySide, type Sides } from "../../../sides.ts";
import { textOf } from "../../../system/files.ts";
import { supportsTests } from "../../../trees/roles.ts";
import type { Comparison } from "../../comparison.ts";
import type { Test } from "./protocol.ts";

/** Where a test is, for a report. */
export interface NamedTest {
  name: string;
  /** Relative to the project. */
  file: string | null;
  line: number | null;
}

/** A test that has the same name and the same code on both sides. */
export interface CommonTest extends NamedTest {
  /** Its place in each side's list. */
  index: Sides<number>;
  /** False if the change edits what it may share with other tests, such as a fixture or its file's `setup`. */
  hasSameSetup: boolean;
}

export function namedTest({ name, file, source }: Test, root: string): NamedTest {
  const path = source?.file === file || !file ? source?.file : file;
  return { name, file: path ? relative(root, path) : null, line: source && source.file === path ? source.from : null };
}

/** Finds the common tests, in the candidate's order. A test may have moved, within its file or to another. */
export function commonTests(tests: Sides<Test[]>, { versions, changed }: Comparison): CommonTest[] {
  const sources = bySide((side) => new Sources(tests[side]));
  const { root } = versions.candidate;
  const hasSameSupport = !changed.some((path) => supportsTests(root, path));
  const waiting = new Map<string, [number, Test][]>();
  for (const pair of tests.baseline.entries()) entry(waiting, sources.baseline.keyOf(pair[1]), () => []).push(pair);
  return tests.candidate.flatMap((test, candidate) => {
    const [baseline, earlier] = waiting.get(sources.candidate.keyOf(test))?.shift() ?? [];
    if (baseline === undefined || !earlier) return [];
    const hasSameSetup = hasSameSupport && sources.baseline.setupOf(earlier) === sources.candidate.setupOf(test);
    return { ...namedTest(test, root), index: { baseline, candidate }, hasSameSetup };
  });
}

/** The code of one side's tests. */
class Sources {
  private readonly lines = new Map<string, string[]>();
  private readonly setups = new Map<string, string>();

  constructor(private readonly tests: Test[]) {}

  keyOf({ name, source }: Test): string {
    return `${name}\n${source ? codeIn(this.linesOf(source.file).slice(source.from - 1, source.to)) : ""}`;
  }

  /** All the code in a test's file that is not part of some test. */
  setupOf({ file }: Test): string {
    if (file === null) return "";
    return entry(this.setups, file, () => {
      const spans = this.tests.flatMap(({ source }) => (source?.file === file ? source : []));
      return codeIn(this.linesOf(file).filter((_, row) => !spans.some(({ from, to }) => row >= from - 1 && row < to)));
    });
  }

  private linesOf(file: string): string[] {
    return entry(this.lines, file, () => textOf(file)?.split("\n") ?? []);
  }
}

/** Leaves out indentation, blank lines and lines of comment. */
function codeIn(lines: string[]): string {
  return lines
    .map((line) => line.trim())
    .filter((line) => !/^(#(?!\{)|$)/.test(line))
    .join("\n");
}
