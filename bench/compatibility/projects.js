// Projects for the compatibility benchmark, as path => text. `Shop::LEVEL` is 1 on the baseline and 2 on the candidate.

const configure = (body) => `Duel.configure do |c|\n${body}\nend\n`;

const WORK = `
def Shop.make = Shop::LEVEL.times { Object.new }
def Shop.steady = Object.new
def Shop.query(count = Shop::LEVEL) = $queries += count
$queries = 0
`;

const withWork = (benchmarks, config, files = {}) => ({
  "lib/shop.rb": WORK,
  "duel/shop_duel.rb": benchmarks,
  ...(config && { ".duel.rb": configure(config) }),
  ...files,
});

export const PROJECTS = {
  blocks: withWork(
    `require_relative "helper"
    duel("same", only: :count) { Shop.steady }
    duel("more", only: :count) { Shop.make }
    duel("fewer", only: :count) { (3 - Shop::LEVEL).times { Object.new } }
    duel("once", only: :count) { once { @made = Shop.make }; once { remember }; @kept.dup }
    duel("untimed", only: :count) { untimed { untimed { Shop.make } }; Shop.steady }
    duel("loops", only: :count) { |n| all = untimed { Array.new(n) { Shop.make } }; all.each { Shop.steady } }`,
    null,
    { "duel/helper.rb": "def remember = @kept = [1]" },
  ),

  timings: withWork(`
    duel("slower") { (Shop::LEVEL**3 * 1000).times {} }
    duel("uncounted", only: :timing) { Shop.make; 5000.times {} }`),

  memory: withWork(`
    duel("grows", peak_memory: true) { @held ||= "x" * (Shop::LEVEL * 20_000_000); 2000.times {} }
    duel("grows, counted", only: :count, peak_memory: true) { ("x" * (Shop::LEVEL * 20_000_000)).clear }`),

  failures: withWork(`
    duel("new code", only: :count) { raise "absent" if Shop::LEVEL == 1 }
    duel("broken", only: :count) { raise "broken" if Shop::LEVEL == 2 }
    duel("never called", only: :count, around_iteration: ->(_) {}) {}
    duel("guarded", only: :count) { Duel.unmeasured!("Shop.reset") }
    duel("fine", only: :count) { untimed { Duel.unmeasured!("Shop.reset") } }`),

  hooks: withWork(
    `setup { |benchmark| @order = [*$order, benchmark.name] }
    before_sample { Shop.make }
    duel("order", only: :count, setup: -> { @order << :own }) { raise @order.inspect unless @order == [:config, "order", :own] }
    duel("around", only: :count, around_iteration: ->(i) { Shop.make; i.call; Shop.make }) { Shop.steady }
    duel("after", only: :count, around_iteration: ->(i) { i.call }, after_iterations: -> { Shop.make }) {}`,
    "c.setup { $order = [:config] }",
  ),

  totals: withWork(
    `duel("plain", only: :count) { Shop.query }
    duel("paused", only: :count) { untimed { Shop.query }; Shop.query(1) }
    duel("around", only: :count, around_iteration: ->(i) { Shop.query(1); i.call; Shop.query(1) }) { Shop.query }`,
    `c.metric("cheap", unit: %w[query queries]) { $queries }.details { "level #{Shop::LEVEL}" }
    readings = 0
    c.metric("costly") { $queries + (readings += 1) }.costly
    c.metric("tolerated" => {tolerance: 1}, "skipped" => {}, "unreadable" => {}) do
      {"tolerated" => $queries, "skipped" => $queries, "unreadable" => nil}
    end
    c.measure("skipped", skip: true)`,
  ),

  classes: withWork(
    `duel("queries", only: :count) { untimed { Shop.query }; Shop.query; Shop.make }`,
    `class ShopQueries < Duel::Metric
      def start_sample(_) = @before = $queries
      def stop_sample = $queries - @before
      def details = "tolerance #{setting(:tolerance)}"
    end
    class Absent < Duel::Metric
      def self.available? = false
    end
    c.metric(ShopQueries)
    c.metric(Absent)
    c.measure("shop_queries", tolerance: 0.5)
    c.measure("allocations", tolerance: 1)`,
  ),

  ratios: withWork(
    `duel("waits") { Shop.query(Shop::LEVEL**2); 2000.times {} }`,
    `c.metric("server_time", kind: :ratio, unit: "µs") { $queries }
    c.metric("too_small", kind: :ratio, floor: 10**12) { $queries }`,
  ),

  resources: withWork(
    `duel("prepared", only: :count) { once { @size = File.read(ENV["COPY"]).size }; @size.times { Object.new } }`,
    `c.load { |root| require "#{root}/lib/shop" }
    c.prepare(:version) { |v| {"SEED" => v.cached("seed") { |dir| File.write("#{dir}/data", "abc") }} }
    c.prepare(:worker) do |w|
      w.run("touch", w.path("ran"))
      w.spawn("sh", "-c", "echo #{w.name[/[a-z]+/]} > #{w.path("copy")}; exec sleep 60", log: "server.log")
      w.wait_until { File.size?(w.path("copy")) }
      {"COPY" => w.path("copy")}
    end
    seed = c.in_worker { File.read("#{ENV["SEED"]}/data") }
    c.setup { raise unless seed.value == "abc" }`,
  ),

  plugin: withWork(`duel_query "query"`, "c.use :queries, name: 'sent'; c.use :queries", {
    "lib/duel/queries.rb": `module Duel::Queries
      Duel.plugin(:queries, self)
      def self.configure(config, name:) = config.metric("queries_#{name}") { $queries }
      module DSL
        def duel_query(name) = duel(name, only: :count) { Shop.query }
      end
    end`,
  }),

  processes: withWork(`
    duel_process "same", "true"
    duel_process "slower", ruby: 'require "shop"; ((Shop::LEVEL - 1) * 5_000_000).times {}'
    duel_process "fails", "false"`),

  "repeated name": withWork(`2.times { duel("a") {} }`),
  "unknown option": withWork(`duel("a", fast: true) {}`),
  "reserved helper": withWork(`def once = 1\nduel("a") {}`),
  "unknown measure": withWork(`duel("a") {}`, 'c.measure("absent", limit: 2)'),
  "conflicting variables": withWork(`duel("a") {}`, '%w[a b].each { |url| c.prepare(:worker) { {"URL" => url} } }'),
};
