import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryIn } from "../support/files.js";
import { commit, duel, scratch, write } from "../support/projects.ts";
import { shop as railsShop } from "../support/rails-sample.ts";
import { onNewestRuby } from "../support/tools.js";

/** Ruby that logs `event` as a twin's or a parent's. The lone worker that traces the candidate logs nothing. */
const note = (event) => `
  File.write(ENV["LOG"], "#{(Process.getsid == Process.pid) ? "parent" : "twin"} ${event}\\n", mode: "a") if
    File.read("/proc/self/cmdline").include?("\\0parent\\0")`;

/** A dependency that takes long enough to be shared. */
const slow = (name, body = "") => `${note(name)}\nsleep 0.11\n${body}\n`;

/** One whose work makes as many objects as the Ruby expression said when it loaded. */
const heavy = (objects, more = "") =>
  slow("heavy", `module Heavy\n  COUNT = ${objects}\n  def self.work = COUNT.times { Object.new }\nend\n${more}`);

/** This one keeps the number where no inspection of its state can find it. */
const secretive = (objects) =>
  slow(
    "heavy",
    `count = ${objects}\nmodule Heavy; end\nHeavy.define_singleton_method(:work) { count.times { Object.new } }`,
  );

const shop = (head) => ({ "lib/shop.rb": `${head}\nmodule Shop\n  def self.work = Heavy.work\nend\n` });

const configure = (body) => ({ ".duel.rb": `Duel.configure { |c| c.measure "allocations", tolerance: 100; ${body} }` });

/**
 * Compares a project whose dependencies are outside it. No limit can be reached, so there is no second look. With one
 * lane, every pair plays a round.
 */
async function compare(dependencies, files, change = {}, env = {}) {
  const outside = write(join(scratch(), "thé"), dependencies);
  const log = join(outside, "log");
  const benchmark = `require "shop"\nduel("work") { once { ${note("round")} }; Shop.work }`;
  const all = { ...shop('require "heavy"'), ...configure(""), "duel/a_duel.rb": benchmark, ...files };
  const dir = repositoryIn(join(scratch(), "café"), all, change);
  const limits = { DUEL_LIMIT: "1000", DUEL_NOTICE: "1000" };
  const args = ["--force", "--jobs", "1", "--causes", "0"];
  const ran = await duel(dir, args, { ...limits, RUBYLIB: outside, GEM_HOME: outside, LOG: log, ...env });
  expect(ran.benchmark("work"), ran.output).toMatchObject({ error: null, skipped: null });
  const { baseline, candidate, n } = ran.benchmark("work").counted.allocations;
  const lines = readFileSync(log, "utf8").split("\n");
  const times = (line) => lines.filter((it) => it === line).length;
  const twins = times("twin round");
  expect(twins).toBeGreaterThan(2);
  return {
    objects: [baseline / n, candidate / n],
    twins,
    loads: (name) => [times(`twin ${name}`), times(`parent ${name}`)],
  };
}

test.each([
  ["Ruby 3.1 without a locale", { LC_ALL: "C" }],
  ["the newest Ruby", onNewestRuby()],
])("on %s, the first pair and one parent load a dependency, and lazy files stay lazy", async (_, env) => {
  const { objects, loads } = await compare(
    { "heavy.rb": heavy(2, 'ENV["HEAVY"] = "set"; autoload :Lazy, "lazy"'), "lazy.rb": slow("lazy") },
    { ...shop('require "shop/version"\nrequire "heavy"'), "lib/shop/version.rb": "module Shop; VERSION = 1; end" },
    shop('# A comment.\nrequire "shop/version"\nrequire "heavy"\nraise unless ENV["HEAVY"]'),
    env,
  );
  expect([objects, loads("heavy"), loads("lazy")]).toEqual([
    [2, 2],
    [2, 1],
    [0, 0],
  ]);
});

test("a dependency that one side adds is that side's alone, and those before it are still shared", async () => {
  const { objects, twins, loads } = await compare(
    { "heavy.rb": heavy(2), "added.rb": slow("added", "def Heavy.work = Object.new") },
    {},
    shop('require "heavy"\nrequire "added"'),
  );
  expect([objects, loads("heavy"), loads("added")]).toEqual([
    [2, 1],
    [2, 1],
    [twins / 2, 0],
  ]);
});

test("a variable that both sides set first is set in the parent too", async () => {
  const files = shop('ENV["COUNT"] = "3"\nrequire "heavy"');
  const { objects, loads } = await compare({ "heavy.rb": secretive('ENV["COUNT"].to_i') }, files);
  expect([objects, loads("heavy")]).toEqual([
    [3, 3],
    [2, 1],
  ]);
});

test.each([
  [
    "changed code runs first",
    secretive("$count"),
    shop('$count = 1; require "heavy"'),
    shop('$count = 2; require "heavy"'),
  ],
  [
    "it requires a file of the project",
    secretive('require("shop/count") && $count'),
    { "lib/shop/count.rb": "$count = 1" },
    { "lib/shop/count.rb": "$count = 2" },
  ],
])("no parent loads a dependency if %s", async (_, dependency, files, change) => {
  const { objects, twins, loads } = await compare({ "heavy.rb": dependency }, files, change);
  expect([objects, loads("heavy")]).toEqual([
    [1, 2],
    [twins, 0],
  ]);
});

