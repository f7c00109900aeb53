// What the docs of the first release showed must keep working.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { blocksOf, compared, rubyFilesOf } from "../support/examples.ts";
import { Hosted } from "../support/github/hosted.ts";
import { manifest } from "../support/github/runner.ts";
import { benchmarks, harmless, library } from "../support/github/shop.ts";
import { COUNTS_ONLY, cli, duel, execute, git, project, scratch, write } from "../support/projects.ts";
import { errorsOf, sample, shop } from "../support/rails-sample.ts";
import { onNewestRuby } from "../support/tools.js";

const page = (name) => join(import.meta.dirname, "first-release", `${name}.md`);

/** A page's examples, with the `files` that they take for granted. */
const projectOf = (name, files = {}) => project({ ...rubyFilesOf(page(name)), ...files });

const namesOf = (benchmarks) => benchmarks.map(({ name }) => name).sort();

const shell = (script, dir, env = {}) =>
  execute("sh", ["-ec", `duel() { "$NODE" "$CLI" "$@"; }\n${script}`], dir, {
    NODE: process.execPath,
    CLI: cli,
    ...env,
  });

describe("Ruby", () => {
  test("benchmarks", async () => {
    const names = ["boot", "check out", "first order", "search", "total of 10", "total of 1000"];
    expect(namesOf(await compared(projectOf("benchmarks")))).toEqual(names);
  });

  test("prepare blocks and metrics", async () => {
    const [{ counted, details, n }] = await compared(projectOf("configuration"));
    expect([counted.file_reads.candidate, counted.raises.candidate, counted.allocations.tolerance]).toEqual([n, 0, 2]);
    expect(details.file_reads.candidate).toBe("in prices: prices.txt");
  });

  test("a plugin and its tests", async () => {
    const dir = projectOf("writing-a-plugin");
    expect((await compared(dir))[0].details.logs_lines.baseline).toBe("order placed");
    const { output } = await shell('ruby -Ilib -I"$(duel ruby-path)" test/logs_test.rb', dir);
    expect(output).toMatch(/2 runs, \d+ assertions, 0 failures, 0 errors/);
  });

  test("a gem with a benchmark-ips script and ignored files", async () => {
    const dir = projectOf("gem", {
      ".gitignore": "config\n",
      "config/database.yml": "",
      "config/master.key": "",
      "headline.gemspec": 'Gem::Specification.new("headline", "1")',
      "lib/headline.rb": `%w[database.yml master.key].each { |name| File.read("config/#{name}") }
        module Headline; def self.slug(text) = text.downcase; end`,
      "benchmark/parse.rb": 'require "benchmark/ips"\nBenchmark.ips { |x| x.report("small") { 1 } }',
    });
    expect(namesOf(await compared(dir))).toEqual(["benchmark/parse.rb: small", "slug"]);
  });

  test("PostgreSQL and Redis", async () => {
    const dir = projectOf("servers", {
      "duel/schema.sql": "CREATE TABLE orders (id integer)",
      "shop.gemspec": 'Gem::Specification.new("shop", "1")',
      "lib/shop.rb": `require "pg"; require "redis"
        module Shop; Orders = Struct.new(:sql, :redis) { def recent = [sql.exec("TABLE orders"), redis.get("a")] }; end`,
    });
    const [{ counted, n }] = await compared(dir, onNewestRuby());
    expect([counted.postgres_queries.candidate, counted.redis_commands.candidate]).toEqual([n, n]);
  });

  test("a database that each side populates", async () => {
    const dir = projectOf("populate", {
      "bin/migrate": 'require "pg"; PG.connect(ENV["DATABASE_URL"]).exec("CREATE TABLE orders (id integer)")',
      "duel/orders_duel.rb": 'duel("all", only: :count) { once { Duel::PostgreSQL.execute("TABLE orders") } }',
    });
    expect(namesOf(await compared(dir, onNewestRuby()))).toEqual(["all"]);
  });

  test("Rails", async () => {
    const files = rubyFilesOf(page("rails"));
    const dir = await shop({}, ["--database=postgresql"]);
    const samples = await sample(dir, files[".duel.rb"], files["duel/rails_duel.rb"]);
    expect(errorsOf(samples)).toEqual({});
    expect(Object.keys(samples)).toEqual(["orders: list", "orders: place", "admin", "confirm an order"]);
  });

  test("a load benchmark is defined", async () => {
    expect((await duel(projectOf("load"), ["list"])).output).toMatch(/list \(c=1\).*list \(c=16\)/s);
  });
});

