import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startHost } from "../../../../src/runners/ruby/host/host.ts";
import { readPlainSettings } from "../../../../src/runners/ruby/host/plain.ts";
import { RubyRuntime } from "../../../../src/runners/ruby/provision/runtime.ts";
import { resolveSettings } from "../../../../src/settings/resolve.ts";
import { scratch, write } from "../../../support/projects.ts";

function options(body, files = {}) {
  const project = write(scratch(), { ".duel.rb": `Duel.configure do |c|\n${body}\nend\n`, ...files });
  const config = join(project, ".duel.rb");
  return { project, config, ruby: "ruby", env: process.env, timeout: 60, loadPath: [], stateDir: join(project, "tmp") };
}

async function hosted(given) {
  const host = await startHost(given);
  onTestFinished(host.stop);
  const prepare = (side) => host.prepareVersion({ side, root: given.project, runtimes: [], env: process.env });
  return { ...host, prepare };
}

const plugin = (name) =>
  `module ${name.toUpperCase()}; Duel.plugin(:${name}, self); def self.configure(c) = c.watch << "${name}"; end`;

describe("the plain reading", () => {
  test("gives only what the file set, in the engine's forms", async () => {
    const body = `puts "noise"
      c.benchmarks = "perf/*.rb"; c.watch += ["app"]; c.build = nil; c.library = "x"; c.ruby = :version_file
      c.time_limit = 9; c.fail_on = :pull_requests; c.push_base = :last_passed; c.accept_label = nil; c.main_branch = nil`;
    expect(await readPlainSettings(options(body))).toEqual({
      complete: true,
      places: expect.objectContaining({ watch: ".duel.rb:3", failOn: ".duel.rb:4" }),
      settings: {
        benchmarks: ["perf/*.rb"],
        watch: ["lib", "ext", "app"],
        build: null,
        ruby: "version-file",
        timeLimit: 9,
        failOn: "pull-requests",
        pushBase: "last-passed",
        acceptLabel: null,
      },
    });
  });

  test("the defaults that the file sees are the engine's", async () => {
    const { project, ...given } = options(
      '(Duel::Config::DEFAULTS.keys - [:build]).each { |name| c.send("#{name}=", c.send(name)) }',
    );
    const { settings } = await readPlainSettings({ project, ...given });
    expect(settings).toMatchObject({ timeout: 60 });
    expect(resolveSettings({ project }, settings)).toEqual({
      ...resolveSettings({ project }, {}),
      limit: 1.05,
      notice: 1.02,
      sharedBundle: false,
    });
  });

  test("a number past its limit is refused with its line", async () => {
    await expect(readPlainSettings(options("c.jobs = 257"))).rejects.toThrow(
      /:2.*c\.jobs must be a whole number from 1 to 256/,
    );
  });

  test("every bad value is refused with its line, as Ruby writes it", async () => {
    const values = {
      ...{ benchmarks: "1", watch: "[nil]", library: "3", build: "true", ruby: ":latest", limit: "nil" },
      ...{ confidence: "99", time_limit: "NaN", jobs: "1.5", fail_on: ":sometimes", accept_label: '""', copy: "{}" },
    };
    const lines = Object.entries(values).map(([name, value]) => `c.${name} = ${value.replace("NaN", "Float::NAN")}`);
    const { message } = await readPlainSettings(options(lines.join("\n"))).catch((error) => error);
    const mistakes = message.split("\n");
    for (const [index, [name, value]] of Object.entries(values).entries()) {
      expect(mistakes.find((line) => line.startsWith(`.duel.rb:${index + 2}: c.${name} must be`))).toContain(
        `not ${value}.`,
      );
    }
    expect(message).toContain("one of :every_run, :pull_requests, :never,");
  });

  test("a list can be changed in place, and one that is only read is not set", async () => {
    const body = 'c.watch << "db"; c.benchmarks += ["perf/*.rb"]; c.copy.size; c.ignore = "a"; c.ignore << "b"';
    expect((await readPlainSettings(options(body))).settings).toEqual({
      watch: ["lib", "ext", "db"],
      benchmarks: ["duel/**/*_duel.rb", "perf/*.rb"],
      ignore: ["a", "b"],
    });
  });

  test.each([
    [{ Rakefile: "" }],
    [{ "ext/a/a.c": "" }],
    [{ Rakefile: "", "ext/a/a.o": "", "ext/a/Makefile": "" }],
    [{ "rakefile.rb": "", "ext/a/a.c": "" }],
    [{ Rakefile: "", "ext/a/a.c": "", Gemfile: "" }],
  ])("the default build that the file sees is the one that would run, with %j", async (files) => {
    const given = { ...options("c.build = c.build", { ...files, ".git": "" }), env: { PATH: process.env.PATH } };
    const { settings } = await readPlainSettings(given);
    const runtime = new RubyRuntime(given.project, {}, "Gemfile" in files ? {} : undefined);
    expect(settings.build).toBe(runtime.defaultBuild()?.command ?? null);
  });

  test("puts plugins off, and reads on past them", async () => {
    const body = `c.use(:absent).value.more; c.use :benchmark, scripts: "b/*.rb"; c.measure("absent_calls", skip: true); c.jobs = 3`;
    expect(await readPlainSettings(options(body))).toEqual({
      complete: false,
      places: { jobs: ".duel.rb:2", scripts: ".duel.rb:2" },
      settings: { jobs: 3, scripts: ["b/*.rb"] },
    });
  });

  test("keeps what came before a line that needs the bundle", async () => {
    const read = await readPlainSettings(options(`c.jobs = 3; require "only_in_the_bundle"; c.limit = 2`));
    expect(read).toEqual({ complete: false, settings: { jobs: 3 }, places: { jobs: ".duel.rb:2" } });
  });

  test.each([
    ["c.limt = 2", /\.duel\.rb:2: there is no setting c\.limt/],
    ["c.use :x; 1 2", /\.duel\.rb:2: syntax error/],
    ["warn 'last words'; exit!(3)", /exited with status 3\.\nlast words/],
  ])("refuses %s", async (body, message) => {
    await expect(readPlainSettings(options(body))).rejects.toThrow(message);
  });

  test("refuses a file that Ruby would take for one long comment", async () => {
    const given = options("", { ".duel.rb": "# Settings\rDuel.config.jobs = 2\r" });
    await expect(readPlainSettings(given)).rejects.toThrow("carriage returns alone");
  });

  test("gives up on a file that hangs", async () => {
    await expect(readPlainSettings({ ...options("sleep"), timeout: 0.2 })).rejects.toThrow(/raise --timeout/);
  });
});

