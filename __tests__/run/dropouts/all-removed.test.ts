import { expect, test } from "vitest";
import { accept } from "../../../src/result/accept.ts";
import { mergeResults } from "../../../src/result/merge.ts";
import { project } from "../../support/projects.ts";
import { compareIn, configure, counting, shop } from "../../support/versions.ts";

const deleted = { "duel/shop_duel.rb": null };
const elsewhere = { ...deleted, "bench/a.rb": counting(), ".duel.rb": configure('c.benchmarks = ["bench/*.rb"]') };
const NOTHING_COMPARED = {
  status: "error",
  removed: ["work"],
  message: "Nothing could be compared: this change removes every benchmark (work).",
};

test.each([
  ["deleting its file", {}, deleted],
  ["emptying its file", {}, { "duel/shop_duel.rb": "" }],
  ["deleting the settings that name it", elsewhere, { ".duel.rb": null }],
  ["deleting a .duel.toml", { ...deleted, ".duel.toml": '[commands]\nwork = "true"' }, { ".duel.toml": null }],
  ["narrowing the glob", elsewhere, { ".duel.rb": configure('c.benchmarks = ["none/*.rb"]') }],
])("removing the last benchmark by %s compares nothing, which the label accepts", async (_, before, change) => {
  const result = await compareIn(project({ ...shop(), ...before }, change));
  expect(result).toMatchObject(NOTHING_COMPARED);
  expect(accept(result, { all: true, lines: [] }).status).toBe("nothing_to_compare");
});

test("shards find that out when they are merged", async () => {
  const dir = project(shop(), deleted);
  const merged = mergeResults([await compareIn(dir, { shard: "1/2" }), await compareIn(dir, { shard: "2/2" })]);
  expect(merged).toMatchObject({ ...NOTHING_COMPARED, unprepared: "baseline" });
});

test.each([
  ["an empty file", { "duel/shop_duel.rb": "" }, { "lib/shop.rb": "" }, "define none"],
  ["edited settings", { ...deleted, ".duel.rb": "" }, { ".duel.rb": configure() }, "duel init"],
])("a project that never had a benchmark, with %s, is told how to begin", async (_, before, change, advice) => {
  const result = await compareIn(project({ ...shop(), ...before }, change));
  expect(result).toMatchObject({ status: "error", unprepared: null, message: expect.stringContaining(advice) });
});
