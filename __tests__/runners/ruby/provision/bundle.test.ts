import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { cli, commit, execute, git, project, scratch, write } from "../../../support/projects.ts";
import { onNewestRuby } from "../../../support/tools.js";
import {
  cloneOf,
  compareIn,
  configure,
  counting,
  folderCache,
  gemspec,
  gitState,
  making,
  shop,
} from "../../../support/versions.ts";

/** A gem server on the disk. Version N of its gem `till` makes N objects. */
const server = mkdtempSync(join(tmpdir(), "duel-gems-"));

beforeAll(() => {
  for (const n of [1, 2, 3])
    write(join(server, `${n}`), {
      "till.gemspec": gemspec("till", 's.executables = ["till"]', `"${n}.0"`),
      "bin/till": "",
      "lib/till.rb": making(n, "Till"),
    });
  write(join(server, "drawer"), {
    "drawer.gemspec": gemspec("drawer", 's.files = s.extensions = ["extconf.rb"]'),
    "extconf.rb": 'abort "libdrawer is missing"',
  });
  const script = `Dir.mkdir("gems")
    Dir.chdir("drawer") { Gem::Package.build(eval(File.read("drawer.gemspec")), true, false, "../gems/drawer-1.0.0.gem") }
    [1, 2, 3].each { |n| Dir.chdir(n.to_s) { Gem::Package.build(eval(File.read("till.gemspec")), true, false, "../gems/till-#{n}.0.gem") } }
    Gem::Indexer.new(".").generate_index`;
  execFileSync("/usr/bin/ruby", ["-rrubygems/package", "-rrubygems/indexer", "-e", script], {
    cwd: server,
    stdio: "pipe",
  });
});

afterAll(() => rmSync(server, { recursive: true }));

const gemfile = (...lines) => [`source "file://${server}"`, "gemspec", ...lines, ""].join("\n");
const app = (...lines) => ({ ...shop(), "lib/shop.rb": 'require "till"\nShop = Till\n', Gemfile: gemfile(...lines) });
const lock = (version) => `PATH
  remote: .
  specs:
    shop (1.0.0)

GEM
  remote: file://${server}/
  specs:
    till (${version})

PLATFORMS
  ruby

DEPENDENCIES
  shop!
  till
`;
const upgrading = (files = {}) =>
  project({ ...app('gem "till"'), "Gemfile.lock": lock("1.0"), ...files }, { "Gemfile.lock": lock("2.0") });

function unplugServer() {
  renameSync(join(server, "gems"), join(server, "away"));
  onTestFinished(() => renameSync(join(server, "away"), join(server, "gems")));
}

describe.each([
  ["the oldest Ruby", () => ({})],
  ["the newest Ruby", onNewestRuby],
])("on %s", (_, ruby) => {
  test("a change to Gemfile.lock alone measures that gem, for Bundler's own users too, and a second run starts no Bundler", async () => {
    const dir = upgrading({
      ".duel.rb": configure(`c.build = 'bundle exec ruby -e "print Gem.loaded_specs[%(till)].version" > built'`),
      ".gitignore": "built\n",
    });
    const state = gitState(dir);
    const cold = await compareIn(dir, {}, { env: ruby() });
    expect(cold.objects()).toEqual([1, 2]);
    expect(cold.dependencies).toEqual([{ name: "till", baseline: "1.0", candidate: "2.0" }]);
    expect(gitState(dir)).toBe(state);
    expect(readdirSync(join(dir, "tmp/duel/gems"), { recursive: true })).toContainEqual(
      expect.stringMatching(/till-2.0.gemspec$/),
    );

    const boot = `require "bundler/setup"
      versions = [File.read("built"), Bundler.load.specs["till"].first.version.to_s, "#{Till.work}.0"]
      raise "#{Bundler.root} has #{versions}" unless Bundler.root.to_s == Dir.pwd && versions.uniq.one?`;
    write(dir, { "duel/shop_duel.rb": `${boot}\n${counting("nil")}` });
    const warm = await compareIn(dir, {}, { env: ruby() });
    expect(warm.objects()).toEqual([0, 0]);
    expect(warm.steps).not.toMatch(/Resolving|Installing/);
  });

  test("with no lockfile, both sides get one version unless the change forces another, and none is written", async () => {
    const dir = project(app('gem "till", "< 3"'), { Gemfile: gemfile('gem "till"') });
    const loosened = await compareIn(dir, {}, { env: ruby() });
    expect([loosened.objects(), loosened.dependencies]).toEqual([[2, 2], []]);
    expect((await compareIn(dir, { filter: "none" }, { env: ruby() })).steps).not.toContain("Resolving");
    commit(dir, { Gemfile: gemfile('gem "till", ">= 3"') });
    expect((await compareIn(dir, {}, { env: ruby() })).objects()).toEqual([2, 3]);
    expect(git(dir, "status", "--porcelain", "--ignored")).toBe("!! tmp/");
  });

  test("a gem from git is each side's own revision", async () => {
    const till = project(
      { "till.gemspec": gemspec("till"), "lib/till.rb": making(1, "Till") },
      { "lib/till.rb": making(2, "Till") },
    );
    const from = (branch) => `gem "till", git: "${till}", branch: "${branch}"`;
    const files = {
      ...app(from("main")),
      "duel/shop_duel.rb": `Gem.loaded_specs.fetch("till").full_gem_path.include?("/bundler/gems/") or raise\n${counting()}`,
    };
    const result = await compareIn(
      project(files, { Gemfile: gemfile(from("change")) }),
      {},
      { env: { ...ruby(), HOME: scratch() } },
    );
    expect(result.objects()).toEqual([1, 2]);
    expect(result.dependencies[0].candidate).toBe(`1.0.0 ${git(till, "rev-parse", "--short=7", "change")}`);
  });
});

