import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { besidePath } from "../../src/trees/owned-trees.ts";
import { commit, git, project, write } from "../support/projects.ts";
import { compareIn, configure, counting, gemspec, shop } from "../support/versions.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, "\n"]));

/** Whether the run goes on to prepare the baseline, where it is stopped. */
async function compares(dir, flags = {}, front = {}) {
  let compared = false;
  const progress = ({ text }) => {
    if (!text?.startsWith("Preparing the baseline")) return;
    compared = true;
    throw new Error("Seen enough");
  };
  const { status, message } = await compareIn(dir, flags, { progress, ...front });
  if (!compared) expect(status, message).toBe("nothing_to_compare");
  return compared;
}

/** Those of `files` that are compared when each alone is added or edited, or removed if it has a minus before it. */
async function comparedAmong(dir, files, flags = {}, folder = "") {
  const compared = [];
  for (const file of files) {
    const path = file.replace(/^-/, "");
    const before = existsSync(join(dir, path)) ? readFileSync(join(dir, path), "utf8") : "";
    write(dir, { [path]: path === file ? `${before}\n` : null });
    if (await compares(join(dir, folder), flags)) compared.push(file);
    git(dir, "checkout", ".");
    git(dir, "clean", "-fd");
  }
  return compared;
}

describe("by its path", () => {
  test("whatever is not known to be inert is compared", async () => {
    const files = [
      ...["exe/tool", "config.ru", "packs/cart/cart.rb", "data/a.txt", "history.rb", ".gitattributes", "Rakefile"],
      ...["lib/rack/test/x.rb", "app/views/docs/x.md", "src/features/a.js", "public/a.png", "pkg/spec/a.go"],
    ];
    expect(await comparedAmong(project(shop()), files)).toEqual(files);
  });

  test("docs, tests and chores are not, though the gemspec reads the README, and no file is altered", async () => {
    const files = { Gemfile: "gemspec", "shop.gemspec": gemspec("shop", 's.description = File.read("README.md")') };
    const dir = project(
      { ...shop(), ...files, ...empty("README.md", "test/old_test.rb", "NEWS.md") },
      {
        ...empty(
          "LICENSE",
          "docs/new/conf.py",
          "logo.png",
          "spec/a_spec.rb",
          ".github/workflows/ci.yml",
          ".rubocop.yml",
        ),
        ...{ "README.md": "New", "test/old_test.rb": null, "NEWS.md": null },
      },
    );
    const stats = () => statSync(join(dir, "README.md"), { bigint: true });
    const { mtimeNs, mode } = stats();
    expect(await compareIn(dir)).toMatchObject({
      status: "nothing_to_compare",
      message: expect.stringContaining(
        "only to repository chores (.github/workflows/ci.yml, .rubocop.yml) and documentation (LICENSE, NEWS.md, " +
          "README.md and 2 more) and tests (spec/a_spec.rb, test/old_test.rb).",
      ),
    });
    expect(stats()).toMatchObject({ mtimeNs, mode });
    expect(await compares(dir, { force: true })).toBe(true);
  });

  test("`ignore` beats the default watch and a wider one, but not the benchmarks, settings or dependencies", async () => {
    const settings = configure('c.watch += ["data", "docs/api"]', 'c.ignore = ["**/*", "data/raw", "docs/api"]');
    const dir = project({ ...shop(), ".duel.rb": settings });
    const counted = [
      "data/a",
      "docs/api/a.md",
      ".duel.rb",
      "duel/a.json",
      "Gemfile.lock",
      "shop.gemspec",
      ".ruby-version",
    ];
    expect(await comparedAmong(dir, [...counted, "lib/shop.rb"])).toEqual([...counted, "lib/shop.rb"]);
    write(dir, empty("lib/generated/a.rb", "data/raw/a", "script/release"));
    expect(await compares(dir)).toBe(false);
    expect(await compares(dir, { watch: ["lib"] })).toBe(true);
  });

  test("a plugin's watch counts, and with no change nothing is run or checked out", async () => {
    const plugin = `module Views
      def self.configure(config) = config.watch += ["docs"]
      Duel.plugin(:views, self)
    end`;
    const dir = project({ ...shop(), "lib/duel/views.rb": plugin, ".duel.rb": configure("c.use :views") });
    expect(await compareIn(dir)).toMatchObject({ message: expect.stringContaining("Nothing differs"), steps: "" });
    expect(existsSync(besidePath(dir, dir))).toBe(false);
    expect(await compares(write(dir, empty("docs/a.md")))).toBe(true);
  });

  test("in a monorepo, only a project that this one does not depend on is inert", async () => {
    const dir = project({
      "shop/Gemfile": '%w[ll].each { gem "ti#{_1}", path: "../ti#{_1}" }',
      "shop/package.json": '{"dependencies": {"@acme/ui": "*"}}',
      "shop/duel/shop_duel.rb": counting("nil"),
      "till/till.gemspec": gemspec("till"),
      "widgets/package.json": '{"name": "@acme/ui", "dependencies": {"icons": "*"}}',
      "icons/package.json": "{}",
      "blog/go.mod": "module blog",
    });
    const counted = ["till/lib/till.rb", "widgets/a.js", "icons/a.js", "shared/a.rb", "yarn.lock"];
    expect(await comparedAmong(dir, [...counted, "blog/main.go", "README.md"], {}, "shop")).toEqual(counted);
  });
});

