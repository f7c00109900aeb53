import { expect, test } from "vitest";
import { deservesComment } from "../../src/ci/policy.ts";
import { annotationsOf } from "../../src/report/annotations.ts";
import { renderComment } from "../../src/report/comment.ts";
import { reachSentences, wasReached } from "../../src/report/reach.ts";
import { redact } from "../../src/report/redact.ts";
import { renderText } from "../../src/report/terminal.ts";
import { mergeResults } from "../../src/result/merge.ts";
import * as made from "../support/results.ts";

const { benchmark, changedFile, changing, failing, links, noticed, result, samples, skipped, slower } = made;

const methods = { "Shop#refund": [7, 10] };
const none = changedFile("shop.rb", { missed: [8, 9], methods });
const some = { ...none, ran: [3] };
const all = changedFile("shop.rb", { ran: [3] });
const constant = changedFile("shop.rb");
const native = changedFile("shop.c", { traced: false });

const hit = benchmark("pay", { reached: true });
const miss = benchmark("list", { reached: false });
const novel = { ...skipped("novel", "No such method"), reached: true };
const unknown = benchmark("fork");
const command = benchmark("boot", { kind: "process" });
const server = benchmark("home", { kind: "load" });

const REFUND = "shop.rb:8-9 (Shop#refund).";
const NO_LINE =
  "The change has no line for a benchmark to run. Comments, dependencies, constants and other code that runs only while loading do not count.";
const NOVEL = "That includes the lines run by novel, which was not compared.";
const CANNOT = "Duel cannot tell which changed lines";

const said = (run) => reachSentences(run, (name) => name).join(" ");
const verdict = (run) => renderText(run, { color: false }).trimEnd().split("\n").at(-1);

test.each([
  ["all of it", [hit], [all], true, "The benchmarks ran 1 of 1 changed line."],
  ["some of it", [hit, miss], [some], true, `The benchmarks ran 1 of 3 changed lines. Not run: ${REFUND}`],
  ["none of it", [miss], [none], false, `The benchmarks ran 0 of 2 changed lines. Not run: ${REFUND}`],
  [
    "none, beside benchmarks that were not measured",
    [miss, failing("a", "boom"), skipped("b", "new")],
    [none],
    false,
    `The benchmarks ran 0 of 2 changed lines. Not run: ${REFUND}`,
  ],
  ["only by a new benchmark", [miss, novel], [all], false, `The benchmarks ran 1 of 1 changed line. ${NOVEL}`],
  ["by a new benchmark too", [hit, novel], [all], true, `The benchmarks ran 1 of 1 changed line. ${NOVEL}`],
  ["a constant", [miss], [constant], null, NO_LINE],
  ["a lock file", [miss], [], null, NO_LINE],
  ["C alone", [unknown], [native], null, `${CANNOT} ran in shop.c.`],
  ["C and a constant", [miss], [constant, native], null, `${CANNOT} ran in shop.c.`],
  [
    "C and Ruby",
    [miss],
    [none, native],
    null,
    `The benchmarks ran 0 of 2 changed lines that Duel can trace. Not run: ${REFUND} ${CANNOT} ran in shop.c.`,
  ],
  ["commands and servers alone", [command, server], null, null, `${CANNOT} were run by a command and a server.`],
  ["C under a command", [command], [native], null, `${CANNOT} ran in shop.c, or which were run by a command.`],
  ["a constant, beside a command", [miss, command], [constant], null, `${CANNOT} were run by a command.`],
  ["all of it, beside a command", [hit, command], [all], true, "The benchmarks ran 1 of 1 changed line."],
  [
    "none that was seen",
    [miss, command, unknown],
    [none],
    null,
    `The benchmarks were seen to run 0 of 2 changed lines. Not seen to run: ${REFUND} ${CANNOT} were run by a command and fork.`,
  ],
  ["nothing measured", [failing("a", "boom")], [none], null, ""],
])("%s", (_, benchmarks, files, reached, sentences) => {
  const run = result(benchmarks, files ? changing(...files) : { changed_files: null });
  expect(said(run)).toBe(sentences);
  expect(wasReached(run)).toBe(reached);
  expect(verdict(run).includes("ran no changed line")).toBe(reached === false && run.status !== "failed");
  expect(annotationsOf(run).some(({ level }) => level === "notice")).toBe(reached === false);
});

