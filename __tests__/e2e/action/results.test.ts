import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cacheService } from "../../support/github/cache-service.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { benchmarks, harmless, library, shop } from "../../support/github/shop.ts";
import { scratch, write } from "../../support/projects.ts";

const fileOf = (run) => readFileSync(run.outputs["result-file"]);
const verdicts = ({ result }) => result.benchmarks.map(({ name, regressed }) => [name, regressed]).sort();

const trial = {
  framework: "roda",
  benchmark: "list",
  concurrency: 10,
  requests_per_second: 100,
  latency_ms: { p50: 1, p95: 2, p99: 3 },
};

/** Runs a job that has downloaded `files` and checked nothing out. */
const report = (hosted, event, files, inputs = {}, env = {}) =>
  hosted.run(
    event,
    { results: "downloads/**", ...inputs },
    { workspace: write(join(scratch(), "shop"), files), env: { GITHUB_JOB: "report", ...env } },
  );

async function runShards(hosted, event, count, env) {
  const files = {};
  for (let index = 1; index <= count; index++) {
    const inputs = { shard: `${index}/${count}`, matrix: JSON.stringify({ shard: index }) };
    files[`downloads/${index}/result.json`] = fileOf(await hosted.run(event, inputs, { env }));
  }
  return files;
}

describe("shards", () => {
  test("four give the verdicts of one run and one comment, unless one is missing", async () => {
    const hosted = await Hosted.start({
      ...shop,
      ...benchmarks("a", "b", "c"),
      "duel/steady_duel.rb": "%w[d e].each { |name| duel(name, only: :count) { Object.new } }",
      ".duel.rb": 'Duel.configure { |c| c.accept_label = "meant" }',
    });
    hosted.commit("change", library(3));
    const event = hosted.pullRequest("change");
    const files = await runShards(hosted, event, 4);
    expect(hosted.api.comments).toEqual([]);

    const merged = await report(hosted, event, files);
    expect(merged).toMatchObject({ status: 1, outputs: { status: "failed", regressions: "3" } });
    expect(verdicts(merged)).toEqual(verdicts(await hosted.run(event, { comment: "never" })));
    expect(hosted.api.comments).toHaveLength(1);

    hosted.api.pulls[0].labels = [{ name: "meant" }];
    expect((await report(hosted, event, files)).status).toBe(0);

    const partial = await report(hosted, event, { ...files, "downloads/3/result.json": null });
    expect(partial).toMatchObject({ status: 1, outputs: { status: "error" } });
    expect(hosted.api.comments).toMatchObject([{ body: expect.stringContaining("3/4 is missing") }]);
  });

  test("share the last commit that passed as a whole", async () => {
    const config = { ".duel.rb": "Duel.configure { |c| c.push_base = :last_passed }" };
    const hosted = await Hosted.start({ ...shop, ...config });
    const { env } = await cacheService();
    const passed = hosted.commit("main", harmless());
    const first = hosted.push("main", hosted.first);
    expect((await report(hosted, first, await runShards(hosted, first, 1, env), {}, env)).status).toBe(0);

    const skipped = hosted.commit("main", { "README.md": "One" });
    hosted.commit("main", { "README.md": "Two" });
    const later = await hosted.run(hosted.push("main", skipped), { shard: "1/1" }, { env });
    expect(later.result.baseline.commit).toBe(passed);
  });
});

test("trial files are summarized, caveats first", async () => {
  const hosted = await Hosted.start({});
  const run = await report(hosted, hosted.event("workflow_dispatch"), {
    "downloads/one.json": JSON.stringify([trial]),
    "downloads/two.csv":
      "framework,benchmark,concurrency,requests_per_second,latency_p50_ms,latency_p95_ms,latency_p99_ms\r\n" +
      "roda,list,10,300,1,2,3\r\n",
  });

  expect(run.status).toBe(0);
  expect(run.summary).toMatch(/^>.*closed-loop.*\| `roda` \| 10 \| 2 \| 200 \|/s);
  expect(run.result).toMatchObject([{ trials: 2, requests_per_second: { median: 200 }, high_variance: true }]);
});

