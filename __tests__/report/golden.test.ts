import { expect, test } from "vitest";
import { annotationsOf } from "../../src/report/annotations.ts";
import { renderComment } from "../../src/report/comment.ts";
import { renderSummary } from "../../src/report/summary.ts";
import { renderText } from "../../src/report/terminal.ts";
import { links, samples } from "../support/results.ts";

// After a change of wording, `npx vitest run __tests__/report -u` writes golden/ anew, and the diff is the review.
// The files are not named .md, or the formatter would rewrite their tables.

test.each(Object.keys(samples))("the comment for %s", async (name) => {
  await expect(renderComment(samples[name], links)).toMatchFileSnapshot(`golden/${name}.comment.txt`);
});

test.each(["pass", "reached", "unreached", "regression", "mixed", "error", "noticed", "shared", "lost"])(
  "the summary and the terminal's text for %s",
  async (name) => {
    await expect(renderSummary(samples[name], links)).toMatchFileSnapshot(`golden/${name}.summary.txt`);
    await expect(renderText(samples[name], { color: false })).toMatchFileSnapshot(`golden/${name}.terminal.txt`);
  },
);

test("colour adds nothing but colour", () => {
  const coloured = renderText(samples.mixed, { color: true });
  expect(coloured).toContain("\u001b[31mFailed:\u001b[0m");
  expect(coloured.replaceAll("\u001b", "¤").replace(/¤\[\d+m/g, "")).toBe(renderText(samples.mixed, { color: false }));
});

test("a regression is annotated on the changed line that caused it", () => {
  expect(annotationsOf(samples.regression)).toEqual([
    {
      level: "error",
      title: "Regression: render",
      file: "lib/page.rb",
      line: 12,
      message: [
        "cpu: 9.10 → 9.83 µs, 1.080× or +8.0% (+6.0% to +10.0%), limit +2%",
        "allocations: 20 → 32 objects, +12, limit +0.5",
        "sql_queries: 1 query → 13 queries, +12, limit +0.5",
        "Likely cause: lib/page.rb:12: allocates 12 more Strings an iteration in `Page#items`",
      ].join("\n"),
    },
  ]);
});

test("without such a line it is annotated on the benchmark, by its path in the repository", () => {
  expect(annotationsOf(samples.mixed).map(({ title, file, line }) => [title, file, line])).toEqual([
    ["Slower across the board", undefined, undefined],
    ["Regression: boot", "gems/pages/duel/page_duel.rb", 3],
    ["Benchmark failed: export", "gems/pages/duel/page_duel.rb", 3],
  ]);
});

test("the ten largest findings are annotated, and an accepted one only as a notice", () => {
  const [shared, ...others] = annotationsOf(samples.many);
  expect(shared).toMatchObject({ title: expect.stringMatching(/^Regression: page 40, page 38, .* page 2$/), line: 12 });
  const titles = Array.from({ length: 9 }, (_, index) => `Regression: page ${39 - 2 * index}`);
  expect(others.map(({ title }) => title)).toEqual(titles);
  expect(annotationsOf(samples.accepted).map(({ level }) => level)).toEqual(["notice"]);
});
