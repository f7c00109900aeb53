import { describe, expect, test } from "vitest";
import { renderComment } from "../../src/report/comment.ts";
import { renderSummary } from "../../src/report/summary.ts";
import {
  benchmark,
  broken,
  changedFile,
  changing,
  dropped,
  failing,
  links,
  noticed,
  result,
  slower,
} from "../support/results.ts";

const nameOf = (index) => `σελίδα 🎉 ${"頁".repeat(120)} №${index}.`;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(nameOf(index), index));
const occurrences = (text, part) => text.split(part).length - 1;

describe.each([
  ["comment", renderComment, 64_500],
  ["summary", renderSummary, 2 ** 20],
])("the %s", (_, render, limit) => {
  function fitting(run) {
    const text = render(run, links);
    expect(Buffer.byteLength(text)).toBeLessThan(limit);
    expect(occurrences(text, "<details>")).toBe(occurrences(text, "</details>"));
    return text;
  }

  test("of 2,000 benchmarks with multibyte names keeps the regressions, and counts what it leaves out", () => {
    const text = fitting(result(many(2000, (name, index) => (index % 50 === 49 ? slower(name) : benchmark(name)))));
    for (let index = 49; index < 2000; index += 50) expect(text).toContain(`Duel-Accept: "${nameOf(index)}" cpu`);
    const left = Number(text.match(/Left out to fit the size limit: ([\d,]+) benchmarks/)[1].replace(",", ""));
    expect(left + occurrences(text, "| same |") + occurrences(text, "regressed |")).toBe(2000);
    expect(Buffer.byteLength(text)).toBeGreaterThan(limit * 0.9);
  });

  test("of 2,000 regressions keeps the largest, the one error and the warning", () => {
    const benchmarks = [...many(2000, (name, index) => slower(name, 1.1 + index / 1000)), failing("export", "boom")];
    const text = fitting(result(benchmarks, { warnings: ["The paths differ in length."] }));
    for (const part of ["2,000 regressions and 1 error", nameOf(1999), "boom", "The paths differ in length."]) {
      expect(text).toContain(part);
    }
  });

  test.each([1, 3, 50])("of 2,000 benchmarks of each kind, with %d causes, keeps some of each", (lines) => {
    const blamed = (line) => ({ causes: [{ file: "lib/a.rb", line, text: "does more" }], notes: ["A stall."] });
    const benchmarks = [
      ...many(2000, (name, n) => slower(`slower ${name}`, 1.1, blamed(n % lines))),
      ...many(2000, (name, n) => noticed(`noticed ${name}`, 1.03, blamed(100 + (n % lines)))),
      ...[failing, broken, dropped].flatMap((make) =>
        many(2000, (name, n) => make(`${make.name} ${name}`, `${make.name} reason ${n % lines}`)),
      ),
    ];
    const text = fitting(
      result(benchmarks, { removed: many(2000, (name) => `gone ${name}`), edited_settings: [".duel.rb"] }),
    );
    for (const kind of ["slower", "noticed", "failing", "broken", "dropped", "gone"]) {
      expect(text.includes(`${kind} ${nameOf(0)}`), kind).toBe(true);
    }
    for (const part of [".duel.rb", "lib/a.rb:0", "broken reason 0"]) expect(text.includes(part), part).toBe(true);
  });

  test.each([1, 8])(
    "of 2,000 regressions and 40,000 missed ranges, with names %d times as long, keeps the count",
    (n) => {
      const missed = Array.from({ length: 20 }, (_, index) => 2 * index + 1);
      const files = many(2000, (name) => changedFile(name.repeat(n), { missed, methods: { [`|${name}`]: [1, 40] } }));
      const benchmarks = many(2000, (name) => slower(name, 1.1, { reached: false }));
      const text = fitting(result(benchmarks, changing(...files)));
      for (const part of ["acts from a distance", "ran 0 of 40,000 changed lines.", nameOf(0)]) {
        expect(text.includes(part), part).toBe(true);
      }
    },
  );

  test("keeps a regression whose every text is enormous, and the end of a long log", () => {
    const long = "語".repeat(200_000);
    const details = { cpu: { baseline: long, candidate: long } };
    const huge = slower(`first ${long}`, 1.08, { details, notes: Array(50).fill(long), file: long });
    const fields = { message: `${long}\n${long}`, warnings: [long], baseline: { commit: long, ruby: long } };
    const text = fitting(result([huge, failing("export", `${long}\nthe real cause`)], fields));
    for (const part of ["first 語", "+8.0%", "the real cause"]) expect(text).toContain(part);
  });
});
