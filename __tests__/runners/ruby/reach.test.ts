import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reachSentences, wasReached } from "../../../src/report/reach.ts";
import { mergeResults } from "../../../src/result/merge.ts";
import { commit, git, project, scratch, write } from "../../support/projects.ts";
import { expectMarks, LENIENT, linesMarkedIn, linesOf, reachedOf, sideOf } from "../../support/reach.ts";
import { newestRubyBin } from "../../support/tools.js";
import { compareIn, configure, counting } from "../../support/versions.ts";

const suite = (...lines) => ({ "duel/shop_duel.rb": `require "shop"\n${lines.join("\n")}\n` });

describe.each([
  ["the oldest Ruby", () => ({})],
  ["the newest Ruby", () => ({ ruby: join(newestRubyBin(), "ruby") })],
])("on %s", (_, flags) => {
  test("a line belongs to its statement, however that is written", async () => {
    const shop = `class Shop
  LIMIT = V # neither
  TABLE = [
    V, # neither
  ]
  USED = -> { V } # ran
  UNUSED = -> { V } # missed

  def endless = V # ran
  def endless_unused = V # missed
  def short; V; end # ran
  def short_unused; V; end # missed
  def text = <<~TEXT
    word V # ran
  TEXT

  def work(kind, size = V.succ, # ran
    unit = V) # neither
    list = [
      0,
      V, # ran
    ]
    totalV = # ran
      if kind == :a
        V # ran
      else
        V + 1 # missed
      end
    list
      .first(V) # ran
      .select { |item| item > 100 * V } # ran
      .each do |item|
        p item + V # missed
      end
    case kind
    when :bV # missed
      p V # missed
    when :cV then p 0 # missed
    when :a, :dV # ran
      size += 1
    end
    case kind
    when /V/ # ran
      p V # missed
    end
    if false
      p V # neither
    end
    [endless, short, text, USED.call, <<~TEXT]
      first V # ran
      #{size}
      last V # ran
    TEXT
  rescue KeyError => errorV # neither
    p V # missed
  ensure
    @done = V # ran
  end

  def refund
    puts <<~TEXT
      sorry V # missed
    TEXT
  end

  %w[open shut].each do |name|
    module_eval <<~RUBY, __FILE__, __LINE__ + 1
      def #{name}
        V # ran
      end

      def #{name}_late
        V # missed
      end
    RUBY
  end
end
`;
    const files = {
      "lib/shop.rb": shop,
      ...suite(counting("Shop.new.work(:a); Shop.new.open"), counting("0", "idle")),
    };
    const result = await expectMarks(files, { flags: flags() });
    expect(reachedOf(result)).toEqual({ work: true, idle: false });
    expect(result.changed_files[0].methods.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["Shop#endless_unused", "Shop#work", "Shop#refund"]),
    );
  });

  test("only a measured iteration runs a line, and loading is neither", async () => {
    const moments = ["setup", "before", "around", "once", "untimed", "teardown"];
    const files = {
      "lib/shop.rb": `module Shop
  autoload :Late, "shop/late"
${moments.map((name) => `  def self.${name} = V # missed`).join("\n")}
  def self.macro = V # neither
  def self.late_macro = V # neither
  def self.both = V # ran
  def self.prepared = V # missed
  def self.first = @first ||= begin
    V # ran
  end
  def self.threaded = V # ran
  macro
  both
  prepared
end
`,
      "lib/shop/late.rb": `module Shop::Late
  SIZE = V # neither
  3.times { Shop.late_macro + V } # neither
  def self.size = V # ran
end
`,
      ...suite(
        `duel("hooks", only: :count, setup: -> { Shop.setup; Shop.prepared }, teardown: -> { Shop.teardown },
          before_sample: -> { Shop.before }, around_iteration: ->(it) { Shop.around; Shop.both; it.call }) do
          once { Shop.once }
          untimed { Shop.untimed }
        end`,
        counting("Shop::Late", "autoload"),
        counting("Shop::Late.size; Shop.both; Shop.first"),
        counting("Shop.both", "again"),
        counting("Thread.new { Shop.threaded }.join", "thread"),
      ),
    };
    const added = {
      "lib/unused.rb": `class Unused # neither
  SIZE = 1 # neither
  def size # neither
    SIZE # missed

    # Twice.
    SIZE * 2 # missed
  end
end
`,
    };
    const result = await expectMarks(files, { added, flags: flags() });
    expect(reachedOf(result)).toEqual({ hooks: false, autoload: false, work: true, again: true, thread: true });
    expect(result.reach.missed.at(-1)).toEqual({ file: "lib/unused.rb", from: 4, to: 7 });
  });

  test("ERB is followed with or without its file's name", async () => {
    const template = (name) => `<h1>${name}</h1>
<p>Text V</p> <%# ran %>
<%# Comment V %> <%# neither %>
<% if false == true %>
  <%= V %> <%# missed %>
<% else %>
  <%= V %> <%# ran %>
<% end %>
<% [].each do |item| %>
  <li>V</li> <%# missed %>
<% end %>
<p>End V</p> <%# ran %>
`;
    const files = {
      "lib/named.erb": template("named"),
      "lib/unnamed.erb": template("unnamed"),
      "lib/method.erb": template("method"),
      "lib/unused.erb": "<% if true %>\n<%= V %> <%# missed %>\n<% end %>\n",
      "lib/twin.erb": "<% if true %>\n<%= 2 %>\n<% end %>\n",
      "lib/shop.rb": `require "erb"
module Shop
  def self.erb(name, **options) = ERB.new(File.read("#{__dir__}/#{name}.erb"), **options)
  NAMED = erb("named", trim_mode: "<>").tap { |erb| erb.filename = "lib/named.erb" }
  erb("method").def_method(singleton_class, "page")
end
`,
      ...suite(
        counting("Shop::NAMED.result", "named"),
        counting('Shop.erb("unnamed").result', "unnamed"),
        counting("Shop.page", "method"),
        counting('Shop.erb("twin").tap { _1.filename = "lib/twin.erb" }.result', "other"),
      ),
    };
    const result = await expectMarks(files, { flags: flags() });
    expect(reachedOf(result)).toEqual({ named: true, unnamed: true, method: true, other: false });
  });
});

const TWO = { "lib/shop.rb": "module Shop\n  def self.a = V # ran\n  def self.b = V # missed\nend\n" };
const BOTH = { "lib/shop.rb": TWO["lib/shop.rb"].replace("missed", "ran") };
const A = suite(counting("Shop.a", "a"));
const A_AND_B = suite(counting("Shop.a", "a"), counting("Shop.b", "b"));

test("a line that runs once in 200 calls is met, under a JIT too", async () => {
  const shop =
    "module Shop\n  @calls = 0\n  def self.work\n    return if (@calls += 1) % 200 > 0\n    V # ran\n  end\nend\n";
  const flags = { ruby: join(newestRubyBin(), "ruby") };
  const files = { "lib/shop.rb": `RubyVM::YJIT.enable(call_threshold: 1) if defined?(RubyVM::YJIT)\n${shop}` };
  await expectMarks({ ...files, ...suite(counting()) }, { flags });
});

test("a file that is evaluated under its own name while loading has lines of all three kinds", async () => {
  const rules = "[1].each do\n  p V # neither\nend\ndef a = V # ran\ndef b = V # missed\n";
  const shop = 'Shop = Object.new\n"#{__dir__}/rules.rb".then { Shop.instance_eval(File.read(_1), _1) }\n';
  await expectMarks({ "lib/rules.rb": rules, "lib/shop.rb": shop, ...A });
});

test("tests, benchmarks, manifests, migrations, data and ignored paths have no changed lines", async () => {
  const others = [
    "test/shop_test.rb",
    "duel/helper.rb",
    "benchmark/old.rb",
    "Rakefile",
    "db/migrate/1_a.rb",
    "tools/a.rb",
  ];
  const added = { ...Object.fromEntries(others.map((file) => [file, "def a = 1\n"])), "lib/rates.yml": "a: 1\n" };
  await expectMarks({ ...TWO, ...A, ".duel.rb": configure('c.ignore = ["tools"]') }, { added });
});

test("a change to comments starts no tracer, and reaches nothing", async () => {
  const log = join(scratch(), "log");
  const shop = `File.write(${JSON.stringify(log)}, "") if defined?(Duel::Reach)\nmodule Shop\n  def self.a = 1\nend\n`;
  const dir = project({ "lib/shop.rb": shop, ...A }, { "lib/shop.rb": `# The shop.\n${shop}` });
  const result = await compareIn(dir);
  expect([result.reach, reachedOf(result)]).toEqual([{ changed: 0, ran: 0, missed: [] }, { a: false }]);
  expect(existsSync(log)).toBe(false);
  await compareIn(write(dir, { "lib/shop.rb": shop.replace("a = 1", "a = 2") }));
  expect(existsSync(log)).toBe(true);
});

test("where a changed file cannot be followed, only what was seen is claimed", async () => {
  const files = { ...TWO, ...suite(counting("Shop.a", "a"), counting("0", "idle")) };
  const dir = project(sideOf(files, 0), { "lib/fast.c": "int a;\n" });
  expect(await compareIn(dir)).toMatchObject({ reach: null, changed_files: [{ file: "lib/fast.c", traced: false }] });
  const result = await compareIn(write(dir, { ...sideOf(files, 1), "lib/broken.rb": "def a(\n" }));
  expect(result.changed_files.map(({ traced }) => traced)).toEqual([false, false, true]);
  expect(reachedOf(result)).toEqual({ a: true, idle: null });
});

test("nothing is claimed of a command, a child process or a Ractor", async () => {
  const process = 'duel_process "process", "true"';
  const others = [counting("Process.wait(fork { Shop.b; exit!(0) })", "fork"), process];
  const result = await expectMarks({ ...TWO, ...suite(counting("Shop.a", "a"), ...others) });
  expect(reachedOf(result)).toEqual({ a: true, fork: null, process: null });
  const alone = await compareIn(project(sideOf({ ...TWO, ...suite(process) }, 0), sideOf(TWO, 1)), LENIENT);
  expect([alone.status, alone.reach, alone.changed_files]).toEqual(["passed", null, null]);
  const ractor = await expectMarks({
    ...TWO,
    ...suite(counting("Shop.a", "a"), counting("once { Ractor.new {}.take }")),
  });
  expect(reachedOf(ractor)).toEqual({ a: true, work: null });
});

test("a benchmark that raises, dies or hangs only under the tracer is left out, and still passes", async () => {
  const spoiling = (name, how) => counting(`${how} if defined?(Duel::Reach)`, name);
  const spoilers = [spoiling("raises", "raise"), spoiling("dies", "exit!(1)"), spoiling("hangs", "sleep")];
  const files = {
    ...BOTH,
    ...suite(counting("Shop.a", "a"), ...spoilers, counting("Shop.b", "b"), spoiling("last", "exit!")),
  };
  const result = await expectMarks(files, { flags: { timeout: "3" } });
  expect(result.status).toBe("passed");
  expect(reachedOf(result)).toEqual({ a: true, raises: null, dies: null, hangs: null, b: true, last: null });
});

test("lines that only a broken benchmark runs are not taken for measured", async () => {
  const result = await expectMarks({ ...TWO, ...suite(counting("Shop.a; raise", "broken"), counting("0", "idle")) });
  expect([result.status, reachedOf(result)]).toEqual(["passed", { broken: true, idle: false }]);
  expect(wasReached(result)).toBe(false);
  expect(reachSentences(result, String)).toContain("That includes the lines run by broken, which was not compared.");
});

test("each Benchmark.ips script is traced in a worker of its own", async () => {
  const script = (name) => `require "benchmark/ips"
require "shop"
abort "not alone" if $script
$script = true
Benchmark.ips { |x| x.report("idle") { 0 }; x.report("${name}") { Shop.${name} } }
`;
  const files = { ...BOTH, "bench/a.rb": script("a"), "bench/b.rb": script("b") };
  const result = await expectMarks({ ...files, ".duel.rb": configure('c.use :benchmark, scripts: ["bench/*.rb"]') });
  expect(Object.values(reachedOf(result))).toEqual([false, true, false, true]);
});

test("a filter and a shard count their own benchmarks, and shards add up", async () => {
  await expectMarks({ ...TWO, ...A_AND_B }, { flags: { filter: "^a$" } });
  const dir = project(sideOf({ ...TWO, ...A_AND_B }, 0), sideOf(TWO, 1));
  const shards = [await compareIn(dir, { shard: "1/2" }), await compareIn(dir, { shard: "2/2" })];
  expect(shards.map(({ reach }) => reach.missed.map(({ from }) => from))).toEqual([[3], [2]]);
  expect(mergeResults(shards).reach).toEqual({ changed: 2, ran: 2, missed: [] });
});

test("what the baseline's copy of a benchmark ran is added to the rest", async () => {
  const shop = `${BOTH["lib/shop.rb"]}def Shop.c = 1 # ran\n`;
  const dir = project(sideOf({ "lib/shop.rb": shop, ...A_AND_B }, 0), {
    ...sideOf({ "lib/shop.rb": shop }, 1),
    ...suite(counting("Shop.a", "a"), counting("Shop.c", "b")),
  });
  const result = await compareIn(dir);
  expect(result.benchmarks[1].notes.join()).toContain("both sides ran the baseline's");
  expect(linesOf(result)).toEqual(linesMarkedIn({ "lib/shop.rb": shop }));
});

test("a project in a subfolder, with a linked lib, against a folder or with a commit as candidate", async () => {
  const files = { "shared/shop.rb": TWO["lib/shop.rb"], "gem/duel/shop_duel.rb": A["duel/shop_duel.rb"] };
  const made = (side) => {
    const dir = write(scratch(), sideOf(files, side));
    symlinkSync("../shared", join(dir, "gem/lib"));
    return dir;
  };
  const dir = made(0);
  git(dir, "init", "-b", "main");
  commit(dir, {});
  git(dir, "switch", "-c", "change");
  const expected = linesMarkedIn({ "../shared/shop.rb": TWO["lib/shop.rb"] });
  write(dir, sideOf(files, 1));
  expect(linesOf(await compareIn(join(dir, "gem")))).toEqual(expected);
  expect(linesOf(await compareIn(join(dir, "gem"), { base: made(0) }))).toEqual(expected);
  commit(dir, {});
  git(dir, "switch", "main");
  expect(linesOf(await compareIn(join(dir, "gem"), {}, { candidate: "change" }))).toEqual(expected);
});
