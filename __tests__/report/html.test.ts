import { expect, test } from "vitest";
import { renderHtml } from "../../src/report/html/report.ts";
import { mergeResults } from "../../src/result/merge.ts";
import { benchmark, changedFile, changing, count, failing, result, samples, timing } from "../support/results.ts";

const frame = (depth, line, baseline, candidate, fields = {}) => ({
  ...{ depth, path: "lib/page.rb", line, method: "Site::Page#render", code: "items.map(&:title).join(separator)" },
  ...{ changed: false, baseline, candidate, error: 0, ...fields },
});

const graphOf = (frames) => ({ unit: "ns", baseline: 100, candidate: 140, frames });

function slower(name, frames, fields = {}) {
  const ratios = Array.from({ length: 60 }, (_, round) => 1.3 + round / 300);
  const flame_graphs = { time: graphOf(frames), allocations: graphOf(frames) };
  return benchmark(name, { timed: { cpu: timing(1.4, { ratios }) }, flame_graphs, ...fields });
}

const textIn = (page, pattern) => page.match(pattern)?.[1].replace(/<.*?>/g, "");
const callout = (page) => textIn(page, /class="callout".*?>(.*?)<code>/);

test.each(Object.keys(samples))(
  "the page of the sample %s names every benchmark, and its links lead somewhere",
  (key) => {
    const page = renderHtml(samples[key]);
    for (const { name } of samples[key].benchmarks) expect(page).toContain(`>${name}<`.replace(/<$/, ""));
    for (const [, id] of page.matchAll(/href="#(.*?)"/g)) expect(page).toContain(` id="${id}"`);
    expect(page).not.toMatch(/undefined<|NaN|\[object/);
  },
);

test("no text of a result becomes markup", () => {
  const text = `"><x-live a='\`<x-live>\`'>`;
  const frames = [frame(0, 1, 100, 140, { path: text, method: text, code: text, changed: true })];
  const found = slower(text, frames, {
    ...{ file: text, notes: [text], causes: [{ file: text, line: 1, text }] },
    counted: { [text]: count(1, 2, text) },
    past: { measure: text, ratios: [1, 2] },
    drift: {
      measure: text,
      ratio: 2,
      since: { commit: text },
      pushes: 1,
      commits: [{ commit: text, subject: text, ratio: 2 }],
    },
    details: { [text]: { baseline: text, candidate: text } },
  });
  const page = renderHtml(
    result([found, failing(text, text)], {
      ...{ message: text, warnings: [text], removed: [text], edited_settings: [text] },
      ...changing(
        changedFile(text, { missed: [2] }),
        changedFile(`${text}2`, { missed: [2], methods: { [text]: [1, 3] } }),
      ),
      diff: [{ path: text, hunks: [{ baseline: 1, candidate: 1, lines: [`+${text}`, text] }] }],
      candidate: { commit: text, ruby: text },
      settings: { arguments: [text] },
    }),
  );
  expect(page.split("&lt;x-live a").length).toBeGreaterThan(20);
  expect(page).not.toMatch(/<x-live|">&lt;x-live a/);
});

test("a line is pointed out with its growth on all stacks, and noise is neither pointed out nor coloured", () => {
  const changed = { changed: true };
  const twice = [
    frame(0, 1, 50, 80),
    frame(1, 9, 0, 30, changed),
    frame(2, 9, 0, 5, changed),
    frame(0, 9, 0, 10, changed),
  ];
  expect(callout(renderHtml(result([slower("a", twice)])))).toBe(
    "+40.0 ns at lib/page.rb:9 (changed), in Site::Page#render, on 2 stacks",
  );
  const noisy = renderHtml(result([slower("a", [frame(0, 9, 50, 80, { ...changed, error: 20 })])]));
  expect(callout(noisy)).toBeUndefined();
  expect(noisy.match(/--c:[\d.]+%/g)).toEqual(["--c:0%", "--c:0%"]);
});

test("work that only moved to a changed line is not coloured, and the line that did grow is pointed out", () => {
  const frames = [frame(0, 1, 60, 60), frame(1, 2, 0, 60, { changed: true }), frame(0, 3, 40, 80), frame(1, 4, 10, 50)];
  const page = renderHtml(result([slower("a", frames, { causes: [{ file: "lib/page.rb", line: 2, text: "More." }] })]));
  expect(callout(page)).toBe("+40.0 ns at lib/page.rb:4, in Site::Page#render");
  expect(page).toMatch(/--c:0%" title="lib\/page.rb:2 [^"]*mostly moved here/);
});

test("a line that grew by far more than the whole is said to have taken work over", () => {
  const frames = [frame(0, 1, 100, 140), frame(1, 2, 0, 120, { changed: true })];
  expect(callout(renderHtml(result([slower("a", frames)])))).toMatch(/^\+120 ns at .*\. Much of that only moved here$/);
});

test("drift has a section with its commits, and a finding shows its past", () => {
  const past = { measure: "cpu", ratios: [1, 1.03, 1.06] };
  const commits = [{ commit: "b".repeat(40), subject: "Escape twice", ratio: 1.03 }];
  const drift = { measure: "cpu", ratio: 1.06, since: { commit: "a".repeat(40) }, pushes: 2, commits };
  const page = renderHtml(result([benchmark("parse", { drift, past }), slower("render", [], { past })]));
  expect(textIn(page, /<section class="drifted">(.*?)<\/section>/s)).toMatch(
    /^drifted: parsecpu \+6.0% in 2 pushes, since a{7}\n\+3.0% from b{7} Escape twice.*--base a{7}/s,
  );
  expect(page.match(/▁▅█<\/code> about \+6.0% over 2 pushes/g)).toHaveLength(2);
});

test("merged projects keep their graphs and diffs apart", () => {
  const diff = [{ path: "lib/page.rb", hunks: [{ baseline: 9, candidate: 9, lines: ["+slow"] }] }];
  const found = slower("a", [frame(0, 9, 0, 40)], { causes: [{ file: "lib/page.rb", line: 9, text: "Slow." }] });
  const merged = mergeResults(["one", "two"].map((directory) => result([found], { diff, settings: { directory } })));
  expect(merged.diff.map(({ path }) => path)).toEqual(["one/lib/page.rb", "two/lib/page.rb"]);
  expect(callout(renderHtml(merged))).toBe("+40.0 ns at one/lib/page.rb:9, in Site::Page#render");
});

test.each([
  ["pass", 0],
  ["all regress", 2000],
])("2,000 benchmarks that %s give a page under 5 MB, with a row for each", (_, regressions) => {
  const frames = Array.from({ length: 200 }, (_, line) => frame(line % 20, line, 0.5, 0.7));
  const counted = Object.fromEntries([..."abcdefgh"].map((it) => [`active_record_count_${it}`, count(2000, 3000)]));
  const benchmarks = Array.from({ length: 2000 }, (_, index) => {
    const name = `benchmarks/pages.bench.ts > render a page with a long name > case ${index}`;
    return index < regressions ? slower(name, index < 40 ? frames : [], { counted }) : benchmark(name);
  });
  const lines = Array.from({ length: 50 }, () => "+    items.map(&:title).join(separator)");
  const diff = Array.from({ length: 300 }, (_, file) => ({
    path: `${file}.rb`,
    hunks: [{ baseline: 1, candidate: 1, lines }],
  }));
  const page = renderHtml(result(benchmarks, { diff }));
  expect(Buffer.byteLength(page)).toBeLessThan(5e6);
  expect(page.match(/class="row /g)).toHaveLength(2000);
});
