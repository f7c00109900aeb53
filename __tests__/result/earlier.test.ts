import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderComment } from "../../src/report/comment.ts";
import { renderText } from "../../src/report/terminal.ts";
import { readResults } from "../../src/result/files.ts";
import { mergeResults } from "../../src/result/merge.ts";

// The files in earlier/ were written by dist/cli.js at 6ed4b23, before anything could be noticed, dropped or broken.

const pathOf = (name) => join(import.meta.dirname, "earlier", `${name}.json`);

test.each(["pass", "regression", "skipped", "shard-1", "shard-2"])("%s.json opens whole", async (name) => {
  expect(await readResults([pathOf(name)])).toMatchObject([JSON.parse(readFileSync(pathOf(name), "utf8"))]);
});

test.each([
  [["pass"], "passed", "no regressions in 2 benchmarks"],
  [["regression"], "failed", "1 regression in 2 benchmarks"],
  [["skipped"], "nothing_to_compare", "nothing to compare"],
  [["shard-2", "shard-1"], "failed", "1 regression in 2 benchmarks"],
])("%j is still reported as %s", async (names, status, verdict) => {
  const merged = mergeResults(await readResults(names.map(pathOf)));
  expect(merged.status).toBe(status);
  for (const text of [renderComment(merged), renderText(merged, { color: false })]) {
    expect(text).toContain(verdict);
    expect(text).not.toMatch(/noticed|changed line/);
  }
});
