import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { annotationsOf } from "../../src/report/annotations.ts";
import { renderComment } from "../../src/report/comment.ts";
import { block, code, prose, table } from "../../src/report/markdown.ts";
import { reproduction } from "../../src/report/reproduce.ts";
import { renderSummary } from "../../src/report/summary.ts";
import { renderText } from "../../src/report/terminal.ts";
import { pattern } from "../../src/settings/values.ts";
import { linesOf, oneLine } from "../../src/text/plain.ts";
import { awkwardNames, awkwardText, html, seeded, tagsOf, textOf, textOutsideCode } from "../support/gfm.ts";
import {
  benchmark,
  broken,
  changedFile,
  changing,
  count,
  dropped,
  failing,
  links,
  noticed,
  result,
  skipped,
  slower,
  timing,
} from "../support/results.ts";

const LIVE = /@|\$|#\d|GH-\d|:tada:|www\.|:\/\//;
const structureOf = (page) => tagsOf(page).filter((tag) => !tag.endsWith("code"));
const cell = (markdown) =>
  html(
    table(
      [
        ["a", "b"],
        [markdown, "end"],
      ],
      "ll",
    ),
  ).match(/<td[^>]*>(.*)<\/td>\n<td[^>]*>end</)[1];

describe("any text", () => {
  test("is shown as typed by `code`, in a paragraph and in a table", () => {
    const property = fc.property(awkwardText, (text) => {
      for (const page of [html(`(${code(text)})`).slice(4, -5), cell(code(text))]) {
        expect(tagsOf(page)).toEqual(["code", "/code"]);
        expect(textOf(page)).toBe(oneLine(text));
      }
    });
    fc.assert(property, seeded(400));
  });

  test("keeps its words in `prose`, and gains no markup but code", () => {
    const words = (text) => text.replace(/[`\s]/g, "");
    const property = fc.property(awkwardText, (text) => {
      fc.pre(prose(text) !== "");
      const page = html(prose(text));
      expect(structureOf(page)).toEqual(["p", "/p"]);
      expect(structureOf(cell(prose(text)))).toEqual([]);
      expect(textOutsideCode(page)).not.toMatch(LIVE);
      expect(words(textOf(page)).replaceAll("\\t", "")).toBe(words(linesOf(text).join("")).replaceAll("\\t", ""));
    });
    fc.assert(property, seeded(600));
  });

  test("stays inside its `block`", () => {
    const property = fc.property(awkwardText, (text) => {
      const page = html(`${block(text)}\n\nend`);
      expect(tagsOf(page)).toEqual(["pre", "code", "/code", "/pre", "p", "/p"]);
      expect(textOf(page)).toBe(`${linesOf(text).join("\n")}\n\nend`);
    });
    fc.assert(property, seeded(400));
  });
});

/** A result with this text wherever a file can hold any. */
function forged(text) {
  const oneLiner = text.replace(/[\r\n]/g, " ");
  const timed = { [text]: timing(1.2, { unit: text }) };
  const counted = { [`${text}s`]: count(1, 3, text, text) };
  const details = { [text]: { baseline: text, candidate: text } };
  const common = { file: `/${text}`, notes: [text], details };
  return result(
    [
      benchmark(text, { ...common, timed, counted, causes: [{ file: `../../${text}`, line: 1, text }] }),
      benchmark(text, { ...common, timed: { [text]: timing(0.5, { unit: text }) } }),
      { ...failing(text, text), file: null },
      skipped(text, text),
      ...[1, 2].flatMap((n) => [
        noticed(`${text}${n}`, 1.03, { ...common, notes: [`${text}!`], causes: [{ file: `/${text}`, line: 2, text }] }),
        { ...broken(`${text} b${n}`, text), file: null },
      ]),
      benchmark(`${text} first`, {
        ...common,
        notes: [`${text}?`],
        noticed: ["first_call", text],
        first_call: { baseline: 1, candidate: 9 },
      }),
      ...[1, 2, 3, 4].map((n) => ({ ...dropped(`${text} d${n}`, `${text}\n${n}`), file: null })),
    ],
    {
      message: `${oneLiner}\n${text}`,
      settings: { directory: "gem", arguments: [text], base: text },
      baseline: { commit: text, ruby: text },
      candidate: { commit: "abcdef0", ruby: `${text}!` },
      dependencies: [{ name: text, baseline: text, candidate: text }],
      warnings: [text],
      removed: [text, text],
      ...changing(
        changedFile(`/${text}`, { missed: [1, 3, 5, 7, 9, 11, 12], methods: { [text]: [1, 12] } }),
        changedFile(`../../${text}`, { traced: false }),
      ),
      edited_settings: [text, text],
      across: {
        [text]: { ...timing(1.2), benchmarks: 9 },
        [`${text}!`]: { ...timing(1.01), benchmarks: 9, noticed: true },
      },
      trials: [
        {
          framework: text,
          benchmark: text,
          concurrency: 1,
          requests_per_second: 1,
          latency_ms: { p50: 1, p95: 1, p99: 1 },
        },
      ],
    },
  );
}

describe("a forged result", () => {
  const anyText = awkwardText.map((text) => `${text}z`);

  test.each([renderComment, renderSummary])("has the structure of an honest one, and mentions nobody: %o", (render) => {
    const honest = structureOf(html(render(forged("z"), links)));
    const property = fc.property(anyText, (text) => {
      const page = html(render(forged(text), links));
      expect(structureOf(page)).toEqual(honest);
      expect(textOutsideCode(page)).not.toMatch(LIVE);
    });
    fc.assert(property, seeded(40));
  });

  test("sends the terminal no control character", () => {
    const property = fc.property(anyText, (text) => {
      expect(renderText(forged(text), { color: false }).replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
    });
    fc.assert(property, seeded(200));
  });

  test("has annotations with none either", () => {
    const property = fc.property(anyText, (text) => {
      for (const { title, message, file = "" } of annotationsOf(forged(text))) {
        expect(title + file + message.replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
      }
    });
    fc.assert(property, seeded(100));
  });

  test("links and annotates nothing outside the repository", () => {
    const places = ["../../../other/repo/x.rb", "/etc/passwd", "a) [b](c.rb", "%2e%2e/x.rb?y#z"];
    const run = result(
      places.map((file) => slower(file, 1.1, { causes: [{ file, line: 1, text: "", changed: true }] })),
    );
    const blobs = html(renderComment(run, links)).matchAll(/href="[^"]*\/blob\/\w+\/([^"]*)"/g);
    expect([...new Set([...blobs].map(([, path]) => path))].sort()).toEqual([
      "%252e%252e/x.rb%3Fy%23z#L1",
      "a%29%20%5Bb%5D%28c.rb#L1",
      "duel/page_duel.rb#L3",
    ]);
    expect(annotationsOf(run).map(({ file }) => file)).toEqual([undefined, undefined, ...places.slice(2)]);
  });
});

describe.each(awkwardNames)("the name %j", (name) => {
  const run = result([slower(name)]);

  test("is shown as typed in every report", () => {
    const shown = name.replace("\n", "\\n");
    const pages = [renderComment, renderSummary].map((render) => textOf(html(render(run, links))));
    for (const text of [...pages, renderText(run, { color: false }), annotationsOf(run)[0].title]) {
      expect(text).toContain(shown);
    }
  });

  test("is shown as typed as a missed file, its method, an untraced file and an untraced benchmark", () => {
    const shown = name.replace("\n", "\\n");
    const missed = changedFile(name, { missed: [2, 3], methods: { [name]: [1, 4] } });
    const cases = [
      [false, [missed], `Not run: ${shown}:2-3 (${shown}).`],
      [null, [missed], `were run by ${shown}.`, `were run by "${shown}".`],
      [null, [changedFile(name, { traced: false })], `ran in ${shown}.`],
    ];
    for (const [reached, files, sentence, plain = sentence] of cases) {
      const run = result([benchmark(name, { reached })], changing(...files));
      const pages = [renderComment, renderSummary].map((render) => html(render(run, links)));
      for (const page of pages) expect(textOf(page)).toContain(sentence);
      expect(renderText(run, { color: false })).toContain(plain);
      for (const page of pages) expect(textOutsideCode(page)).not.toMatch(LIVE);
    }
  });

  test("reaches --filter through a shell, and matches no other", () => {
    for (const names of [[name], [name, "other"]]) {
      const script = `duel() { printf %s "$4"; }; ${reproduction(run, names)}`;
      const filter = pattern.parse(execFileSync("sh", ["-c", script], { encoding: "utf8" }));
      expect([...awkwardNames, `${name}2`, "other"].filter((other) => filter.test(other))).toEqual(names);
    }
  });
});