test("a lambda for c.ruby becomes a function in both readings", async () => {
  const given = options('c.ruby = ->(root) { File.join(root, "bin/ruby") }');
  for (const { settings } of [await readPlainSettings(given), await hosted(given)]) {
    expect(await settings.ruby("/side")).toBe("/side/bin/ruby");
  }
});

test("each worker gets resources of its own, which end with it", async () => {
  const host = await hosted(
    options(`c.prepare(:version) { |v| {"SIDE" => v.name, "KEPT" => v.dir} }
      c.prepare(:worker) { |w| {"NAME" => w.name, "DIR" => w.dir, "OF" => w.env["SIDE"], "PID" => w.spawn("sleep", "600")} }`),
  );
  const [version] = await Promise.all(["baseline", "candidate"].map(host.prepare));
  const workers = await Promise.all(["baseline", "candidate", "baseline"].map(host.prepareWorker));
  expect(workers.map(({ env }) => `${env.NAME} ${env.OF}`)).toEqual([
    "baseline-1 baseline",
    "candidate-1 candidate",
    "baseline-2 baseline",
  ]);

  await workers[0].stop();
  expect(workers.map(({ env }) => existsSync(env.DIR))).toEqual([false, true, true]);
  await host.stop();
  for (const { env } of workers) expect(() => process.kill(Number(env.PID), 0)).toThrow("ESRCH");
  expect(existsSync(version.KEPT)).toBe(false);
});