describe("the command", () => {
  test("command lines", async () => {
    const tool = "#!/bin/sh\n";
    const files = { ...library(1), ...benchmarks("cart"), tool, Makefile: "all:\n", ".gitignore": "target\n" };
    const dir = project(files, harmless());
    git(dir, "tag", "v1.0.0", "main");
    const bin = write(scratch(), { cargo: "#!/bin/sh\ninstall -D tool target/release/tool\n" });
    const env = { ...COUNTS_ONLY, PATH: `${bin}:${process.env.PATH}` };
    const { status, stdout, output } = await shell(blocksOf(page("command"), "sh").join(""), dir, env);
    expect(status, output).toBe(0);
    expect(stdout.match(/(?<=no regressions in )\d/g).join(" ")).toBe("1 1 1 2 2");
  });

  test("trial files", async () => {
    const [json, csv, script] = ["json", "csv", "sh"].map((language) => blocksOf(page("load"), language)[0]);
    const dir = write(scratch(), { "roda.json": json, "rails.csv": csv });
    const { status, output } = await shell(`${script}grep roda groups.json && grep rails summary.md`, dir);
    expect(status, output).toBe(0);
  });
});

describe("every option", () => {
  const FILES = { ...library(1), ...benchmarks("total"), "other.rb": "", "gems.rb": "" };

  /** Those that are both a flag and an input. */
  const SHARED = {
    ...{ base: "main", filter: "\\Atotal\\z", shard: "1/1", watch: "data", scripts: "bench/*.rb", config: "other.rb" },
    ...{ ruby: "/usr/bin/ruby", gemfile: "gems.rb", build: "true", timeout: "120", "time-limit": "600" },
    ...{ limit: "1.5", confidence: "0.5", jobs: "1", warm: "1" },
  };
  const SCRIPT = { "bench/other.rb": 'require "benchmark/ips"\nBenchmark.ips { |x| x.report("a") {} }' };
  const PASSED = { status: "passed", settings: { limit: 1.5, confidence: 0.5 }, benchmarks: [{ name: "total" }] };

  test("as a flag", async () => {
    const own = { candidate: ".", command: "other=true", processes: "1", causes: "1", markdown: "../report.md" };
    const flags = Object.entries({ ...SHARED, ...own }).flatMap(([name, value]) => [`--${name}`, value]);
    const { result, output } = await duel(project({ ...FILES, ...SCRIPT }), ["--force", ...flags]);
    expect(result, output).toMatchObject(PASSED);
  });

  test("as an input", async () => {
    const hosted = await Hosted.start({ ...FILES, ...SCRIPT });
    hosted.commit("change", harmless());
    const { result, outputs, output } = await hosted.run(hosted.pullRequest("change"), {
      ...SHARED,
      ...{ "working-directory": ".", force: "true", commands: "other=true", cache: "false", "cache-paths": "target" },
      ...{ comment: "always", "comment-key": "key", "fail-on": "pull-requests", "accept-label": "slow" },
    });
    expect(result, output).toMatchObject(PASSED);
    expect(Object.keys(outputs)).toEqual(
      expect.arrayContaining(["status", "regressions", "result-file", "markdown-file", "comment-url"]),
    );
  });
});

test("the workflows name only inputs that the Action has", () => {
  const jobs = blocksOf(page("workflows"), "yaml").flatMap((text) => Object.values(parse(text).jobs));
  const steps = jobs.flatMap(({ steps }) => steps).filter(({ uses }) => uses === "duel/action@v1");
  const inputs = steps.flatMap((step) => Object.keys(step.with ?? {}));
  expect(inputs).toContain("results");
  expect(Object.keys(manifest.inputs)).toEqual(expect.arrayContaining(inputs));
});
