import { describe, expect, test } from "vitest";
import { annotationsOf } from "../../src/report/annotations.ts";
import { renderComment } from "../../src/report/comment.ts";
import { countsOf } from "../../src/report/findings.ts";
import { renderSummary } from "../../src/report/summary.ts";
import { renderFailure, renderText } from "../../src/report/terminal.ts";
import { mergeResults } from "../../src/result/merge.ts";
import {
  benchmark,
  broken,
  commits,
  dropped,
  failing,
  noticed,
  objects,
  result,
  samples,
  skipped,
  slower,
  timing,
} from "../support/results.ts";

const terminal = (run) => renderText(run, { color: false });
const unfolded = (run) => renderComment(run).replace(/<details><summary>All results.*|<details>.*?<\/details>/gs, "");
const occurrences = (text, part) => text.split(part).length - 1;
const titles = (run) => annotationsOf(run).map(({ level, title }) => `${level} ${title}`);

const EVERY_OUTCOME = [
  slower("regressed"),
  failing("error", "boom"),
  slower("accepted", 1.1, { passed: true, accepted: true }),
  noticed("noticed"),
  broken("broken", "boom"),
  dropped("dropped", "boom"),
  benchmark("improved", { timed: { cpu: timing(0.5) } }),
  benchmark("unsettled", { timed: { cpu: timing(1, { margin: 0.1 }) } }),
  skipped("skipped", "boom"),
  benchmark("same"),
];

describe.each([renderComment, renderSummary, terminal])("in %o", (render) => {
  test("a benchmark of any outcome has its own note, and one that they share is said once", () => {
    const text = render(result(EVERY_OUTCOME.map((it) => ({ ...it, notes: [`Of ${it.name}.`, "A stall."] }))));
    for (const { name } of EVERY_OUTCOME) expect(occurrences(text, `Of ${name}.`), name).toBe(1);
    expect(occurrences(text, "A stall.")).toBe(1);
  });

  test("benchmarks of one name keep the notes that tell them apart", () => {
    const on = (ruby) => result([slower("a"), noticed("b")], { candidate: { commit: commits.candidate, ruby } });
    expect(occurrences(render(mergeResults([on("3.1"), on("4.0")])), "Measured on `3.1`")).toBe(2);
  });

  test.each([1, 5])("each of %d lines that slow several benchmarks is explained once", (lines) => {
    const blamed = (index) => ({
      causes: [{ file: "lib/a.rb", line: index % lines, text: `Cause ${index % lines}.` }],
    });
    const benchmarks = Array.from({ length: 15 }, (_, n) => (n < 10 ? slower : noticed)(`b${n}`, undefined, blamed(n)));
    const text = render(result(benchmarks));
    for (let line = 0; line < lines; line++) expect(occurrences(text, `Cause ${line}.`)).toBe(1);
    expect(countsOf(result(benchmarks))).toMatchObject({ regressions: 10, noticed: 5 });
  });
});

test("errors are one finding if one line raised them, or each benchmark's own, whoever called it", () => {
  const raised = (name, ...frames) => failing(name, ["KeyError: no title", ...frames].join("\n  "));
  const run = result([
    raised("a", "lib/page.rb:8:in 'fetch'", "lib/list.rb:1:in 'call'"),
    raised("b", "lib/page.rb:8:in 'fetch'", "lib/show.rb:2:in 'call'"),
    raised("c", "lib/item.rb:9:in 'fetch'"),
    raised("d", "duel/page_duel.rb:4:in 'block'"),
    raised("e", "duel/page_duel.rb:5:in 'block'"),
    failing("f", "It ended with status 1.\nno such file"),
    failing("g", "It ended with status 1.\nout of memory"),
  ]);
  expect(titles(run)).toEqual(["a and b", "c", "d and e", "f", "g"].map((it) => `error Benchmark failed: ${it}`));
});

test("what is noticed is annotated as a notice, and what is broken or edited as a warning", () => {
  expect(titles(samples.noticed)).toEqual([
    "notice Noticed across the board",
    ...["find", "layout", "parse"].map((name) => `notice Noticed: ${name}`),
  ]);
  expect(annotationsOf(samples.noticed).at(-1)).toMatchObject({ file: "lib/page.rb", line: 12 });
  expect(titles(samples.lost)).toEqual(["warning Duel's settings were edited", "warning Broken benchmark: export"]);
});

test("broken and dropped benchmarks are named unfolded, however many reasons they have", () => {
  const lost = [1, 2, 3, 4, 5].flatMap((n) => [broken(`b${n}`, `\nboom b${n}`), dropped(`d${n}`, `boom d${n}`)]);
  const text = unfolded(result([benchmark("parse"), ...lost]));
  for (const { name } of lost) expect(text).toMatch(new RegExp(`\`${name}\`[^#]*boom ${name}`));
  expect(text).not.toMatch(/error/i);
});

test.each(["pass", "regression", "nothing", "error"])("edited settings are beside the verdict of %s", (name) => {
  const run = { ...samples[name], settings: { directory: "gem" }, edited_settings: ["../ci.yml", ".duel.rb"] };
  for (const text of [renderComment(run), renderSummary(run)]) {
    expect(text.split("\n\n")[1]).toContain("settings, in `../ci.yml` and `.duel.rb`.");
  }
  expect(terminal(run).split("\n").at(-3)).toContain("../ci.yml and .duel.rb");
  expect(renderFailure(run)).toContain("../ci.yml and .duel.rb");
  expect(annotationsOf(run)[0]).toMatchObject({ level: "warning", file: "ci.yml" });
});

test.each([
  [objects(200, 201), "+1, limit +10% (+20), only noticed"],
  [objects(2, 3), "+1, limit +0.5, only noticed"],
  [objects(2, 3, { fails: false }), "+1, only noticed"],
])("a count's limit is the growth that would fail it (%#)", (counted, sentence) => {
  expect(terminal(result([benchmark("b", { counted, regressed: [], noticed: ["allocations"] })]))).toContain(sentence);
});

test("a timing above its limit says why it is only noticed in a benchmark that failed on a count", () => {
  const timed = { cpu: timing(1.31, { interval: [1.18, 1.45], limit: 1.05, rare: true }) };
  const failed = { timed, counted: objects(2, 9), regressed: ["allocations"], noticed: ["cpu"], passed: false };
  const run = result([benchmark("b", failed)]);
  for (const text of [terminal(run), renderComment(run)]) {
    expect(text).toContain("not confirmed, because the benchmark had already failed on `allocations`.");
    expect(text).toContain("the average of many calls");
  }
});

test("a count that is barely below zero is shown as zero", () => {
  const run = result([benchmark("b", { counted: objects(-1 / 64, 0) })]);
  expect(terminal(run)).toMatch(/ 0 objects$/m);
  expect(terminal(run)).not.toContain("-0.0");
});
