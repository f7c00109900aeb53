import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, project, scratch, write } from "../../support/projects.ts";
import { compareIn, configure, counting, gitState, making, shop } from "../../support/versions.ts";

const named = (result, name) => result.benchmarks.find((benchmark) => benchmark.name === name);
const withTax = { "lib/shop.rb": `${making(9)}def Shop.tax = 1\n`, "lib/shop/tax.rb": "" };
const other = { "duel/other_duel.rb": counting("1", "other") };

describe("where the baseline cannot run the candidate's copy of a benchmark, both sides run the baseline's", () => {
  const helped = {
    "duel/shop_duel.rb": `require_relative "helper"\n${counting("go")}`,
    "duel/helper.rb": "def go = Shop.work",
  };
  test.each([
    ["a new require", {}, { "duel/shop_duel.rb": `require "shop/tax"\n${counting()}` }],
    ["a new method in its body", {}, { "duel/shop_duel.rb": counting("Shop.tax; Shop.work") }],
    ["a changed helper", helped, { "duel/helper.rb": "def go = Shop.tax && Shop.work" }],
    ["a new .duel.rb", {}, { ".duel.rb": configure('c.library = "shop/tax"', 'require "shop"') }],
    ["a new condition", {}, { "duel/shop_duel.rb": `if Shop.respond_to?(:tax)\n${counting()}end` }],
    [
      "a move, away from a helper that is deleted",
      helped,
      { "duel/shop_duel.rb": null, "duel/helper.rb": null, "duel/new_duel.rb": counting("Shop.tax") },
    ],
  ])("%s", async (_, before, change) => {
    const dir = project({ ...shop(), ...before }, { ...withTax, ...change });
    const state = gitState(dir);
    const result = await compareIn(dir);
    expect(result.objects()).toEqual([1, 9]);
    expect(result).toMatchObject({ status: "failed", removed: [] });
    expect(named(result, "work").notes[0]).toContain("both sides ran the baseline's");
    expect(gitState(dir)).toBe(state);
  });

  test("its cause is found, a new benchmark beside it is just skipped, and the next run reuses the build", async () => {
    const benchmarks = `require "shop/tax"\n${counting("Shop.work", "work (1+1)")}${counting("Shop.tax", "tax")}`;
    const inShop = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`shop/${path}`, text]));
    const top = project(
      inShop({ ...shop(), "duel/shop_duel.rb": counting("Shop.work", "work (1+1)") }),
      inShop({ ...withTax, "duel/shop_duel.rb": benchmarks }),
    );
    const first = await compareIn(join(top, "shop"), { build: "true", causes: "0.2" });
    expect(named(first, "work (1+1)")).toMatchObject({ line: 2, causes: [{ file: "lib/shop.rb" }] });
    const next = await compareIn(join(top, "shop"), { build: "true", filter: "tax" });
    expect(next.benchmarks).toMatchObject([{ skipped: expect.stringContaining("shop/tax"), dropped: false }]);
    expect(next.steps).toContain("Reusing the baseline's build");
  });

  test("with the same inputs on both sides, and what each side's build made", async () => {
    const reading = 'TIMES = Dir["test/data/*"].sum { |file| File.read(file).to_i }\n';
    const generated = { ...shop(), "lib/shop.rb": "# To be generated.", "shop.in": making(1) };
    const dir = project(
      {
        ...generated,
        "duel/shop_duel.rb": reading + counting("TIMES.times { Shop.work }"),
        "test/data/edited.txt": "1",
        "test/data/deleted.txt": "10",
      },
      {
        "lib/shop.rb": "# Still to be generated.",
        "shop.in": withTax["lib/shop.rb"],
        "duel/shop_duel.rb": counting("Shop.tax"),
        "test/data/edited.txt": "2",
        "test/data/deleted.txt": null,
        "test/data/added.txt": "100",
      },
    );
    expect((await compareIn(dir, { build: "cp shop.in lib/shop.rb" })).objects()).toEqual([112, 9 * 112]);
  });

  test("against a folder, which is left as it was", async () => {
    const dir = scratch();
    const base = write(join(dir, "old"), shop());
    const change = { ...withTax, "duel/shop_duel.rb": counting("Shop.tax") };
    const result = await compareIn(write(join(dir, "new"), { ...shop(), ...change }), { base });
    expect(result.objects()).toEqual([1, 9]);
    expect(readFileSync(join(dir, "new/duel/shop_duel.rb"), "utf8")).toBe(counting("Shop.tax"));
  });

  test("a shard tries only its own", async () => {
    const dir = project({ ...shop(), ...other }, { ...withTax, "duel/shop_duel.rb": counting("Shop.tax") });
    const first = await compareIn(dir, { shard: "1/2" });
    const second = await compareIn(dir, { shard: "2/2" });
    expect(first.benchmarks.map(({ name }) => name)).toEqual(["other"]);
    expect(first.steps).not.toContain("the baseline's copy");
    expect(second).toMatchObject({ status: "failed", shard: { index: 2 }, benchmarks: [{ name: "work" }] });
  });
});