describe("by what is read", () => {
  test("a file that a benchmark reads, a folder that it lists, and a file that it needs", async () => {
    const dir = project({
      ...shop(),
      ...empty("README.md", "docs/a.md", "docs/b.md", "test/cases/a", "test/cases/b", "test/real.rb", "spec/needed"),
      "lib/shop.rb": `require "link"
        File.size("spec/needed")
        module Shop
          def self.work = [File.read("docs/a.md"), Dir["test/cases/**/*"]]
        end`,
    });
    symlinkSync("../test/real.rb", join(dir, "lib/link.rb"));
    git(dir, "branch", "-f", "main", commit(dir, {}));
    const counted = ["docs/a.md", "test/cases/new/c", "-test/cases/b", "test/real.rb", "-spec/needed"];
    expect(await comparedAmong(dir, [...counted, "docs/b.md", "-docs/b.md"])).toEqual(counted);
  });

  test("a file that a command or a process reads, even through Python's cache", async () => {
    const dir = project({
      ...shop(),
      ...empty("README.md", "docs/a.md", "tests/helper.py"),
      ".gitignore": "__pycache__\n",
      "duel/shop_duel.rb": 'duel_process "cat", "cat docs/a.md"',
    });
    const flags = { command: ["import=python3 -c 'import tests.helper'"] };
    expect(await comparedAmong(dir, ["docs/a.md", "README.md"], flags)).toEqual(["docs/a.md"]);
    write(dir, { "tests/helper.py": "size = 2" });
    execFileSync("python3", ["-m", "compileall", "tests"], { cwd: dir });
    expect(await compares(dir, flags)).toBe(true);
  });

  test("a file that the build reads, even when its output is up to date, but not one that the gemspec reads", async () => {
    const dir = project({
      ...shop(),
      ...empty("README.md", "docs/table.md"),
      Gemfile: "gemspec",
      "shop.gemspec": gemspec("shop", 's.description = File.read("README.md")'),
      ".gitignore": "table\n",
      Makefile: "table: docs/table.md\n\tcp $< $@\n",
    });
    const flags = { build: "bundle exec make" };
    write(dir, { "docs/table.md": "New" });
    expect([await compares(dir, flags), await compares(dir, flags)]).toEqual([true, true]);
    write(dir, { "docs/table.md": "\n", "README.md": "New", table: null });
    expect(await compares(dir, flags)).toBe(false);
  });

  test("a suite that fails without reading the change has nothing to compare", async () => {
    const dir = project({ ...shop(), "duel/shop_duel.rb": "raise 'broken'" }, empty("docs/a.md"));
    const failed = { status: "nothing_to_compare", message: expect.stringContaining("failed without reading") };
    for (const flags of [{}, { build: "false" }]) expect(await compareIn(dir, flags)).toMatchObject(failed);
  });
});

describe("edited settings", () => {
  const edited = async (dir, flags = {}, front = {}) =>
    (await compareIn(dir, { filter: "none", ...flags }, front)).edited_settings;
  const workflow = "jobs:\n  a:\n    steps:\n      - uses: duel/action@v1\n";

  test("are Ruby that configures Duel, however it is loaded, and any CI file that runs the command", async () => {
    const files = { ...shop(), ".duel.rb": 'Dir["config/duel/*.rb"].each { |file| load file }' };
    const change = {
      "config/duel/limits.rb": configure("c.limit = 9"),
      ".gitlab-ci.yml": "bench:\n  script: duel --limit 9\n",
      ".travis.yml": "script: rake\n",
    };
    expect(await edited(project(files, change))).toEqual([".gitlab-ci.yml", "config/duel/limits.rb"]);
  });

  test("are .duel.rb and what it loads, without the code under test", async () => {
    const files = {
      ".duel.rb": `require_relative "lib/shop"\nrequire_relative "ci/limits"\n${configure("c.limit = LIMIT")}`,
      "ci/limits.rb": 'LIMIT = File.read("#{__dir__}/limit.txt").to_f',
      "ci/limit.txt": "1.1",
    };
    expect(await edited(project({ ...shop(), ...files }, { ...shop(2), "ci/limit.txt": "5" }))).toEqual([
      "ci/limit.txt",
    ]);
    expect(await edited(project(shop(), files))).toEqual([".duel.rb", "ci/limit.txt", "ci/limits.rb"]);
    expect(await edited(project({ ...shop(), ...files }, { ".duel.rb": null }))).toEqual([".duel.rb"]);
    const dir = project(shop(), { "ci/other.rb": configure() });
    expect(await edited(dir, { config: join(dir, "ci/other.rb") })).toEqual(["ci/other.rb"]);
  });

  test("and workflows that use Duel on either side, but not the settings of a new project", async () => {
    const [gone, added, dropped, own, other] = ["a", "b", "c", "d", "e"].map((name) => `.github/workflows/${name}.yml`);
    const top = project(
      { [gone]: workflow, [dropped]: workflow },
      {
        ...{ [gone]: null, [added]: workflow, ...empty(dropped, own, other) },
        ...{ "shop/.duel.rb": configure(), "shop/duel/a_duel.rb": counting("nil") },
      },
    );
    expect(await edited(join(top, "shop"), {}, { workflow: `../${own}` })).toEqual(
      [gone, added, dropped, own].map((path) => `../${path}`),
    );
  });
});
