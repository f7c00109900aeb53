import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { stampOf, walk } from "../../src/system/files.ts";
import { clean } from "../../src/trees/clean.ts";
import { commit, git, project, scratch, write } from "../support/projects.ts";
import { compareIn, configure, counting, gitState, making, shop } from "../support/versions.ts";

const stamps = (dir) => walk(dir).map((path) => [path, stampOf(join(dir, path))]);
const head = (dir) => git(dir, "rev-parse", "HEAD").trim();
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text]));

test.each(["", "gems/shop"])(
  "commits and folders are compared in turn, and the checkout is only read (%j)",
  async (at) => {
    const top = project(under(at, shop(1)));
    const dir = join(top, at);
    const first = head(top);
    const [second, third] = [2, 3].map((objects) => {
      commit(top, under(at, { "lib/shop.rb": making(objects), [`lib/v${objects}.rb`]: "" }));
      return head(top);
    });
    write(dir, { "lib/shop.rb": making(9), "lib/staged.rb": "", "duel/draft_duel.rb": "raise" });
    git(dir, "add", "lib/staged.rb");
    const folder = write(scratch(), { ...shop(5), "duel/extra_duel.rb": counting("Shop.work", "extra") });
    const before = [gitState(top), stamps(top), stamps(folder)];
    const run = (base, candidate) => compareIn(dir, { base, causes: "0" }, { candidate });

    const past = await run(first, second);
    expect(past.objects()).toEqual([1, 2]);
    expect(past).toMatchObject({ baseline: { commit: first }, candidate: { commit: second }, warnings: [] });
    const ofFolder = await run("HEAD~1", folder);
    expect([ofFolder.objects(), ofFolder.objects("extra"), ofFolder.candidate.commit]).toEqual([[2, 5], [2, 5], null]);
    const backwards = await run(third, "HEAD~2");
    expect([backwards.objects(), backwards.benchmarks.length]).toEqual([[3, 1], 1]);
    expect((await run(folder, third)).objects()).toEqual([5, 3]);
    expect((await run(second, second)).status).toBe("nothing_to_compare");
    expect((await run(first, "nowhere")).message).toMatch(/^The candidate "nowhere" is neither a commit nor a folder/);
    expect([gitState(top), stamps(top), stamps(folder)]).toEqual(before);

    await clean(dir);
    expect(readdirSync(dirname(top))).toEqual(["project"]);
  },
);

test("a commit brings its own settings and default baseline, and gets the files that they copy", async () => {
  const settings = configure('c.benchmarks = "perf/*.rb"', 'c.copy = ["local.txt"]');
  const benchmark = `${counting("Shop.work; LOCAL.times { Object.new }")}LOCAL = File.read("local.txt").to_i\n`;
  const dir = project(
    { ...shop(1), ".gitignore": "local.txt\n" },
    { ".duel.rb": settings, "perf/a.rb": benchmark, "lib/shop.rb": making(2) },
  );
  const topic = head(dir);
  git(dir, "checkout", "-q", "main");
  commit(dir, { "lib/shop.rb": making(7) });
  write(dir, { "local.txt": "10" });
  expect((await compareIn(dir, { causes: "0" }, { candidate: topic })).objects()).toEqual([11, 12]);
});

test("two folders are compared outside git", async () => {
  const top = write(scratch(), { ...under("project", shop(9)), ...under("old", shop(1)), ...under("new", shop(2)) });
  const result = await compareIn(join(top, "project"), { base: "../old", causes: "0" }, { candidate: "../new" });
  expect(result.objects()).toEqual([1, 2]);
});