describe("a benchmark that stays skipped", () => {
  const renaming = { "lib/shop.rb": making(1, "Store"), "duel/shop_duel.rb": counting("Store.work") };

  test("is dropped, and passes, if neither copy runs on both sides", async () => {
    const result = await compareIn(project({ ...shop(), ...other }, renaming));
    expect(result.status).toBe("passed");
    expect(named(result, "work")).toMatchObject({ dropped: true, notes: [expect.stringContaining("Shop")] });
  });

  test("is an error if nothing else was compared, unless it is new", async () => {
    expect(await compareIn(project(shop(), renaming))).toMatchObject({ status: "error", unprepared: "baseline" });
    const { "duel/shop_duel.rb": _, ...unmeasured } = shop();
    expect(await compareIn(project(unmeasured, renaming))).toMatchObject({ status: "nothing_to_compare" });
  });

  test("in an unchanged file is new if the library decides so, and dropped if the file did not load", async () => {
    const files = {
      "duel/if_duel.rb": `if Shop.respond_to?(:tax)\n${counting("1", "if")}end`,
      "duel/early_duel.rb": `require "shop/tax"\n${counting("1", "early")}`,
    };
    const result = await compareIn(project({ ...shop(9), ...files }, withTax));
    expect([named(result, "if").dropped, named(result, "early").dropped]).toEqual([false, true]);
  });

  test("as a command is new if the workflow or a file that it names is", async () => {
    const workflow = ".github/workflows/duel.yml";
    const dir = project(
      { ".gitignore": "ignored\n", [workflow]: "old=test -e ignored\nscript=true\nunlisted-too" },
      { [workflow]: "old=test -e ignored\nscript=sh './my script'\nlisted = test -e ignored", "my script": "" },
    );
    write(dir, { ignored: "" });
    const command = ["old=test -e ignored", "script=sh './my script'", "listed=test -e ignored"];
    const result = await compareIn(dir, { command }, { workflow });
    expect(result.benchmarks.map(({ dropped }) => dropped)).toEqual([true, false, false]);
  });
});

describe("what the change removes is named", () => {
  test.each([
    ["a deleted file", {}, { "duel/shop_duel.rb": null }],
    ["a renamed benchmark", {}, { "duel/shop_duel.rb": counting("Shop.work", "labour") }],
    ["a narrowed glob", {}, { ".duel.rb": configure('c.benchmarks = ["duel/other_duel.rb"]') }],
    [
      "a deleted .duel.rb",
      {
        ".duel.rb": configure('c.benchmarks = ["{duel,lib}/*_duel.rb"]'),
        "duel/shop_duel.rb": "",
        "lib/a_duel.rb": counting(),
      },
      { ".duel.rb": null },
    ],
    [
      "a deleted file among code",
      {
        ".duel.rb": configure('c.benchmarks = ["{duel,lib}/*_duel.rb"]'),
        "duel/shop_duel.rb": "",
        "lib/a_duel.rb": counting(),
      },
      { "lib/a_duel.rb": null },
    ],
    ["a condition on the library", { "duel/shop_duel.rb": `unless Shop.respond_to?(:tax)\n${counting()}end` }, withTax],
  ])("%s", async (_, before, change) => {
    const result = await compareIn(project({ ...shop(), ...other, ...before }, change));
    expect(result).toMatchObject({ status: "passed", removed: ["work"] });
  });

  test("but not what the filter leaves out, what moved, or what is in a file that raises", async () => {
    const dir = project({ ...shop(), ...other }, { "duel/shop_duel.rb": null });
    expect((await compareIn(dir, { filter: "other" })).removed).toEqual([]);
    write(dir, { "duel/moved_duel.rb": counting() });
    expect((await compareIn(dir)).removed).toEqual([]);
    git(dir, "clean", "-fq", "duel");
    write(dir, { "duel/shop_duel.rb": "raise" });
    expect(await compareIn(dir)).toMatchObject({ status: "failed", removed: [] });
  });

  test("a script's reports too", async () => {
    const script = 'require "benchmark/ips"\nBenchmark.ips { |x| x.report("sum") { 1 + 1 } }\n';
    const before = {
      ...shop(),
      "bench/sum.rb": script,
      ".duel.rb": configure('c.use :benchmark, scripts: "bench/*.rb"'),
    };
    const result = await compareIn(project(before, { ".duel.rb": configure() }));
    expect(result.removed).toEqual([expect.stringContaining("sum")]);
  });
});

test("a file is named if it edits an existing benchmark's settings", async () => {
  const change = {
    "duel/shop_duel.rb": 'duel("work", only: :count, limit: 5) { Shop.work }',
    "duel/other_duel.rb": `${counting("2", "other")}duel("new", only: :count, limit: 5) {}`,
  };
  expect((await compareIn(project({ ...shop(), ...other }, change))).edited_settings).toEqual(["duel/shop_duel.rb"]);
});
