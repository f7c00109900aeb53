import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git, project, scratch, write } from "../support/projects.ts";
import { compareIn, configure, counting, gemspec, making, shop } from "../support/versions.ts";

describe("both sides run the candidate's benchmarks", () => {
  test("with its helpers and ignored files, each on its own code, though one is new, one renamed and one removed", async () => {
    const dir = project(
      {
        ...shop(1),
        ".gitignore": "config/times.yml\n",
        "duel/gone_duel.rb": counting("nil", "gone"),
        "duel/support/old.rb": "raise 'removed'",
        "test/support/calls.rb": "def calls = 100",
      },
      {
        ".duel.rb": configure('c.copy = ["config/times.yml"]'),
        "lib/shop.rb": making(2),
        "lib/fresh.rb": making(1, "Fresh"),
        "duel/gone_duel.rb": null,
        "duel/support/old.rb": null,
        "duel/fresh_duel.rb": `require "fresh"\n${counting("Fresh.work", "fresh")}`,
        "duel/shop_duel.rb": `require_relative "helper"\n${counting("(TIMES * calls).times { Shop.work }", "renamed")}`,
        "duel/helper.rb": `require_relative "../lib/shop"
          require_relative "../test/support/calls"
          Dir["#{__dir__}/support/*.rb"].each { |file| require file }
          TIMES = File.read("config/times.yml").to_i`,
        "test/support/calls.rb": "def calls = 2",
        "config/times.yml": "3",
      },
    );
    const result = await compareIn(dir);
    expect(result.benchmarks.map(({ name }) => name)).toEqual(["fresh", "renamed"]);
    expect(result.objects("renamed")).toEqual([6, 12]);
    expect(result.objects("fresh")).toContain("cannot load such file -- fresh");
  });

  test("so the change that adds Duel passes, and so does one whose benchmarks are all for new code", async () => {
    const { "duel/shop_duel.rb": benchmark, ...library } = shop();
    const dir = project(library, { "duel/shop_duel.rb": benchmark, ".duel.rb": configure() });
    expect((await compareIn(dir)).status).toBe("passed");
    commit(dir, { "lib/shop.rb": making(1, "Fresh"), "duel/shop_duel.rb": counting("Fresh.work") });
    const skipped = await compareIn(dir);
    expect(skipped).toMatchObject({
      status: "nothing_to_compare",
      benchmarks: [{ dropped: false }],
    });
  });

  test.each([
    ["lib", "lib/**/*_duel.rb", ""],
    ["lib/benchmark", "lib/**/*_duel.rb", ""],
    [".", "*_duel.rb", ""],
    ["src", "src/*_duel.rb", ""],
    ["src/perf", "src/**/*_duel.rb", 'c.watch = ["src"]'],
    ["models", "**/*_duel.rb", ""],
    ["models", "models/*_duel.rb", ""],
    ["core", "**/*_duel.rb", 'c.watch += ["core"]'],
    ["bench", "bench/*_duel.rb", 'c.watch = ["bench"]'],
  ])("and never its code, when they sit beside it in %s", async (folder, pattern, watch) => {
    const dir = project(
      {
        [`${folder}/shop.rb`]: making(1),
        [`${folder}/duel_helper.rb`]: "def calls = 100",
        ...(folder === "models" && { "lib/other.rb": "" }),
      },
      {
        ".duel.rb": configure(`c.benchmarks = "${pattern}"`, watch),
        [`${folder}/shop.rb`]: making(2),
        [`${folder}/duel_helper.rb`]: "def calls = 2",
        [`${folder}/shop_duel.rb`]: `require_relative "shop"\nrequire_relative "duel_helper"\n${counting("calls.times { Shop.work }")}`,
      },
    );
    expect((await compareIn(dir)).objects()).toEqual([2, 4]);
  });

  test("and c.copy does not replace a file that the baseline has", async () => {
    const dir = project(shop(1), { "lib/shop.rb": making(2), ".duel.rb": configure('c.copy = ["lib", "absent"]') });
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
  });
});

test("with no benchmarks, says so before it looks for a change, and shows the ways to begin", async () => {
  const dir = project({ "lib/shop.rb": "", "benchmarks/speed.rb": "Benchmark.ips { }", "benchmarks/other.rb": "" });
  const { status, message } = await compareIn(dir);
  expect(status).toBe("error");
  expect(message).toMatch(/duel\/\*\*\/\*_duel\.rb.*duel "sort" do.*--scripts GLOB:\s+benchmarks\/speed\.rb$/s);
  expect(existsSync(join(dir, "tmp"))).toBe(false);
});

describe("each side runs its own code", () => {
  test("also when it is a default gem, or its gemspec requires its version", async () => {
    const files = (objects, version) => ({
      Gemfile: "gemspec\n",
      "ostruct.gemspec": `require_relative "lib/ostruct/version"\n${gemspec("ostruct", "", "Shop::VERSION")}`,
      "lib/ostruct/version.rb": `module Shop; VERSION = "${version}"; end`,
      "lib/ostruct.rb": `require "ostruct/version"\n${making(objects)}`,
      "duel/shop_duel.rb": counting("Shop.work; Shop::VERSION.to_i.times { Object.new }"),
    });
    const dir = project(files(1, "10.0"), files(2, "20.0"));
    expect((await compareIn(dir)).objects()).toEqual([11, 22]);
    write(dir, { "lib/ostruct/version.rb": 'module Shop; VERSION = "30.0"; end' });
    expect((await compareIn(dir)).steps).toContain("Resolving the candidate's bundle");
  });

  test("and RUBYLIB follows the side", async () => {
    const files = { ...shop(), "lib/shop.rb": 'require "engine"', "src/engine.rb": making(1) };
    const dir = project(files, { "src/engine.rb": making(2) });
    const result = await compareIn(dir, { watch: ["src"] }, { env: { RUBYLIB: join(dir, "src") } });
    expect(result.objects()).toEqual([1, 2]);
  });

  test("or the run stops: the other side's", async () => {
    const dir = project(shop(1), { "lib/shop.rb": making(2) });
    write(dir, { "duel/shop_duel.rb": `require "${dir}/lib/shop"\n${counting()}` });
    const { status, message } = await compareIn(dir);
    expect([status, message]).toEqual([
      "error",
      expect.stringContaining(`The baseline loaded ${dir}/lib/shop.rb, which is the candidate's.`),
    ]);
  });

  test("or the run stops: the other side's path gem", async () => {
    const till = { "till/till.gemspec": gemspec("till"), "till/lib/till.rb": making(1) };
    const dir = project({ ...shop(), ...till, "lib/shop.rb": 'require "till"' });
    git(dir, "branch", "-f", "main", commit(dir, { Gemfile: `gem "till", path: "${dir}/till"` }));
    expect((await compareIn(dir, { force: true })).message).toContain(`baseline loaded ${dir}/till/lib/till.rb`);
  });

  test("or the run stops: an installed gem's", async () => {
    const home = write(scratch(), {
      "specifications/shop-1.0.0.gemspec": gemspec("shop"),
      "gems/shop-1.0.0/lib/shop/engine.rb": making(1),
    });
    const dir = project({ ...shop(), "lib/shop.rb": 'require "shop/engine"' });
    const { status, message } = await compareIn(dir, { force: true }, { env: { GEM_HOME: home } });
    expect([status, message]).toEqual([
      "error",
      expect.stringMatching(/shop-1.0.0\/lib\/shop\/engine.rb, which is an installed copy/),
    ]);
  });
});
