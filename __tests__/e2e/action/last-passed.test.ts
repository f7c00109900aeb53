import { expect, test } from "vitest";
import { cacheService } from "../../support/github/cache-service.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { harmless, library, shop } from "../../support/github/shop.ts";

const config = (more = "") => ({ ".duel.rb": `Duel.configure { |c| c.push_base = :last_passed; ${more} }` });

async function start(files) {
  const hosted = await Hosted.start({ ...shop, ...config(), ...files });
  const { env } = await cacheService();
  const push = async (change, pull) => {
    const before = hosted.git("rev-parse", "main");
    const head = hosted.commit("main", change);
    if (pull) hosted.api.addPull({ ...pull, merged_at: "2027-01-01T00:00:00Z", commits: { [head]: "" } });
    const { result } = await hosted.run(hosted.push("main", before), {}, { env });
    return { head, status: result.status, baseline: result.baseline.commit };
  };
  return { first: hosted.first, push };
}

test("a regression in the first push that is measured keeps failing", async () => {
  const { first, push } = await start();
  expect(await push(library(3))).toMatchObject({ status: "failed" });
  expect(await push({ "README.md": "" })).toMatchObject({ status: "failed", baseline: first });
});

test("slowdowns that pass one by one add up, until they are accepted", async () => {
  const { first, push } = await start(config("c.measure 'allocations', tolerance: 1.5"));
  expect(await push(library(3))).toMatchObject({ status: "passed" });
  expect(await push(library(4))).toMatchObject({ status: "failed", baseline: first });
  const accepted = await push(harmless(), { labels: [{ name: "duel: accept" }] });
  expect(await push(harmless("again"))).toMatchObject({ status: "passed", baseline: accepted.head });
});

test("a label on a push that passed accepts nothing in the next", async () => {
  const { push } = await start(config("c.measure 'allocations', tolerance: 1.5"));
  const labelled = await push(library(3), { labels: [{ name: "duel: accept" }] });
  expect(labelled.status).toBe("passed");
  expect(await push(library(9))).toMatchObject({ status: "failed", baseline: labelled.head });
});

test("a push that could not be compared is no pass, and is the baseline only once the old one has failed again", async () => {
  const { push } = await start();
  const passed = await push(harmless());
  const renamed = await push({
    "lib/till.rb": "module Till; def self.total = 1; end",
    "duel/shop_duel.rb": 'require_relative "../lib/till"\nduel("till", only: :count) { Till.total }',
  });
  expect(renamed.status).toBe("nothing_to_compare");
  expect(await push(harmless("one"))).toMatchObject({ status: "nothing_to_compare", baseline: passed.head });
  expect(await push(harmless("two"))).toMatchObject({ status: "passed", baseline: renamed.head });
});