test("a fork's result is posted on the pull request that the event names, and is believed in nothing else", async () => {
  const hosted = await Hosted.start(shop);
  const { api } = hosted;
  const victim = api.addPull({ head: { label: "stranger:change", sha: "f".repeat(40), ref: "elsewhere" } });
  const head = hosted.commit("change", library(3));
  const measured = hosted.pullRequest("change", { author_association: "NONE", body: "Duel-Accept: *" });
  api.pulls[1].head.label = "stranger:change";
  const { result } = await hosted.run(measured, { comment: "never" });
  const workflow_run = {
    id: 77,
    head_sha: head,
    head_branch: "change",
    head_repository: { owner: { login: "stranger" } },
    pull_requests: [],
  };
  const event = hosted.event("workflow_run", "main", { workflow_run });

  const forged = await report(hosted, event, {
    "downloads/result.json": JSON.stringify({
      ...result,
      status: "passed",
      pull_request: victim.number,
      markdown: "Trust me",
      warnings: ["@everyone <img src=x>"],
      settings: { ...result.settings, comment: "never", fail_on: "never", arguments: ["--build", "evil.sh"] },
      candidate: { commit: victim.head.sha, ruby: null },
      benchmarks: result.benchmarks.map((benchmark) => ({ ...benchmark, passed: true, accepted: true })),
    }),
  });
  expect(forged).toMatchObject({ status: 1, outputs: { status: "failed", regressions: "1" } });
  expect(api.comments).toMatchObject([{ pull: 2, body: expect.stringContaining("/actions/runs/77") }]);
  expect(api.comments[0].body).toContain(head);
  expect(api.comments[0].body).not.toMatch(/Trust me|evil\.sh|[^\\]<img| @everyone|fffffff/);

  const [{ body: verdict }] = api.comments;
  const following = (id, conclusion) =>
    report(hosted, hosted.event("workflow_run", "main", { workflow_run: { ...workflow_run, id, conclusion } }), {});
  for (const unfinished of await Promise.all([following(78, "skipped"), following(76, "cancelled")])) {
    expect(unfinished).toMatchObject({ status: 0, outputs: { status: "nothing_to_compare" } });
  }
  expect(api.comments).toMatchObject([{ body: verdict }]);
  await following(78, "cancelled");
  expect(api.comments).toMatchObject([{ body: expect.stringContaining("cancelled or crashed") }]);

  const workspace = write(join(scratch(), "shop"), { "secret.txt": "hunter2", "downloads/.keep": "" });
  symlinkSync(join(workspace, "secret.txt"), join(workspace, "downloads/result.json"));
  const empty = await hosted.run(
    event,
    { results: `${workspace}/downloads/result.json` },
    { workspace, env: { GITHUB_JOB: "report" } },
  );
  expect(empty).toMatchObject({ status: 1, errors: [expect.stringContaining("No file matches")] });
  expect(api.comments).toMatchObject([{ body: expect.stringContaining("No file matches") }]);

  const results = join(write(scratch(), { "result.json": '{"schema": 1, "status": "fine"}' }), "result.json");
  const garbled = await report(hosted, event, {}, { results });
  expect(garbled).toMatchObject({ status: 1, errors: [expect.stringContaining("not a valid result")] });

  const trials = await report(hosted, event, { "downloads/result.json": JSON.stringify([trial]) });
  expect(trials.summary).toMatch(/^These figures come from.*`roda`/s);

  api.interrupt("pulls/list", { status: 403 });
  const unposted = await report(hosted, event, { "downloads/result.json": JSON.stringify(result) });
  expect(unposted).toMatchObject({ outputs: { status: "failed" }, warnings: [expect.stringContaining("which pull")] });

  api.pulls[1].head.sha = "e".repeat(40);
  const outdated = await report(hosted, event, { "downloads/result.json": JSON.stringify(result) });
  expect(outdated).toMatchObject({ status: 0, log: expect.stringContaining("No open pull request") });
  expect(api.comments).toMatchObject([{ body: expect.stringMatching(/could have altered them.*`roda`/s) }]);
});