test("a block that fails or hangs names its side", async () => {
  const body = `c.prepare(:version) { |v| Missing if v.name == "baseline" }\nc.prepare(:worker) { sleep }`;
  const host = await hosted({ ...options(body), timeLimit: 60, timeout: 3 });
  await expect(host.prepare("baseline")).rejects.toMatchObject({
    side: "baseline",
    message: expect.stringMatching(/of the baseline failed: uninitialized constant Missing.*\.duel\.rb:2/s),
  });
  await host.prepare("candidate");
  await expect(host.prepareWorker("candidate")).rejects.toThrow(/of the candidate did not finish.*--timeout/);
});

test("an at_stop block that fails becomes a warning", async () => {
  const host = await hosted(options('c.prepare(:version) { |v| v.at_stop { raise "still busy" } }'));
  await host.prepare("candidate");
  await host.stop();
  expect([...host.warnings]).toEqual([expect.stringContaining("An at_stop block failed: still busy")]);
});

test("a cached folder is kept on disk and in the cache, and a miss leaves nothing in it", async () => {
  const store = scratch();
  const cache = {
    save: async ([folder], key) => cpSync(folder, join(store, key), { recursive: true }),
    async restore([folder], key) {
      const found = existsSync(join(store, key));
      if (found) cpSync(join(store, key), folder, { recursive: true });
      else write(folder, { partial: "" });
      return found;
    },
  };
  const body = `c.prepare(:version) { |v| {"DIR" => v.cached("k") { |dir| File.write("#{dir}/data", ""); File.write("builds", "x", mode: "a") }} }`;
  const given = options(body);
  const files = async (more) => readdirSync((await (await hosted({ ...given, ...more })).prepare("candidate")).DIR);

  expect(await files({ cache })).toEqual(["data"]);
  expect(await files({})).toEqual(["data"]);
  rmSync(given.stateDir, { recursive: true });
  expect(await files({ cache })).toEqual(["data"]);
  expect(readFileSync(join(given.project, "builds"), "utf8")).toBe("x");
});

test("workers are given an installed plugin gem, and of any other folder only the plugin's files", async () => {
  const home = write(scratch(), {
    "specifications/duel-a-1.0.gemspec": "",
    "gems/duel-a-1.0/lib/duel/a.rb": plugin("a"),
    "gems/duel-0.1.1/lib/duel.rb": "raise",
    "gems/duel-0.1.1/lib/duel/resource.rb": "raise",
    "gems/other-1.0/lib/duel/b.rb": plugin("b"),
    "gems/other-1.0/lib/other.rb": "",
  });
  const own = { "lib/duel/c.rb": plugin("c"), "lib/duel/c/later.rb": "", "lib/duel/unused.rb": "", "lib/shop.rb": "" };
  const loadPath = ["duel-0.1.1", "duel-a-1.0", "other-1.0"].map((gem) => join(home, "gems", gem, "lib"));
  const host = await hosted({ ...options("c.use :a; c.use :b; c.use :c", own), loadPath });

  expect(host.pluginNames).toEqual(["a", "b", "c"]);
  expect(host.settings.watch).toEqual(["lib", "ext", "a", "b", "c"]);
  expect(host.places).toEqual({});
  expect(host.plugins[1]).toBe(loadPath[1]);
  const scripts = (dir) => readdirSync(dir, { recursive: true }).filter((name) => name.endsWith(".rb"));
  expect(host.plugins.map(scripts)).toEqual([["duel/c.rb", "duel/c/later.rb"], ["duel/a.rb"], ["duel/b.rb"]]);
});
