import { expect, test } from "vitest";
import { visit } from "../../support/commands.ts";

const WORKS = { "tool.sh": "echo result", "run.sh": "sh tool.sh | cat\necho done" };
const CRASHES = { "tool.sh": "echo no such module >&2; exit 3" };

test.each([
  "sh tool.sh | wc -c",
  "echo | sh tool.sh > out | cat",
  "(cd . && sh tool.sh) | cat",
  "(sh tool.sh; echo done) | cat",
  "for i in 1 2; do sh tool.sh; echo; done | wc -l",
  "bash -c 'exec 3< <(sh tool.sh); wc -c <&3; wait $!; true'",
  "sh run.sh",
  "bash run.sh",
  "echo | sh tool.sh; true",
  "size=$(sh tool.sh | wc -c)",
])("a stage that fails on the candidate alone fails `%s`", async (command) => {
  expect(await visit(command, WORKS, CRASHES)).toEqual({
    baseline: { state: "done", samples: [] },
    candidate: {
      state: "failed",
      raised: true,
      error: expect.stringMatching(/^A stage of a pipeline, `sh tool.sh`, exited with status 3.*\nno such module/),
    },
  });
});

test("so does a crash where the baseline only has a status", async () => {
  const { candidate } = await visit("sh tool.sh | cat", { "tool.sh": "exit 1" }, { "tool.sh": "kill -SEGV $$" });
  expect(candidate.error).toContain("was killed by SIGSEGV");
});

test("so does a stage that the change adds", async () => {
  const { candidate } = await visit("sh run.sh", WORKS, { "run.sh": "sh new.sh | cat", "new.sh": "exit 4" });
  expect(candidate.error).toContain("`sh new.sh`, exited with status 4");
});

test("a stage that only the baseline cannot run fails the baseline", async () => {
  expect(await visit("sh new.sh | cat", {}, { "new.sh": "" })).toMatchObject({
    baseline: { state: "failed", error: expect.stringContaining("new.sh") },
    candidate: { state: "done" },
  });
});

test.each([
  ["SIGPIPE", "sh tool.sh | head -1", { "tool.sh": "yes" }],
  ["EPIPE", "sh tool.sh | head -1", { "tool.sh": "trap '' PIPE; while echo y; do :; done; exit 1" }],
  ["a failure on both sides", "sh tool.sh | grep absent | wc -l", {}],
  ["one whose arguments vary", "sh tool.sh | grep $$ | wc -l", {}],
  ["a failure that does not come again", "sh tool.sh | cat", { "tool.sh": "test -e seen || { : > seen; exit 1; }" }],
  ["a child that is no stage", "sh tool.sh || true; result=$(sh tool.sh || true)", CRASHES],
  ["a stage that handles it", "sh -c 'sh tool.sh || true' | cat", CRASHES],
  ["a question", "if sh tool.sh | grep -q result; then :; fi", { "tool.sh": "echo other" }],
  ["a probe", "found=$(cat old.txt | wc -c || true)", { "old.txt": null }],
  ["a new probe", "sh tool.sh", { "tool.sh": "git rev-parse absent | cut -c1-7; grep absent tool.sh.orig | cat" }],
])("%s is no failure", async (_, command, change) => {
  const outcomes = await visit(command, { ...WORKS, "old.txt": "" }, change);
  expect(outcomes).toMatchObject({ baseline: { state: "done" }, candidate: { state: "done" } });
  expect(outcomes.candidate.samples[0].notes).toBeUndefined();
});
