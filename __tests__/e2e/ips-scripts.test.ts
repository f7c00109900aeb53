import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Hosted } from "../support/github/hosted.ts";
import { duel, git, project, scratch, write } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

const shop = (objects, version = "1.0.0") => ({
  "lib/shop.rb": `module Shop
    VERSION = "${version}"
    class << self
      attr_accessor :cached
      def total = cached ? 0 : Array.new(${objects}) { Object.new }
    end
  end`,
});

const countsOnly = { ".duel.rb": "Duel.configure { |c| %w[cpu wall instructions].each { c.measure _1, skip: true } }" };

const scripts = {
  "bench/forms.rb": `require "bundler/setup"
    require "benchmark/ips"
    require_relative "../lib/shop"
    def setup(size:) = size
    def work = Shop.total
    SIZE = setup(size: Integer(ARGV.first || DATA.read))
    Thread.current[:size] = SIZE
    if __FILE__ == $0
      puts "Measuring"
      report = Benchmark.ips(time: 1) do |x|
        x.config(warmup: 3, stats: :bootstrap)
        x.time = x.warmup + 1
        x.report("block") { Thread.current[:size].times { work } }
        x.report("count") { |n| n.times { work } }
        x.report("string", "work # and a comment")
        x.item(:callable, -> { work })
        x.report("block") { 1 + 1 }
        x.report("v#{Shop::VERSION}") { work }
        x.hold! "held.json"
        x.save! "saved.json"
        x.json! "data.json"
        x.compare!(order: :baseline)
      end
      puts report.entries.map { |entry| "#{entry.label} #{entry.stats.central_tendency.round}" }, report.data
      Benchmark.ips_quick(:total, on: Shop, time: 1)
      abort "too slow" if report.entries.first.ips < 1e12
    end\n__END__\n2\n`,
  "bench/stages.rb": `require "benchmark/ips"
    require "shop"
    require "tmpdir"
    def work = Shop.total
    Dir.mktmpdir(nil, ENV.fetch("SCRATCH")) do |dir|
      Shop.cached = true
      Benchmark.ips do |x|
        x.report("write") { File.write("#{dir}/file", "") }
        x.report("total") { File.size("#{dir}/file") && work }
      end
      Shop.cached = false
      Benchmark.ips { |x| x.report("total") { work } }
      Shop.cached = true
    end
    def work = raise("not yet defined at any block")
    exit`,
  "bench/helper.rb": "",
};

test.for([
  ["the default Ruby", () => ({})],
  ["the newest Ruby", onNewestRuby],
])("on %s, each report is measured where its script stands", async ([, env]) => {
  const dir = project({ ...shop(1), ...scripts, ...countsOnly, Gemfile: "" }, shop(3, "1.1.0.rc1"));
  const SCRATCH = scratch();
  const { status, output, result } = await duel(dir, ["--scripts", "bench/*.rb"], { ...env(), SCRATCH });
  expect(status, output).toBe(1);
  const added = ({ counted: { allocations } }) =>
    allocations && Math.abs(Math.round((allocations.candidate - allocations.baseline) / allocations.n));
  expect(Object.fromEntries(result.benchmarks.map((each) => [each.name, added(each)])), output).toEqual({
    "bench/forms.rb: block": 4,
    "bench/forms.rb: count": 2,
    "bench/forms.rb: string": 2,
    "bench/forms.rb: callable": 2,
    "bench/forms.rb: block (2)": 0,
    "bench/forms.rb: vx.y.z": 2,
    "bench/forms.rb #2: total": 2,
    "bench/stages.rb: write": 0,
    "bench/stages.rb: total": 0,
    "bench/stages.rb #2: total": 2,
  });
  expect(readdirSync(SCRATCH)).toEqual([]);
  expect(git(dir, "status", "--porcelain")).not.toContain(".json");
});

test("a script or report that fails costs only its own benchmarks, and the baseline's failure skips them", async () => {
  const ips = (reports) => `require "benchmark/ips"\nrequire "shop"\nBenchmark.ips { |x| ${reports} }\n`;
  const dir = project(
    {
      ...shop(1),
      ...countsOnly,
      "bench/broken.rb": `${ips('x.report("a") { 1 }')}require "absent"`,
      "bench/dies.rb": 'require "fatal"',
      "lib/fatal.rb": "",
      "lib/faulty.rb": "",
      "bench/late.rb": `${ips('x.report("a") { 1 }').trim()}.data\nrequire "faulty"`,
      "bench/left_out.rb": "raise",
      "bench/new.rb": `require "added"\n${ips('x.report("a") { 1 }')}`,
      "bench/bundled.rb": `\uFEFFrequire "bundler/setup"\r\nBundler.require\r\n${ips("")}`,
      Gemfile: "",
      "bench/some.rb": ips('x.report("bad") { Shop.absent }; x.report("good") { Shop.total }'),
      "duel/own_duel.rb": 'duel("own") { raise if defined?(Benchmark::IPS) }',
    },
    { "lib/added.rb": "", "lib/fatal.rb": "exit!(7)", "lib/faulty.rb": 'raise "not an objection"' },
  );
  const { output, benchmark, result } = await duel(dir, ["--scripts", "bench/*", "--scripts", "!bench/left_out.rb"]);
  expect(result.benchmarks, output).toHaveLength(7);
  expect(benchmark("bench/late.rb").error).toContain("not an objection");
  expect(benchmark("bench/broken.rb").broken).toMatch(/absent.*bench\/broken\.rb:4/s);
  expect(benchmark("bench/dies.rb").error).toContain("exit 7");
  expect(benchmark("bench/new.rb: a").skipped).toContain("cannot load such file -- added");
  expect(benchmark("bench/some.rb: bad").broken).toMatch(/absent.*bench\/some\.rb:3/s);
  for (const name of ["bench/some.rb: good", "own"]) expect(benchmark(name).counted.allocations).toBeDefined();

  write(dir, { "bench/some.rb": "\n1 2" });
  const listed = await duel(dir, ["list", "--scripts", "bench/some.rb"]);
  expect(listed).toMatchObject({ status: 2, output: expect.stringContaining("bench/some.rb:2: syntax error") });
});

test("the Action runs scripts with no .duel.rb", async () => {
  const script =
    'require "benchmark/ips"\nrequire_relative "../lib/shop"\nBenchmark.ips { |x|\n  x.report("total") { Shop.total }\n}';
  const hosted = await Hosted.start({ ...shop(1), "benchmark/total.rb": script });
  hosted.commit("change", shop(50));
  const { result } = await hosted.run(hosted.pullRequest("change"), { scripts: "benchmark/*.rb" });
  expect(result.benchmarks).toMatchObject([
    {
      name: "benchmark/total.rb: total",
      file: "benchmark/total.rb",
      line: 4,
      regressed: expect.arrayContaining(["allocations"]),
    },
  ]);
});

test("a script may use the gem's version and classes, a part of RubyGems, and the benchmark library", async () => {
  const script = `
    require "benchmark"
    require "benchmark/ips"
    require "rubygems/version"
    Benchmark.realtime { Gem::Version.new(Benchmark::IPS::VERSION) }
    class Benchmark::IPS::Job
      def sum = report("sum") { 1 + 1 }
    end
    Benchmark.ips(&:sum)`;
  const dir = project({ "bench/sum.rb": script });
  const { result } = await duel(dir, ["--force", "--limit", "3", "--scripts", "bench/*.rb"]);
  expect(result.benchmarks).toMatchObject([{ name: "bench/sum.rb: sum", error: null, skipped: null, broken: null }]);
});