const BY_SIDE = (scope) =>
  configure(`c.prepare(:${scope}) { |it| {"COUNT" => it.name.start_with?("base") ? "1" : "2"} }`);

test.each([
  ["reads a file in the working folder", secretive('File.exist?("count") ? 2 : 1'), {}, { count: "" }, [1, 2]],
  ["reads a side's variable", secretive('ENV["COUNT"].to_i'), BY_SIDE("version"), {}, [1, 2]],
  ["reads a worker's variable", secretive('ENV.to_h["COUNT"].to_i'), BY_SIDE("worker"), {}, [1, 2]],
  ["makes a folder", heavy(1, 'Dir.mkdir("#{__dir__}/#{Process.pid}")'), {}, {}, [1, 1]],
  ["starts a thread", heavy(1, "$thread = Thread.new { sleep }"), {}, {}, [1, 1]],
  ["keeps a file open", heavy(1, "$pipe = IO.pipe"), {}, {}, [1, 1]],
  ["needs a constant of the project", heavy("WANTED"), shop('WANTED = 1; require "heavy"'), {}, [1, 1]],
  ["kills the parent", heavy(1, "exit! if Process.getsid == Process.pid && Dir.empty?('.')"), {}, {}, [1, 1]],
])("no pair comes from a parent whose dependency %s", async (_, dependency, files, change, expected) => {
  const { objects, twins, loads } = await compare({ "heavy.rb": dependency }, files, change);
  expect([objects, loads("heavy")]).toEqual([expected, [twins, 1]]);
});

test.each([
  ["it looks for the project's constant", heavy("defined?(EARLY) ? 3 : 1"), 'EARLY = true; require "heavy"'],
  ["it replaces the project's method", heavy(3), 'module Heavy; def self.work = nil; end; require "heavy"'],
  ["the project looks for it", heavy(3), 'LATE = !defined?(Heavy); require "heavy"; def Heavy.work = nil unless LATE'],
])(
  "a pair that differs from a plain one is not used, as when a dependency loads early and %s",
  async (_, dependency, head) => {
    const { objects, twins, loads } = await compare({ "heavy.rb": dependency }, shop(head));
    expect([objects, loads("heavy")]).toEqual([
      [3, 3],
      [twins, 1],
    ]);
  },
);

const release = (version) => ({
  [`gems/heavy-${version}/lib/heavy.rb`]: heavy(version),
  [`specifications/heavy-${version}.gemspec`]: `Gem::Specification.new("heavy", "${version}") { |s| s.summary = "s" }`,
});

const bundle = (version) => ({ Gemfile: `gem "heavy", "${version}"\n` });

test("a gem that was bumped is never shared", async () => {
  const { objects, twins, loads } = await compare({ ...release(1), ...release(2) }, bundle(1), bundle(2));
  expect([objects, loads("heavy")]).toEqual([
    [1, 2],
    [twins, 0],
  ]);
});

test("Bundler is set up once, and still gives each side its own root and environment", async () => {
  const own = 'raise unless [Bundler.root.to_s, Bundler.original_env["PWD"]].all?(File.dirname(__dir__))';
  const files = { ...bundle(1), ...shop(`require "bundler/setup"\nBundler.require\n${own}`) };
  const { objects, loads } = await compare(release(1), files);
  expect([objects, loads("heavy")]).toEqual([
    [1, 1],
    [2, 1],
  ]);
});

test("only the first pair loads Rails itself, and a request makes as many objects there as in the others", async () => {
  const log = join(scratch(), "log");
  const dir = await railsShop();
  commit(dir, {
    ".duel.rb": "Duel.configure { |c| c.use :rails, seeds: true }",
    "duel/a_duel.rb": `early = $LOADED_FEATURES.grep(%r{/(config/boot|lib/rails)\\.rb\\z}).first.end_with?("rails.rb")
      request = Duel::Rails::Request.new("GET /orders")
      count = -> { -GC.stat(:total_allocated_objects) + (request.perform(request.env) && GC.stat(:total_allocated_objects)) }
      duel("a") { once { File.write(ENV["LOG"], "#{early} #{Array.new(9) { count.call }.min}\\n", mode: "a") } }`,
  });
  const env = { ...onNewestRuby(), DUEL_LIMIT: "1000", DUEL_NOTICE: "1000", LOG: log };
  expect((await duel(dir, ["--force", "--base", "HEAD", "--jobs", "1"], env)).status).toBe(0);
  const lines = readFileSync(log, "utf8").trim().split("\n");
  const objects = lines.map((line) => Number(line.split(" ")[1]));
  expect(lines.length).toBeGreaterThan(2);
  expect(lines.map((line) => line.split(" ")[0])).toEqual(lines.map((_, index) => `${index >= 2}`));
  // This request's count moves by one object within a single worker too.
  expect(Math.max(...objects) - Math.min(...objects)).toBeLessThanOrEqual(1);
});
