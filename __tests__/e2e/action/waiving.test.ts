import { expect, test } from "vitest";
import { Hosted } from "../../support/github/hosted.ts";
import { harmless, shop } from "../../support/github/shop.ts";

const RAISING = { "lib/shop.rb": "module Shop; def self.total = raise('out of stock'); end" };
const prepare = (block) => ({ ".duel.rb": `Duel.configure { |c| ${block} }` });

/** Each passes for the side that has the file `mended`. */
const BREAKAGES = {
  build: prepare('c.build = "test -e mended"'),
  bundle: { Gemfile: 'raise "broken" unless File.exist?("#{__dir__}/mended")' },
  "prepare block": prepare('c.prepare(:version) { |v| v.run("test -e mended && mkdir once"); nil }'),
};

async function labelled(breakage, change, inputs) {
  const hosted = await Hosted.start({ ...shop, ...breakage });
  hosted.commit("change", { mended: "", ...harmless(), ...change });
  return hosted.run(hosted.pullRequest("change", { labels: [{ name: "duel: accept" }] }), inputs);
}

test.each(Object.keys(BREAKAGES))("the label waives the baseline's %s only for a candidate that runs", async (name) => {
  const sound = await labelled(BREAKAGES[name]);
  expect(sound).toMatchObject({ status: 0, result: { status: "nothing_to_compare", unprepared: "baseline" } });

  const broken = await labelled(BREAKAGES[name], RAISING);
  expect(broken).toMatchObject({ status: 1, result: { status: "failed" } });
  expect(broken.summary).toContain("out of stock");
});

test("nor for one that does not build, or whose command fails", async () => {
  const unbuilt = await labelled(BREAKAGES.bundle, {}, { build: "false" });
  expect(unbuilt).toMatchObject({ status: 1, result: { unprepared: "candidate" } });
  const failing = await labelled(BREAKAGES.build, {}, { commands: "run=false" });
  expect(failing).toMatchObject({ status: 1, result: { benchmarks: [{ name: "run", passed: false }] } });
});

test("a pull request that lacks the label is told of it", async () => {
  const hosted = await Hosted.start({ ...shop, ...BREAKAGES.build });
  hosted.commit("change", { mended: "", ...harmless() });
  expect((await hosted.run(hosted.pullRequest("change"))).status).toBe(1);
  expect(hosted.api.comments[0].body).toMatch(/baseline's build failed.*repairs that, the label `duel: accept`/);
});
