import { expect, test } from "vitest";
import { Hosted } from "../../support/github/hosted.ts";
import { benchmarks, library, shop } from "../../support/github/shop.ts";

const LABEL = [{ name: "Duel: Accept" }];
const OUTSIDER = { author_association: "CONTRIBUTOR", user: { login: "stranger" } };

const accepted = ({ result }) => result.benchmarks.filter((it) => it.accepted).map(({ name }) => name);

test("a re-run sees the label that was added since, and the regression stays visible", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", library(3));
  const event = hosted.pullRequest("change", OUTSIDER);
  expect((await hosted.run(event)).status).toBe(1);

  hosted.api.pulls[0].labels = LABEL;
  const again = await hosted.run(event);
  expect(again).toMatchObject({ status: 0, errors: [], outputs: { status: "passed", regressions: "0" } });
  expect(hosted.api.comments).toMatchObject([{ body: expect.stringMatching(/accepted.*total/is) }]);
});

test("the event's own label counts while the API refuses, and accepts a baseline that cannot be built", async () => {
  const hosted = await Hosted.start({ ...shop, "build.sh": "exit 1" });
  hosted.commit("change", { ...library(3), "build.sh": "true" });
  const event = hosted.pullRequest("change", { labels: [{ name: "on purpose" }] });
  hosted.api.interrupt("pulls/get", { status: 403 });
  const run = await hosted.run(event, { build: "sh build.sh", "accept-label": "on purpose" });

  expect(run).toMatchObject({ status: 0, result: { unprepared: "baseline" } });
  expect(run.warnings).toContainEqual(expect.stringContaining("could not be asked"));
});

test("lines in the description and in commits accept what they name, but not an outside contributor's", async () => {
  const hosted = await Hosted.start({ ...shop, ...benchmarks("described", "committed", "capped", "old") });
  hosted.commit("main", {}, "Earlier work\n\nDuel-Accept: old");
  hosted.commit("change", library(4), "Do more\n\nDuel-Accept: commit* allocations <= +2");
  const event = hosted.pullRequest("change");
  const [pull] = hosted.api.pulls;
  pull.body = "Why.\r\n\r\nDuel-Accept: described\r\nDuel-Accept: capped allocations <= +1";

  const members = await hosted.run(event);
  expect(accepted(members).sort()).toEqual(["committed", "described"]);
  expect(members).toMatchObject({ status: 1, outputs: { regressions: "2" } });

  Object.assign(pull, OUTSIDER);
  const strangers = await hosted.run(event);
  expect(accepted(strangers)).toEqual([]);
  expect(strangers.summary).toContain("outside contributor");

  hosted.api.writers.push("stranger");
  expect(accepted(await hosted.run(event))).toHaveLength(2);
});

test("what a pull request accepted fails neither its merge queue entry nor the push that merges it", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", library(3), "Do more\n\nDuel-Accept: total");
  hosted.pullRequest("change");
  const [pull] = hosted.api.pulls;
  const squashed = hosted.commit("main", library(3), "Do more (#1)");
  const merge_group = { base_sha: hosted.first, head_ref: `refs/heads/gh-readonly-queue/main/pr-1-${hosted.first}` };
  expect(accepted(await hosted.run(hosted.event("merge_group", "main", { merge_group })))).toEqual(["total"]);
  hosted.git("update-ref", merge_group.head_ref, "main");
  const queued = hosted.event("push", merge_group.head_ref, { before: "0".repeat(40), created: true });
  expect(accepted(await hosted.run(queued))).toEqual(["total"]);

  Object.assign(pull, { ...OUTSIDER, labels: LABEL, merged_at: "2027-01-01T00:00:00Z" }).commits[squashed] = "";
  hosted.commit("main", { "README.md": "Pushed with it" });
  expect(accepted(await hosted.run(hosted.push("main", hosted.first)))).toEqual(["total"]);
  expect(hosted.api.comments).toEqual([]);
});

test("on a push, a commit's line counts unless it came in by an outside contributor's pull request", async () => {
  const hosted = await Hosted.start({ ...shop, ...benchmarks("direct", "squashed") });
  const squashed = hosted.commit("main", library(3), "Do more (#1)\n\nDuel-Accept: squashed");
  hosted.api.addPull({ ...OUTSIDER, merged_at: "2027-01-01T00:00:00Z", commits: { [squashed]: "" } });
  hosted.commit("main", {}, "Duel-Accept: direct");
  const run = await hosted.run(hosted.push("main", hosted.first));

  expect(run.status).toBe(1);
  expect(accepted(run)).toEqual(["direct"]);

  hosted.api.interrupt("repos/list-pull-requests-associated-with-commit", { status: 403 }, { times: 2 });
  expect(accepted(await hosted.run(hosted.push("main", hosted.first)))).toEqual([]);
});

test("a push says when one pull request's label accepted other commits too", async () => {
  const hosted = await Hosted.start(shop);
  const merged = hosted.commit("main", library(3));
  hosted.api.addPull({ labels: LABEL, merged_at: "2027-01-01T00:00:00Z", commits: { [merged]: "" } });
  expect((await hosted.run(hosted.push("main", hosted.first))).result.warnings).toEqual([]);

  hosted.commit("main", library(4));
  const run = await hosted.run(hosted.push("main", hosted.first));
  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining("all that changed since the baseline") });
});
