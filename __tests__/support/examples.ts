// Running the examples on a Markdown page.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "vitest";
import { COUNTS_ONLY, duel, repository } from "./projects.ts";

/** The code blocks of one language. `page` is relative to the repository. */
export function blocksOf(page, language) {
  const blocks = readFileSync(resolve(repository, page), "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

/** A page's Ruby examples by file. Each starts by naming its file, and those of one file are joined. */
export function rubyFilesOf(page) {
  const files = {};
  for (const code of blocksOf(page, "ruby")) {
    const [, name] = code.match(/^# (\S+\.rb)\n/);
    files[name] = (files[name] ?? "") + code;
  }
  return files;
}

/** Compares a project with itself in as few rounds as can be, and gives its benchmarks, which must all have run. */
export async function compared(dir, env = {}) {
  const { status, output, result } = await duel(dir, ["--force"], { ...COUNTS_ONLY, ...env });
  expect(status, output).toBe(0);
  for (const benchmark of result.benchmarks)
    expect(benchmark).toMatchObject({ skipped: null, error: null, broken: null });
  return result.benchmarks;
}
