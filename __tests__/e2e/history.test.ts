import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { html, tagsOf } from "../support/gfm.ts";
import { cli, commit, execute, git, scratch } from "../support/projects.ts";

const NAME = "<script>|parse";

const history = (dir, ...args) => execute(process.execPath, [cli, "history", ...args], dir);

/** A server on which four pushes made one benchmark drift, and a clone of it. */
function recorded() {
  const dir = scratch();
  git(dir, "init", "-b", "main");
  const first = commit(dir, {}, "First");
  const note = (kind, series, base, ...benchmarks) =>
    git(dir, "notes", "--ref=duel", "append", "-m", JSON.stringify({ format: 1, kind, series, base, benchmarks }));
  const push = (cpu) => {
    const base = git(dir, "rev-parse", "HEAD");
    commit(dir, {}, "Add <b>more</b>");
    const steady = { name: "render", ratios: { cpu: 1, allocations: 1 } };
    note("push", "", base, { name: NAME, ratios: { cpu, wall: cpu } }, steady);
    note("push", "ruby: 3.3", base, steady);
  };
  for (const cpu of [1.01, 1.03, 1, 1.02]) push(cpu);
  note("check", "", first, { name: NAME, ratios: { cpu: 1.061 }, reported: ["cpu"] });
  const clone = scratch();
  git(dir, "clone", dir, clone);
  const range = [first, git(dir, "rev-parse", "HEAD")].map((id) => id.slice(0, 7)).join("..");
  return { dir, clone, push, range };
}

test("shows each benchmark's course from origin's notes, and writes a page, a table and a badge", async () => {
  const { clone, range } = recorded();
  const refs = git(clone, "for-each-ref");
  const out = scratch();
  const shown = await history(
    clone,
    ...["html", "badge", "markdown", "json"].flatMap((it) => [`--${it}`, join(out, it)]),
  );
  expect(shown.status, shown.output).toBe(0);
  expect(shown.stdout.split("\n").slice(0, 7)).toEqual([
    "benchmark       measure  course  change  confirmed drift",
    `<script>|parse  cpu      ▁▂▆▆█    +6.1%  +6.1% in ${range}`,
    "render          cpu      ▁▁▁▁▁     0.0%",
    "",
    "ruby: 3.3",
    "benchmark  measure  course  change  confirmed drift",
    "render     cpu      ▁▁▁▁▁     0.0%",
  ]);
  const written = (name) => readFileSync(join(out, name), "utf8");
  expect(written("badge")).toContain(">drift +6.1%<");
  expect(written("html")).toMatch(/\+3\.0% from <code>\w{7}<\/code> Add &lt;b&gt;more/);
  for (const page of [written("html"), html(written("markdown"))]) expect(tagsOf(page)).not.toContain("script");
  expect(JSON.parse(written("json")).trends[0].pushes.map(({ step }) => step)).toEqual([1.01, 1.03, 1, 1.02]);
  expect(git(clone, "for-each-ref")).toBe(refs);
});

test("the badge keeps drift that began before the commits shown, until it is won back", async () => {
  const { dir, push } = recorded();
  expect((await history(dir, "--commits", "1", "--badge", "-")).stdout).toContain(">drift +6.1%<");
  push(0.95);
  expect((await history(dir, "--badge", "-")).stdout).toContain(">no drift in 5 pushes<");
});

test("says why there is nothing to show", async () => {
  const { dir, clone } = recorded();
  const said = (status, text) => ({ status, output: expect.stringContaining(text) });
  expect(await history(dir, "main~4")).toMatchObject(said(0, "Nothing was recorded in the last 1 commit."));
  expect(await history(dir, "--filter", "other")).toMatchObject(said(0, "No recorded benchmark matches"));
  expect(await history(dir, "nowhere")).toMatchObject(said(2, '"nowhere" (where the history ends) is not a commit'));
  git(clone, "remote", "set-url", "origin", join(dir, "gone"));
  expect(await history(clone)).toMatchObject(said(2, "could not be fetched"));
  git(clone, "fetch", dir, "refs/notes/duel:refs/notes/duel");
  expect(await history(clone)).toMatchObject(said(0, "may be out of date"));
});
