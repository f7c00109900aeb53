import { expect, test } from "vitest";
import { duel, FEW_ROUNDS, project } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

const BEFORE = `require "shellwords"

module Shop
  CODES = (1..3000).to_h { |code| [code, true] }
  QUERIES = [0]

  def self.label(name)
    name.size
  end

  def self.quote(word)
    word.size
  end

  def self.rates
    return @rates if @rates
    @rates = build_rates
  end

  def self.build_rates
    Array.new(5) { Object.new }
  end

  def self.checksum(text)
    text.bytesize
  end

  def self.known?(code)
    CODES.include?(code)
  end

  def self.fixture
    nil
  end

  def self.orders(ids)
    query(ids)
  end

  def self.query(_ids)
    QUERIES[0] += 1
  end

  def self.deliver
    :sent
  end
end
`;

const AFTER = `# Every line has moved.\n\n${BEFORE}`
  .replace("name.size", "[name.reverse, name.upcase].size")
  .replace("word.size", "Shellwords.split(word).size")
  .replace("    return @rates if @rates\n", "")
  .replace("text.bytesize", "text.sum")
  .replace(".to_h { |code| [code, true] }", ".to_a")
  .replace("nil", "Array.new(50) { Object.new }")
  .replace("query(ids)", "ids.each { |id| query(id) }")
  .replace(":sent", "sleep 0.003");

const files = {
  "lib/shop.rb": BEFORE,
  ".duel.rb": `Duel.configure { |c| c.metric("queries") { Shop::QUERIES[0] } }`,
  "duel/shop_duel.rb": `require "shop"
    NAME = "some name"
    TEXT = "x" * 200_000
    IDS = (1..12).to_a
    duel("allocation", only: :count) { Shop.label(NAME) }
    duel("library", only: :count) { Shop.quote(NAME) }
    duel("memo", only: :count) { Shop.rates }
    duel("untimed", only: :count, before_sample: -> { Shop.fixture }) { untimed { Shop.fixture }; Shop.label(NAME) }
    duel("thread", only: :count) { Thread.new { Shop.label(NAME) }.join }
    duel("plugin", only: :count) { Shop.orders(IDS) }
    duel("C method") { Shop.checksum(TEXT) }
    duel("constant") { Shop.known?(3000) }
    duel("waiting") { Shop.deliver }
    duel("same", only: :count) { Shop.build_rates }`,
};

const lineOf = (text) => AFTER.slice(0, AFTER.indexOf(text)).split("\n").length;
const at = (code, text) => [
  { file: "lib/shop.rb", line: lineOf(code), changed: true, text: expect.stringMatching(text) },
];

test.for([
  ["the system's Ruby", () => ({ LANG: "C" })],
  ["the newest Ruby with YJIT", () => ({ ...onNewestRuby(), RUBYOPT: "--yjit" })],
])("names the line behind each regression on %s", async ([, env]) => {
  const run = await duel(project(files, { "lib/shop.rb": AFTER }), [...FEW_ROUNDS, "--causes", "10"], env());
  const causes = (name) => run.benchmark(name).causes;

  expect(run.status, run.output).toBe(1);
  const threeObjects = at(
    "name.reverse",
    /^`Shop.label` allocates 3 more objects \(2 `String`, 1 `Array`\) per iteration\. Calls/,
  );
  expect(causes("allocation")).toEqual(threeObjects);
  expect(causes("untimed")).toEqual(threeObjects);
  expect(causes("thread")).toEqual(threeObjects);
  expect(causes("library")).toEqual(at("Shellwords.split", /more objects .*`String`.* Calls `Shellwords\.\w+` 1 time/));
  expect(causes("memo")).toEqual(
    at("@rates =", /^`Shop.rates` allocates 6 more .*`Shop.build_rates` 1 time .* removed code here/),
  );
  expect(causes("plugin")).toEqual(at("ids.each", /Calls `Shop.query` 12 times \(was 1\)/));
  expect(causes("C method")).toEqual(
    at("text.sum", /^`Shop.checksum` takes about .* more per iteration.*`String#sum` 1 time/),
  );
  expect(causes("constant")).toEqual(at("CODES =", /^Code that uses `CODES` takes about .*`Array#include\?`/));
  expect(causes("waiting")).toEqual(
    at("sleep", /^`Shop.deliver` takes about .* ms more per iteration.*`Kernel#sleep`/),
  );
  expect(causes("same")).toEqual([]);
  expect(run.output).toContain(`lib/shop.rb:${lineOf("name.reverse")}`);
});

test("a worker that fails or dies while it is profiled leaves the verdict and the evidence so far alone", async () => {
  const benchmarks = `require "shop"
    tracing = -> { ObjectSpace.each_object(TracePoint).any?(&:enabled?) }
    duel("dies", only: :count, before_sample: -> { exit!(1) if defined?(Duel::Profile) }) { Shop.label("a") }
    duel("raises", only: :count, before_sample: -> { raise "no" if tracing.call }) { Shop.label("a") }
    duel("works", only: :count) { Shop.label("a") }`;
  const run = await duel(project({ ...files, "duel/shop_duel.rb": benchmarks }, { "lib/shop.rb": AFTER }), [
    ...FEW_ROUNDS,
    "--causes",
    "10",
  ]);

  expect(run.status, run.output).toBe(1);
  expect(
    run.result.benchmarks.map(({ name, regressed, error, causes }) => [name, regressed, error, causes.length]),
  ).toEqual([
    ["dies", ["allocations"], null, 0],
    ["raises", ["allocations"], null, 1],
    ["works", ["allocations"], null, 1],
  ]);
});