test("a gem that differs is not listed if no benchmark loads it", async () => {
  const result = await compareIn(upgrading({ "lib/shop.rb": making(1) }));
  expect([result.objects(), result.dependencies]).toEqual([[1, 1], []]);
});

test("gems vendored at an absolute path are used and not added to, and a bundle exec around Duel does not leak in", async () => {
  const dir = upgrading({ ".gitignore": ".bundle\nvendor\n" });
  write(dir, { ".bundle/config": `---\r\nBUNDLE_PATH: "${dir}/vendor/gems"\r\n` });
  execFileSync("bundle", ["install"], { cwd: dir });
  write(dir, { ".bundle/config": `---\nBUNDLE_PATH: "${dir}/vendor/gems"\nBUNDLE_DEPLOYMENT: "true"\n` });
  const [state, vendored] = [gitState(dir), readdirSync(join(dir, "vendor"), { recursive: true })];
  const json = join(scratch(), "result.json");
  const { output } = await execute("bundle", ["exec", process.execPath, cli, "--json", json], dir);
  const { baseline, candidate, n } = JSON.parse(readFileSync(json, "utf8")).benchmarks[0].counted.allocations;
  expect([baseline / n, candidate / n]).toEqual([1, 2]);
  expect(output.match(/Installing the \w+/g)).toEqual(["Installing the baseline"]);
  expect([gitState(dir), readdirSync(join(dir, "vendor"), { recursive: true })]).toEqual([state, vendored]);
});

test("two locked bundles are resolved at the same time, and what both lack is installed once", async () => {
  const arrived = scratch();
  const meet = `File.write("${arrived}/#{File.basename(__dir__)}", "")
    600.times.find { Dir.children("${arrived}").size == 2 || !sleep(0.05) } or raise "The other side never came"`;
  const dir = project({ ...app('gem "till"', meet), "Gemfile.lock": lock("1.0") }, { "lib/more.rb": "" });
  const result = await compareIn(dir);
  expect(result.objects()).toEqual([1, 1]);
  expect(result.steps.match(/Installing the \w+/g)).toEqual(["Installing the candidate"]);
});

test("a program of a vendored gem is on the PATH of a build", async () => {
  const dir = project({ ...app('gem "till"'), "Gemfile.lock": lock("1.0"), ".gitignore": "vendor\n" });
  const env = { BUNDLE_PATH: "vendor/bundle" };
  await execute("bundle", ["install"], dir, env);
  const { status, steps } = await compareIn(dir, { force: true, build: "bundle exec till" }, { env });
  expect([status, steps.includes("Installing")]).toEqual(["passed", false]);
});

test("another Gemfile, which may be new, is resolved again when a variable that it reads changes", async () => {
  const other = `source "file://${server}"\ngemspec path: ".."\ngem "till", ENV.fetch("TILL")\n`;
  const dir = project(app(), { "duel/Gemfile": other });
  expect((await compareIn(dir, { gemfile: "duel/Gemfile" }, { env: { TILL: "1" } })).objects()).toEqual([1, 1]);
  expect(
    (await compareIn(dir, {}, { env: { TILL: "2", BUNDLE_GEMFILE: join(dir, "duel/Gemfile") } })).objects(),
  ).toEqual([2, 2]);
  expect((await compareIn(dir, { gemfile: "absent" })).message).toMatch(/no Gemfile at \S+absent.*--gemfile/);
});

test("a bundle that cannot be installed names its side, and BUNDLE_WITHOUT leaves a group out", async () => {
  const withGroup = (version) => gemfile(`gem "till", group: :tools`).replace('"till"', `"till", "${version}"`);
  const dir = project({ ...shop(), Gemfile: withGroup("9") }, { Gemfile: withGroup("1") });
  const broken = await compareIn(dir);
  expect(broken).toMatchObject({ status: "error", unprepared: "baseline" });
  expect(broken.message).toMatch(/baseline's bundle could not be installed.*till \(= 9\)/s);

  const locked = { ...shop(), Gemfile: gemfile('gem "till", group: :tools'), "Gemfile.lock": lock("9.0") };
  expect((await compareIn(project(locked), { force: true }, { env: { BUNDLE_WITHOUT: "tools" } })).status).toBe(
    "passed",
  );
});

test("an extension that does not compile gives its reason, and no wrapped lines of Bundler's backtrace", async () => {
  const dir = project({ ...shop(), Gemfile: gemfile('gem "drawer"') });
  const { message } = await compareIn(dir, { force: true }, { env: onNewestRuby() });
  expect(message).toContain("libdrawer is missing");
  expect(message).not.toMatch(/:\d+:in$/m);
});

test("a fresh machine takes the gems from the cache, and installs them again if that or its own copy is damaged", async () => {
  const [origin, cache] = [upgrading(), folderCache()];
  const run = (dir = cloneOf(origin)) => compareIn(dir, { base: "origin/main" }, { cache });
  const first = cloneOf(origin);
  expect((await run(first)).objects()).toEqual([1, 2]);

  const installed = join(first, "tmp/duel/gems", readdirSync(join(first, "tmp/duel/gems"))[0], "gems/till-2.0");
  rmSync(installed, { recursive: true });
  for (const entry of readdirSync(cache.folder))
    write(join(cache.folder, entry), { "files/gems/till-2.0/lib/till.rb": making(9, "Till") });
  const mended = await run(first);
  expect([mended.objects(), existsSync(installed)]).toEqual([[1, 2], true]);

  await run();
  unplugServer();
  const offline = await run();
  expect(offline.objects()).toEqual([1, 2]);
  expect(offline.steps).not.toContain("Installing");
});
