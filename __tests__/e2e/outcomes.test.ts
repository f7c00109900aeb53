import { expect, test } from "vitest";
import { duel, FEW_ROUNDS, project, write } from "../support/projects.ts";

// Every plant is an exact count, or a slowdown far beyond this limit.
const WIDE = ["--limit", "2", ...FEW_ROUNDS, "--causes", "0"];

function planted(benchmarks, files = {}) {
  const library = (changed) => `CHANGED = ${changed}\ndef spin(times)\n  i = 0\n  i += 1 while i < times\nend\n`;
  return project(
    { "lib/shop.rb": library(false), "duel/shop_duel.rb": `require "shop"\n${benchmarks}`, ...files },
    { "lib/shop.rb": library(true) },
  );
}

const ONE_MORE = 'duel("a", only: :count) { Array.new(CHANGED ? 101 : 100) { Object.new } }';

test.each([
  ["by default", [], {}, "", 0],
  ["--strict", ["--strict"], {}, "", 1],
  ["DUEL_STRICT", [], { DUEL_STRICT: "true" }, "", 1],
  ["c.strict", [], {}, "c.strict = true", 1],
  ["a tolerance", [], {}, 'c.measure "allocations", tolerance: 0.5', 1],
])("one object more in a hundred, with %s", async (_, args, env, setting, failing) => {
  const dir = planted(ONE_MORE, { ".duel.rb": `Duel.configure { |c| ${setting} }` });
  const { status, benchmark } = await duel(dir, [...args, ...FEW_ROUNDS, "--causes", "20"], env);
  const { regressed, noticed, causes } = benchmark("a");
  expect([status, failing ? regressed : noticed, causes.length > 0]).toEqual([failing, ["allocations"], true]);
});

test("notice is set for the run, for a measure and for a benchmark", async () => {
  const slower = "{ spin(CHANGED ? 10_000 : 1000) }";
  const dir = planted(`duel("run") ${slower}\nduel("own", notice: 50) ${slower}`, {
    ".duel.rb": 'Duel.configure { |c| c.limit = 100; c.notice = 2; c.measure "wall", notice: 70 }',
  });
  const { status, result } = await duel(dir, [...FEW_ROUNDS, "--causes", "0"]);
  expect([
    status,
    result.benchmarks.map(({ noticed, timed }) => [noticed, timed.cpu.notice, timed.wall.notice]),
  ]).toEqual([
    0,
    [
      [["cpu"], 2, 70],
      [[], 50, 70],
    ],
  ]);
});

test("twice the objects in a tenth of the time are only noticed", async () => {
  const dir = planted('duel("a") { Array.new(CHANGED ? 20 : 10) { Object.new }; spin(CHANGED ? 1000 : 20_000) }');
  const { status, benchmark } = await duel(dir, WIDE);
  expect([status, benchmark("a").noticed]).toEqual([0, ["allocations"]]);
});

test("a wait in one call of ten fails, and a first call that grew is noticed with its cause", async () => {
  const dir = planted(`
    duel("waits") { spin(20_000); sleep 0.03 if CHANGED && (@calls = @calls.to_i + 1) % 10 == 0 }
    duel("first") { @table ||= spin(CHANGED ? 5_000_000 : 10) || true }
    duel("prepares") { once { spin(CHANGED ? 5_000_000 : 10) } }`);
  const { benchmark } = await duel(dir, [...WIDE, "--causes", "20"]);
  expect(benchmark("waits").regressed).toContain("wall");
  expect(benchmark("first")).toMatchObject({ passed: true, noticed: ["first_call"] });
  expect(benchmark("first").causes[0].text).toContain("in the first call");
  expect(benchmark("prepares").noticed).toEqual([]);
});

test("a benchmark that a neighbour spoils is compared, one that raises anywhere is broken, and misuse fails", async () => {
  const dir = planted(`
    STORE = {}
    duel("spoiler") { STORE.freeze }
    3.times { |k| duel("writes #{k}") { STORE[k] = 1 } }
    duel("rotted") { STORE.gone }
    duel("misused") { duel("inner") {} }`);
  const { result } = await duel(dir, ["--limit", "100", ...FEW_ROUNDS]);
  const states = result.benchmarks.map(({ timed, broken, error }) => [timed.cpu, broken, error].findIndex(Boolean));
  expect(states).toEqual([0, 0, 0, 0, 1, 2]);
});

test("untracked files that a benchmark walks over do not fail it, and tracked ones do", async () => {
  const files = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`notes/${index}.txt`, ""]));
  const walk = 'duel("walk", only: :count) { Dir.glob("notes/*") }';
  const dir = write(planted(walk, { "notes/a.txt": "" }), files);
  const { status, benchmark } = await duel(dir);
  expect([status, benchmark("walk").noticed]).toEqual([0, []]);
  expect((await duel(project({ "duel/a_duel.rb": walk, "notes/a.txt": "" }, files), ["--force"])).status).toBe(1);
});
