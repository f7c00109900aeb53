import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fetchGem, filesOf } from "../../bench/support.js";
import { mayCollide } from "../../src/build/build.ts";
import { besidePath } from "../../src/trees/owned-trees.ts";
import { commit, git, project, scratch, write } from "../support/projects.ts";
import { cloneOf, compareIn, configure, counting, folderCache, making, shop } from "../support/versions.ts";

const source = (objects) => `#include <ruby.h>
static VALUE work(VALUE self) {
  for (int i = 0; i < ${objects}; i++) rb_obj_alloc(rb_cObject);
  return Qnil;
}
void Init_engine(void) { rb_define_module_function(rb_define_module("Shop"), "work", work, 0); }
`;

const extension = (objects) => ({
  ...shop(),
  ".gitignore": "*.so\n*.o\nMakefile\n",
  "lib/shop.rb": 'require "engine"\n',
  "ext/engine/extconf.rb": 'require "mkmf"\ncreate_makefile "engine"\n',
  "ext/engine/engine.c": source(objects),
  Rakefile: `file("lib/engine.so" => "ext/engine/engine.c") { sh "cd ext/engine && ruby extconf.rb && make && cp engine.so ../../lib" }
    task compile: "lib/engine.so"`,
});

describe("a C extension", () => {
  test("is built on both sides by default, again if old output looks new, and only once for the baseline", async () => {
    const dir = project({ ...extension(1), Gemfile: 'gemspec\ngem "rake"\n' }, { "ext/engine/engine.c": source(2) });
    const cold = await compareIn(dir);
    expect(cold.objects()).toEqual([1, 2]);
    expect(cold.steps).toContain("Building the baseline: bundle exec rake compile");

    write(dir, { "ext/engine/engine.c": source(3) });
    utimesSync(join(dir, "ext/engine/engine.c"), new Date("2020-01-01"), new Date("2020-01-01"));
    write(besidePath(dir, dir), { "lib/engine.so": "damaged" });
    const stale = await compareIn(dir);
    expect(stale.objects()).toEqual([1, 3]);
    expect(stale.steps).not.toContain("Building the baseline");

    const built = statSync(join(dir, "lib/engine.so")).mtimeMs;
    await compareIn(dir, { filter: "none" });
    expect(statSync(join(dir, "lib/engine.so")).mtimeMs).toBe(built);

    commit(dir, { "ext/engine/extconf.rb": null, "ext/engine/engine.c": null, Rakefile: "" });
    expect((await compareIn(dir)).message).toContain("lib/engine.so is not built in the candidate's tree");
    const later = await compareIn(dir, { base: commit(dir, { "lib/shop.rb": making(1) }), force: true });
    expect([later.status, later.steps.includes("Building")]).toEqual(["passed", false]);
  });

  test("that is not built stops the run, also if only the candidate has a build from before", async () => {
    const dir = project(
      { ...extension(1), ".duel.rb": configure("c.build = nil") },
      { "ext/engine/engine.c": source(2) },
    );
    expect((await compareIn(dir)).message).toMatch(/extension engine is not built in the candidate's tree.*c\.build/);
    execFileSync("rake", ["compile"], { cwd: dir, stdio: "pipe" });
    expect((await compareIn(dir)).message).toMatch(
      /extension lib\/engine.so is not built in the baseline's tree.*c\.build/,
    );
    expect((await compareIn(dir, { build: "true" })).message).toMatch(
      /engine is not built in the baseline's tree.*c\.build/,
    );
    renameSync(join(dir, "lib/engine.so"), join(dir, "ext/engine/engine.so"));
    expect((await compareIn(dir)).message).toContain("built as ext/engine/engine.so, which is not on the load path");
  });

  test("of a real gem is each release's own, though Ruby comes with that gem", async () => {
    const release = (version) =>
      Object.fromEntries(
        Object.entries(filesOf(fetchGem("json", version))).filter(([path]) => !path.endsWith(".gemspec")),
      );
    const dir = project({ ...release("2.6.3"), "json.gemspec": "", ".gitignore": "*.so\n*.o\nMakefile\n*.log\n" });
    git(dir, "rm", "-r", "lib", "ext");
    const loaded =
      'raise "not its own" unless $LOADED_FEATURES.grep(/parser\\.so/) == ["#{Dir.pwd}/lib/json/ext/parser.so"]';
    const benchmark = `${loaded}\nMINOR = JSON::VERSION.split(".")[1].to_i\n${counting("MINOR.times { Object.new }")}`;
    commit(dir, { ...release("2.9.1"), "duel/json_duel.rb": benchmark + counting(`JSON.parse("[1]")`, "parse") });

    expect((await compareIn(dir)).message).toMatch(/json\/ext\/\w+\.so, which is an installed copy.*c\.build/);
    const build = `mkdir -p lib/json/ext; for part in parser generator; do
      (cd ext/json/ext/$part && ruby extconf.rb && make optflags=-O0) && cp ext/json/ext/$part/$part.so lib/json/ext || exit 1
    done`;
    const result = await compareIn(dir, { build });
    expect(result.objects()).toEqual([6, 9]);
    expect(result.objects("parse")).toEqual([expect.any(Number), expect.any(Number)]);
  });
});

describe("the baseline's build", () => {
  /** Like a compiler's, its output holds the path that it was made at. */
  const build = `mkdir -p out && cp src/shop.rb out && echo "require '$PWD/out/shop'" > lib/shop.rb`;
  const generated = (objects) => ({
    ...shop(),
    "lib/shop.rb": "",
    "src/shop.rb": making(objects),
    ".gitignore": "out\n",
  });
  const builds = ({ steps }) => steps.includes("Building the baseline");

  test("is made again when its sources, its command or the compiler's flags change, and only then", async () => {
    const dir = project(generated(1));
    const run = async (flags = {}, env = {}) =>
      builds(await compareIn(dir, { build, force: true, filter: "none", ...flags }, { env }));
    const moveMain = (files) => git(dir, "branch", "-f", "main", commit(dir, files));
    expect([await run(), await run()]).toEqual([true, false]);
    moveMain({ "lib/shop.rb": "", "README.md": "new", "duel/shop_duel.rb": counting("Shop.work; nil") });
    expect(await run()).toBe(false);
    moveMain({ "lib/shop.rb": "", "src/shop.rb": making(2) });
    expect(await run()).toBe(true);
    expect(await run({ build: `${build}; true` })).toBe(true);
    expect(await run({ build: `${build}; true` }, { CFLAGS: "-O1" })).toBe(true);
    moveMain({ "lib/shop.rb": "", "ext/extconf.rb": 'ENV["SIMD"]' });
    expect([await run(), await run({}, { OTHER: "1" }), await run({}, { SIMD: "1" })]).toEqual([true, false, true]);
  });

  test("is left in the cache by a run on the default branch, and a damaged entry changes no verdict", async () => {
    const [origin, cache] = [project(generated(1), { "src/shop.rb": making(2) }), folderCache()];
    const pushed = await compareIn(
      cloneOf(origin, "--branch=main"),
      { build, base: "HEAD" },
      { cache, becomesBaseline: true },
    );
    expect([pushed.status, pushed.warnings]).toEqual(["nothing_to_compare", []]);

    const pull = async () => {
      const result = await compareIn(cloneOf(origin), { build, base: "origin/main", watch: ["src"] }, { cache });
      expect(result.objects()).toEqual([1, 2]);
      return builds(result);
    };
    const entry = join(cache.folder, ...readdirSync(cache.folder));
    expect(await pull()).toBe(false);
    write(entry, { "files/out/shop.rb": making(2) });
    expect(await pull()).toBe(true);
    rmSync(join(entry, "files/out"), { recursive: true });
    expect(await pull()).toBe(true);
    write(entry, {
      "manifest.json": readFileSync(join(entry, "manifest.json"), "utf8").replace('"build-', '"build-other'),
    });
    expect(await pull()).toBe(true);
  });

  test("and the candidate's start from the front's cached folders, each from its own", async () => {
    const [origin, cache] = [project(shop(), { new: "" }), folderCache()];
    const build = "mkdir -p target && ls | grep -c new >> target/runs; true";
    const run = async (dir) => {
      await compareIn(
        dir,
        { build, base: "origin/main", force: true, filter: "none" },
        { cache, cachePaths: ["target"] },
      );
      return [besidePath(dir, dir), dir].map((tree) => readFileSync(join(tree, "target/runs"), "utf8"));
    };
    expect(await run(cloneOf(origin))).toEqual(["0\n", "1\n"]);
    git(origin, "switch", "main");
    commit(origin, { "lib/other.rb": "" });
    git(origin, "switch", "change");
    git(origin, "merge", "main");
    expect(await run(cloneOf(origin))).toEqual(["0\n0\n", "1\n1\n"]);
  });
});

test("a program that is built into a folder on PATH is each side's own, from the first run", async () => {
  const dir = project(
    { ...shop(), "lib/shop.rb": `SIZE = \`size-of-shop\`.to_i\n${making("SIZE")}`, "lib/size": "#!/bin/sh\necho 1" },
    { "lib/size": "#!/bin/sh\necho 2" },
  );
  const build = "mkdir -p out && cp lib/size out/size-of-shop";
  expect((await compareIn(dir, { build }, { env: { PATH: `${dir}/out:${process.env.PATH}` } })).objects()).toEqual([
    1, 2,
  ]);
});

test("the sides do not share Cargo's output folder", async () => {
  const dir = project(shop());
  const build = 'test "$CARGO_TARGET_DIR" = "$PWD/target"';
  expect((await compareIn(dir, { build, force: true }, { env: { CARGO_TARGET_DIR: scratch() } })).status).toBe(
    "passed",
  );
  const CARGO_HOME = write(scratch(), { "config.toml": '[build]\ntarget-dir = "/shared"\n' });
  expect((await compareIn(dir, { build, force: true }, { env: { CARGO_HOME } })).status).toBe("passed");
});

test("builds run side by side unless they could meet", () => {
  const apart = [
    undefined,
    "make -C ext/a >/dev/null",
    "cargo build --release && cp target/release/a.so lib/",
    "/bin/sh ./build",
  ];
  const meeting = ["make install", "cc -o /tmp/a a.c", "cp a ~/bin", 'make OUT="$HOME/a"', "cmake -B ../build"];
  expect([...apart, ...meeting].filter((build) => mayCollide({ build }))).toEqual(meeting);
});

test.each([
  ["baseline", "c.build = 'seq 500; test -e new'", /baseline's build failed.*status 1.*\n500$/s],
  ["candidate", "c.build = 'echo no compiler; test ! -e new'", /candidate's build failed.*\nno compiler$/s],
  ["baseline", 'c.prepare(:version) { |v| v.run("echo no server; test -e new"); nil }', /baseline.*no server/s],
])("a failure to prepare the %s names that side and shows the end of the log: %s", async (side, line, message) => {
  const result = await compareIn(project(shop(), { new: "", ".duel.rb": configure(line) }));
  expect(result).toMatchObject({ status: "error", unprepared: side, message: expect.stringMatching(message) });
  expect(result.baseline.commit).toMatch(/^[\da-f]{40}$/);
});

test("a build that hangs ends at the time limit", async () => {
  const { message } = await compareIn(project(shop()), { build: "sleep 600", force: true, "time-limit": "1" });
  expect(message).toMatch(/candidate's build had not ended at the time limit.*--time-limit/);
});
