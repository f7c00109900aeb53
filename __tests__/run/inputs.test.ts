import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { walk } from "../../src/system/files.ts";
import { besidePath } from "../../src/trees/owned-trees.ts";
import { isTestData } from "../../src/trees/roles.ts";
import { project, scratch, write } from "../support/projects.ts";
import { compareIn, counting, making, shop } from "../support/versions.ts";

test("both sides get the candidate's inputs, edited, added or removed, and the baseline's come back", async () => {
  const before = { "test/fixtures/a.rb": "1", "test/fixtures/old.txt": "10", "test/fixtures/new.txt": null };
  const after = { "test/fixtures/a.rb": "2", "test/fixtures/old.txt": null, "test/fixtures/new.txt": "3" };
  const benchmark = `N = Dir["test/fixtures/*"].sum { File.read(_1).to_i }\n${counting("N.times { Shop.work }")}`;
  const dir = project({ ...shop(), ...before, "duel/shop_duel.rb": benchmark }, { ...after, "lib/shop.rb": making(2) });
  expect((await compareIn(dir)).objects()).toEqual([5, 10]);
  expect((await compareIn(write(dir, before))).objects()).toEqual([11, 22]);
});

test("so do commands, whose scripts stay each side's own", async () => {
  const files = (text) => ({ "bench/run.sh": `# ${text}`, "bench/input.json": text, "pkg/testdata/a.go": text });
  const dir = project(files("old"), files("new"));
  await compareIn(dir, { command: ["run=sh bench/run.sh"], filter: "none" });
  const tree = besidePath(dir, dir);
  expect(Object.fromEntries(walk(tree).map((path) => [path, readFileSync(join(tree, path), "utf8")]))).toEqual({
    ...files("new"),
    "bench/run.sh": "# old",
  });
});

const many = (folder) => Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`${folder}/${n}.txt`, "3"]));

test.each([
  ["a file", "corpus.txt", { "test/fixtures/corpus.txt": "3" }, 'File.read("test/fixtures/corpus.txt").to_i'],
  ["a folder that is listed", "/perf/", { "perf/a/1": "", "perf/a/2": "", "perf/b/3": "" }, 'Dir["perf/*/*"].size'],
  ["a large folder", "/spec/corpus", many("spec/corpus"), 'File.read("spec/corpus/999.txt").to_i'],
  ["a temporary folder", "tmp", { "test/tmp/corpus.txt": "3" }, 'File.read("test/tmp/corpus.txt").to_i'],
])("both sides get an input that git ignores: %s", async (_, ignored, inputs, reading) => {
  const benchmark = `N = ${reading}\n${counting("N.times { Shop.work }")}`;
  const dir = project(
    { ...shop(), ".gitignore": ignored, "duel/shop_duel.rb": benchmark },
    { "lib/shop.rb": making(2) },
  );
  const result = await compareIn(write(dir, inputs), { causes: "0" });
  expect([result.status, result.objects()]).toEqual(["failed", [3, 6]]);
});

test("ignored code is never given to the baseline, nor large or temporary folders unless it needs them", async () => {
  const dir = project({ ...shop(), ".gitignore": "/test\n/spec/*\n/perf\n/data", "spec/.keep": "" });
  const others = ["spec/made.rb", "spec/made.o", "spec/node_modules/a.json", "spec/log/test.log", "data/a.txt"];
  write(dir, { ...many("perf"), ...Object.fromEntries([...others, "test/a.txt"].map((path) => [path, ""])) });
  await compareIn(dir, { force: true });
  const given = walk(besidePath(dir, dir)).filter((path) => /^(test|spec|perf|data)\/[^.]/.test(path));
  expect(given).toEqual(["test/a.txt"]);
});

test("inputs are told from code and from Rails' data", () => {
  const inputs = ["spec/a.json", "features/a.csv", "perf/a.bin", "fixtures/a.rb", "src/__tests__/a.json"];
  inputs.push("spec/lib/fixtures/a.txt", "test/lib/a.txt", "bench/templates/a.erb");
  const rails = ["test/fixtures/users.yml", "spec/fixtures/admin/users.yml", "test/factories/a.json"];
  const own = [
    ...["views/performance_reviews/a.html", "views/tests/a.erb", "pages/performance/a.erb", "spec/lib/a_spec.rb"],
    ...["lib/fixtures/a.txt", "app/test/a.json", "test/helper.rb", "bench/package.json", "bench/a.c", "data/a.json"],
    ...[
      "perfect/a.json",
      "pkg/features/a.json",
      "pkg/fixtures/a.py",
      "test/dummy/app/views/a.erb",
      "db/fixtures/a.csv",
    ],
  ];
  const all = [...inputs, "test/fixtures/files/a.yml", ...rails, ...own];
  const among = (dir) => all.filter((path) => isTestData(dir, path));
  expect(among(scratch())).toEqual([...inputs, "test/fixtures/files/a.yml", ...rails]);
  expect(among(write(scratch(), { "config/application.rb": "" }))).toEqual([...inputs, "test/fixtures/files/a.yml"]);
});

test.each([
  ["is reused if it reads no input", "echo 1 > size", [true, false, false, false], [1, 1, 1, 1]],
  ["follows the inputs that it reads", "cp test/size.txt size", [true, true, false, true], [1, 2, 2, 1]],
])("the baseline's build %s", async (_, build, builds, sizes) => {
  const benchmark = `N = File.read("size").to_i\n${counting("N.times { Shop.work }")}`;
  const dir = project({ ...shop(), ".gitignore": "/size\n", "duel/shop_duel.rb": benchmark, "test/size.txt": "1" });
  for (const [run, size] of ["1", "2", "2", "1"].entries()) {
    const { steps, objects } = await compareIn(write(dir, { "test/size.txt": size }), { build, force: true });
    expect([steps.includes("Building the baseline"), objects()]).toEqual([builds[run], [sizes[run], sizes[run]]]);
  }
});
