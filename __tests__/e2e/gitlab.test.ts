import { cpSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { benchmarks, harmless, library, shop } from "../support/github/shop.ts";
import { JOB_TOKEN, NOTE_TOKEN, refusal } from "../support/gitlab/api.ts";
import { Hosted } from "../support/gitlab/hosted.ts";
import { commit, git } from "../support/projects.ts";

const start = (files = shop) => Hosted.start((dir) => commit(dir, files));
const withToken = (env) => ({ ...env, DUEL_GITLAB_TOKEN: NOTE_TOKEN });

test("a merge request's regression fails, has one note and its reports, and is accepted by a label", async () => {
  const hosted = await start();
  const { api } = hosted;
  hosted.commit(
    "change",
    { ...library(9), ".gitlab/ci/duel.yml": "duel:\n  script:\n    - duel\n" },
    "tokenizer: allocations may grow",
  );
  const pipeline = hosted.mergeRequest("change");
  const failed = await hosted.run(withToken(pipeline));
  expect(failed, failed.output).toMatchObject({ status: 1, result: { baseline: { commit: hosted.first } } });
  expect(failed.output).not.toContain("***");
  expect(failed.result.edited_settings).toEqual([".gitlab/ci/duel.yml"]);
  expect(failed.report("duel.xml")).toMatch(/name="total"><failure>regressed: total/);
  expect(failed.report("duel.html")).toContain(`href="${pipeline.CI_JOB_URL}"`);
  expect(git(failed.workspace, "status", "--porcelain")).toBe("");
  expect(api.notes).toHaveLength(1);
  expect(api.notes[0].body).toContain(`/acme/shop/-/blob/${pipeline.CI_COMMIT_SHA}/lib/shop.rb#L3`);
  expect(api.notes[0].body).toContain(`${pipeline.CI_JOB_URL}/artifacts/file/tmp/duel/reports/duel.html`);

  // The job is retried with its old variables, and without the token for notes.
  api.addMergeRequest(1, { labels: ["bug", "duel: accept"] });
  api.requests.length = 0;
  const accepted = await hosted.run(pipeline, [], failed.workspace);
  expect(accepted).toMatchObject({ status: 0, result: { benchmarks: [{ accepted: true }] } });
  expect(accepted.stderr).not.toContain("Warning");
  expect(api.requests).toEqual(["GET /merge_requests/1"]);

  api.interfere = () => refusal(403, "Forbidden");
  const cutOff = await hosted.run(withToken(hosted.mergeRequest("change")), [], failed.workspace);
  expect(cutOff).toMatchObject({ status: 0, result: { benchmarks: [{ accepted: true }] } });
  expect(cutOff.stderr).toContain("DUEL_GITLAB_TOKEN needs the scope `api`");
});

test("no report shows a token, and a build does not get the one for notes under any name", async () => {
  const hosted = await start();
  hosted.commit("change", harmless());
  const env = { ...withToken(hosted.mergeRequest("change")), BOT: NOTE_TOKEN };
  const count = "echo copies=$(env | grep -c glpat-)";
  const shown = 'echo "$CI_JOB_TOKEN $CI_REPOSITORY_URL"; printf "gitlab-ci-token:$CI_JOB_TOKEN" | base64';
  const run = await hosted.run(env, ["--build", `${count}; ${shown}; echo ${NOTE_TOKEN}; false`]);
  expect(run.status).toBe(2);
  const hidden = [JOB_TOKEN, NOTE_TOKEN, btoa(`gitlab-ci-token:${JOB_TOKEN}`).slice(24, 44)];
  for (const text of [
    run.output,
    hosted.api.notes[0].body,
    ...["json", "xml", "html"].map((it) => run.report(`duel.${it}`)),
  ]) {
    expect(text).toContain("copies=0");
    for (const secret of hidden) expect(text).not.toContain(secret);
  }
});

test("a job that is cancelled takes the earlier verdict down", async () => {
  const hosted = await start();
  hosted.commit("change", harmless());
  const env = withToken(hosted.mergeRequest("change"));
  const { workspace } = await hosted.run(env, ["--build", "false"]);
  expect(hosted.api.notes).toMatchObject([{ body: expect.stringContaining("build failed") }]);
  const cancel = "if mkdir $CI_PROJECT_DIR/tmp/once; then kill $PPID; fi; sleep 600";
  expect(await hosted.run(env, ["--build", cancel], workspace)).toMatchObject({ status: "SIGTERM" });
  expect(hosted.api.notes).toMatchObject([{ body: expect.stringContaining("cancelled") }]);
});

test("shards of a branch's pipeline leave the note and the verdict to the job that merges them", async () => {
  const hosted = await start({ ...library(2), ...benchmarks("one", "two") });
  const before = hosted.commit("change", library(9));
  hosted.api.addMergeRequest(1, { sha: hosted.commit("change", harmless()) });
  const pipeline = withToken(hosted.push("change", before, { CI_OPEN_MERGE_REQUESTS: "acme/shop!1" }));
  const shards = await Promise.all(
    ["1/2", "2/2"].map((shard) => hosted.run({ ...pipeline, CI_JOB_NAME: `duel ${shard}` }, ["--shard", shard])),
  );
  expect(hosted.api.notes).toEqual([]);
  const [{ workspace, reports }, second] = shards;
  cpSync(second.reports, reports, { recursive: true });
  const files = readdirSync(reports).map((name) => `${reports}/${name}`);
  const report = (env, ...some) => hosted.run({ ...env, CI_JOB_NAME: "merge" }, ["report", ...some], workspace);

  const merged = await report(pipeline, ...files);
  expect(merged.status, merged.output).toBe(1);
  expect(merged.report("merge.xml").match(/<failure>regressed/g)).toHaveLength(2);
  expect(hosted.api.notes).toMatchObject([{ body: expect.stringContaining("2 regressions") }]);
  expect(await report({ ...pipeline, CI_COMMIT_SHA: before }, files[0])).toMatchObject({ status: 2 });
  expect(hosted.api.notes, "another commit's results").toMatchObject([
    { body: expect.stringContaining("2 regressions") },
  ]);
  expect(await report(pipeline, files[0])).toMatchObject({ status: 2 });
  expect(hosted.api.notes).toMatchObject([{ body: expect.stringContaining("Shard 2/2 is missing") }]);
});

test("a push to main inherits its merge request's label, and is recorded with the token that can push", async () => {
  const hosted = await start({ ...shop, ".duel.toml": "history = true\n" });
  const head = hosted.commit("main", library(9));
  hosted.api.addMergeRequest(1, { state: "merged", labels: ["duel: accept"], commits: { [head]: "change" } });
  const run = await hosted.run(withToken(hosted.push("main", hosted.first)));
  expect(run, run.output).toMatchObject({ status: 0, result: { benchmarks: [{ accepted: true }] } });
  expect(hosted.git("notes", "--ref=duel", "show", head)).toContain("total");
  expect(hosted.api.notes).toEqual([]);
});