test.each([
  [miss, "Passed: no regressions in 1 benchmark, but it ran no changed line, 1.90 s"],
  [noticed("a"), "Passed: no regressions in 1 benchmark (1 noticed), but it ran no changed line, 1.90 s"],
  [slower("a"), "Failed: 1 regression in 1 benchmark, 1.90 s"],
])("only the verdict of a pass says that none was run: %#", (only, line) => {
  expect(verdict(result([{ ...only, reached: false }], changing(none)))).toBe(line);
});

test.each([slower("a"), noticed("a")])("growth without a changed line is put down to a distance: %#", (grown) => {
  const about = (reached, ...files) => said(result([{ ...grown, reached }], changing(...files)));
  expect(about(false, constant)).toMatch(/^The change acts from a distance[^.]*\.$/);
  expect(about(false, none)).toMatch(/^The change acts from a distance.* The benchmarks ran 0 of 2/);
  for (const text of [about(true, some), about(null, none), about(false, none, native)]) {
    expect(text).not.toContain("distance");
  }
});

test("the verdict does not take a skipped benchmark's lines for measured", () => {
  expect(verdict(result([miss, novel], changing(all)))).toContain(
    "(1 skipped), but those compared ran no changed line",
  );
});

test("a result from before reach says nothing of it, and merged with a newer one it leaves doubt", () => {
  const old = result([unknown, command]);
  expect([said(old), said(mergeResults([old, old]))]).toEqual(["", ""]);
  expect(wasReached(mergeResults([old, result([miss], changing(none))]))).toBeNull();
});

test("a pass that ran none of the change is annotated, and starts no comment by default", () => {
  const run = result([miss], { ...changing(none), settings: { directory: "gems/shop" } });
  const message = `The benchmarks ran 0 of 2 changed lines. Not run: ${REFUND}`;
  expect(annotationsOf(run)).toEqual([
    { level: "notice", title: "No changed line was measured", message, file: "gems/shop/shop.rb", line: 8 },
  ]);
  expect(renderComment(run, links)).toContain("/gems/shop/shop.rb#L8-L9)");
  expect(["changes", "results"].map((mode) => deservesComment(run, mode))).toEqual([false, true]);
});

test("a shard speaks only for itself", () => {
  const run = result([miss], { ...changing(none), shard: { index: 1, count: 2, rounds: {} } });
  expect(said(run)).toMatch(/^This shard's benchmarks ran 0 of 2/);
  expect(annotationsOf(run)).toEqual([]);
});

test("a range across methods is given no method's name", () => {
  const file = changedFile("shop.rb", { missed: [1, 2], methods: { a: [1, 1], b: [2, 2] } });
  expect(said(result([miss], changing(file)))).toMatch(/Not run: shop.rb:1-2\.$/);
});

test("untraced files and benchmarks are named up to five", () => {
  const names = ["a", "b", "c", "d", "e", "f", "g"];
  const files = names.map((name) => changedFile(name, { traced: false }));
  const benchmarks = names.map((name) => benchmark(name));
  expect(said(result([miss], changing(...files)))).toBe(`${CANNOT} ran in a, b, c, d, e and 2 more.`);
  expect(said(result(benchmarks, { changed_files: null }))).toBe(`${CANNOT} were run by a, b, c, d, e and 2 more.`);
});

test("a secret is blanked in a file's name, and a method's name does not excuse one", () => {
  const file = changedFile("zq7Xk29fLw0p.rb", { missed: [2], methods: { "Shop#hunter": [1, 3] } });
  const run = { ...samples.unreached, ...changing(file), warnings: ["The password is hunter."] };
  const comment = renderComment(redact(run, { API_KEY: "zq7Xk29fLw0p", DB_PASS: "hunter" }));
  expect(comment).toContain("Not run: `***.rb:2` (`Shop#***`).");
  expect(comment).not.toMatch(/hunter|zq7/);
});
