import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Hosted } from "../../support/github/hosted.ts";
import { benchmarks, harmless, library, shop } from "../../support/github/shop.ts";
import { git, scratch } from "../../support/projects.ts";

const headline = ({ body }) => body.split("\n")[1];

test("fails a slower pull request from a depth-1 checkout of a private repository, then turns green", async () => {
  const hosted = await Hosted.start(shop);
  const { api } = hosted;
  hosted.commit("change", library(3));
  const slower = await hosted.run(hosted.pullRequest("change"));

  expect(slower).toMatchObject({ status: 1, warnings: [], outputs: { status: "failed", regressions: "1" } });
  expect(slower.result.baseline.commit).toBe(hosted.first);
  expect(git(slower.workspace, "rev-parse", "--is-shallow-repository")).toBe("false");
  expect(git(slower.workspace, "status", "--porcelain")).toBe("");
  expect(slower.summary).toMatch(/total.*allocations/s);
  expect(readFileSync(slower.outputs["markdown-file"], "utf8")).toBe(slower.summary);
  expect(slower.commands.filter(({ name }) => name === "error")).toMatchObject([
    { properties: expect.stringContaining("file=lib/shop.rb,line=3") },
  ]);
  expect(api.comments).toMatchObject([{ html_url: slower.outputs["comment-url"] }]);
  expect(headline(api.comments[0])).toMatch(/1 regression/);
  expect(api.comments[0].body).toContain(`${hosted.server}/acme/shop/actions/runs/1`);
  expect(api.calls).toEqual(["graphql", "pulls/get", "issues/list-comments", "pulls/get", "issues/create-comment"]);

  expect(await slower.post()).toMatchObject({ status: 0, output: "" });
  api.calls.length = 0;
  hosted.commit("change", { ...library(2), ...harmless() });
  const event = hosted.pullRequest("change");
  event.payload.repository.size = 40;
  const fixed = await hosted.run(event);

  expect(fixed).toMatchObject({ status: 0, errors: [], outputs: { status: "passed", regressions: "0" } });
  expect(api.comments.map(headline)).toEqual([expect.stringMatching(/no regression/i)]);
  expect(api.calls).toEqual(["graphql", "issues/list-comments", "issues/update-comment"]);
  const isPartial = ({ workspace }) => git(workspace, "config", "--list").includes("promisor");
  expect([slower, fixed].map(isPartial)).toEqual([true, false]);
});

test("a pass says what it noticed, what is broken or removed, and that the settings were edited", async () => {
  const rotted = { "duel/old_duel.rb": 'duel("rotted") { raise "long gone" }' };
  const hosted = await Hosted.start({ ...library(100), ...benchmarks("total", "spare"), ...rotted });
  hosted.commit("change", {
    ...library(101),
    ...benchmarks("total"),
    ".duel.rb": "Duel.configure { |c| c.limit = 5 }",
  });
  const run = await hosted.run(hosted.pullRequest("change"));

  expect(run).toMatchObject({ status: 0, errors: [], outputs: { status: "passed", regressions: "0", noticed: "1" } });
  expect(run.warnings).toEqual([expect.stringContaining(".duel.rb"), expect.stringContaining("long gone")]);
  expect(run.commands.filter(({ name }) => name === "notice")).toMatchObject([
    { properties: expect.stringContaining("file=lib/shop.rb,line=3") },
  ]);
  const [unfolded] = hosted.api.comments[0].body.split("<details>");
  expect(unfolded).toMatch(/1 noticed, 1 broken, 1 removed.*\.duel\.rb.*`total`.*`rotted`.*`spare`/s);
});

test("each job and each leg of a matrix keeps its own comment, and an older run leaves a newer one's", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", library(3));
  const older = hosted.pullRequest("change");
  const workspace = hosted.checkOut(older.env.GITHUB_SHA);
  hosted.commit("change", { ...library(2), "README.md": "Text" });
  const newer = hosted.pullRequest("change");
  const leg = (ruby) => ({ comment: "always", matrix: JSON.stringify({ ruby }, null, 2) });

  await hosted.run(newer, leg("3.3"));
  await hosted.run(newer, leg("3.4"));
  await hosted.run(newer, leg("3.4"), { env: { GITHUB_JOB: "other" } });
  await hosted.run(newer, { ...leg("3.3"), "comment-key": "shared" });
  await hosted.run(newer, { ...leg("3.4"), "comment-key": "shared" });
  const bodies = hosted.api.comments.map(({ body }) => body);
  expect(bodies.map((body) => body.match(/From `(.*)`/)[1])).toEqual([
    "duel (ruby: 3.3)",
    "duel (ruby: 3.4)",
    "other (ruby: 3.4)",
    "shared",
  ]);

  expect(await hosted.run(older, leg("3.3"), { workspace })).toMatchObject({ status: 1 });
  expect(hosted.api.comments.map(({ body }) => body)).toEqual(bodies);
});

test("jobs that call one reusable workflow keep a comment for each project", async () => {
  const hosted = await Hosted.start({ "one/README.md": "", "two/README.md": "" });
  hosted.commit("change", harmless());
  const event = hosted.pullRequest("change");
  for (const project of ["one", "two"]) await hosted.run(event, { "working-directory": project });

  expect(hosted.api.comments.map(({ body }) => body.match(/From `(.*)`/)[1])).toEqual(["duel (one)", "duel (two)"]);
});

test("a token that cannot write leaves the verdict and the summary", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", harmless());
  hosted.api.interrupt("issues/create-comment", { status: 403 });
  const run = await hosted.run(hosted.pullRequest("change"), { comment: "results" });

  expect(run).toMatchObject({ status: 0, outputs: { status: "passed", "comment-url": "" } });
  expect(run.warnings).toEqual([expect.stringContaining("pull-requests: write")]);
  expect(run.summary).toContain("total");
});

test("a green comment does not outlive a failed build, a bad input or a killed run", async () => {
  const hosted = await Hosted.start(shop);
  const { comments } = hosted.api;
  hosted.commit("change", harmless());
  await hosted.run(hosted.pullRequest("change"), { comment: "always" });
  const green = comments[0].body;

  const broken = await hosted.run(hosted.pullRequest("change"), { build: "echo no compiler; exit 3" });
  expect(broken).toMatchObject({ status: 1, outputs: { status: "error" } });
  expect(comments).toMatchObject([{ body: expect.stringContaining("no compiler") }]);

  comments[0].body = green;
  const misread = await hosted.run(hosted.pullRequest("change"), { limit: "2%", "fail-on": "never" });
  expect(misread).toMatchObject({ status: 1, errors: [expect.stringContaining("`limit` input")] });
  expect(comments).toMatchObject([{ body: expect.stringContaining("`limit` input") }]);

  comments[0].body = green;
  const building = join(scratch(), "building");
  const killed = hosted.start(hosted.pullRequest("change"), { build: `touch ${building}; sleep 300` });
  await vi.waitUntil(() => existsSync(building), { timeout: 120_000 });
  killed.child.kill("SIGKILL");
  expect(await (await killed.ended).post()).toMatchObject({ status: 0 });
  expect(comments).toMatchObject([{ body: expect.stringContaining("cancelled or crashed") }]);
});

test("a pass that ran none of the change says so in its summary, an annotation and an output", async () => {
  const refund = (body) => ({ "lib/refund.rb": `class Refund\n  def pay\n    ${body}\n  end\nend\n` });
  const hosted = await Hosted.start({ ...shop, ...refund("rand") });
  hosted.commit("change", refund("rand(2)"));
  const event = hosted.pullRequest("change");
  const run = await hosted.run(event);

  expect(run).toMatchObject({ status: 0, warnings: [], outputs: { status: "passed", reached: "false" } });
  expect(run.summary).toMatch(/^## .*but it ran no changed line\n\nThe benchmarks ran 0 of 1 changed line\. Not run:/);
  expect(run.summary).toContain(`/blob/${run.result.candidate.commit}/lib/refund.rb#L3) (\`Refund#pay\`).`);
  expect(run.commands.filter(({ name }) => name === "notice")).toMatchObject([
    { properties: expect.stringContaining("file=lib/refund.rb,line=3") },
  ]);
  expect(hosted.api.comments).toEqual([]);

  const beside = await hosted.run(event, { commands: "other=true", limit: "100", comment: "results" });
  expect(beside.outputs.reached).toBe("");
  expect(hosted.api.comments[0].body).toContain("Duel cannot tell which changed lines were run by a command.");
});

test("a benchmark that raises, exits or is killed is never green, whatever is accepted", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", {
    "duel/bad_duel.rb":
      'duel("raises") { raise "boom" }\nduel("exits") { exit }\nduel("dies") { Process.kill(:KILL, $$) }',
  });
  const run = await hosted.run(hosted.pullRequest("change", { labels: [{ name: "duel: accept" }] }));

  expect(run).toMatchObject({ status: 1, outputs: { status: "failed", regressions: "0" } });
  expect(run.errors).toHaveLength(3);
  expect(run.log.match(/(?<=^Cannot run )\w+/gm).sort()).toEqual(["dies", "exits", "raises"]);
  expect(hosted.api.comments[0].body).toContain("boom");
});

test("a project with no benchmarks fails, and so does a job with no checkout", async () => {
  const hosted = await Hosted.start(library(2));
  hosted.commit("change", library(3));
  const event = hosted.pullRequest("change");

  expect(await hosted.run(event)).toMatchObject({ status: 1, errors: [expect.stringContaining("duel/**/*_duel.rb")] });
  expect(await hosted.run(event, {}, { workspace: scratch() })).toMatchObject({
    status: 1,
    errors: [expect.stringContaining("actions/checkout")],
  });
});

test("in a monorepo, .duel.rb sets the policy, an input beats it, and the workflow is watched", async () => {
  const config = { ".duel.rb": "Duel.configure { |c| c.comment = :always; c.fail_on = :never }" };
  const inside = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`gems/café/${path}`, text]));
  const hosted = await Hosted.start(inside({ ...shop, ...config }));
  const directory = { "working-directory": "gems/café" };

  hosted.commit("workflow", { ".github/workflows/duel.yml": "# changed" });
  expect((await hosted.run(hosted.pullRequest("workflow"), directory)).outputs.status).toBe("passed");
  expect(hosted.api.comments).toHaveLength(1);

  hosted.commit("slower", inside(library(3)));
  const slower = await hosted.run(hosted.pullRequest("slower"), { ...directory, comment: "never" });
  expect(slower).toMatchObject({ status: 0, errors: [], outputs: { status: "failed" } });
  expect(slower.commands.find(({ name }) => name === "warning").properties).toContain("file=gems/café/lib/shop.rb");
  expect(hosted.api.comments).toHaveLength(1);
});

test("`commands` judges a project that has no Ruby file", async () => {
  const hosted = await Hosted.start({ "count.sh": "i=0; while [ $i -lt 200 ]; do i=$((i+1)); done" });
  hosted.commit("change", { "count.sh": "i=0; while [ $i -lt 8000 ]; do i=$((i+1)); done" });
  const run = await hosted.run(hosted.pullRequest("change"), { commands: "\r\ncount=sh count.sh\r\n", limit: "1.5" });

  expect(run.status).toBe(1);
  expect(run.result.benchmarks).toMatchObject([{ name: "count", regressed: expect.arrayContaining(["cpu"]) }]);
});

test("names and output stay text in the log", async () => {
  const names = ["a | `b`", "::error::forged", "x ##[error]forged", "two\n::add-mask::lines", "@user <b> λ 🚀"];
  const hosted = await Hosted.start({ ...shop, ...benchmarks(...names) });
  hosted.commit("change", {
    ...library(3),
    "duel/loud_duel.rb": 'duel("loud") { raise "\\n::warning::forged\\r::stop-commands::x\\n##[group]forged" }',
  });
  const run = await hosted.run(hosted.pullRequest("change"));

  expect(run.result.benchmarks.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
  // One error is for the regressions, which share a cause, and one for the benchmark that raises.
  expect(run.commands.map(({ name }) => name)).toEqual(["add-mask", "error", "error"]);
  for (const text of [run.log, run.summary, hosted.api.comments[0].body]) {
    for (const name of ["::error::forged", "##[error]forged", "@user <b> λ 🚀"]) expect(text).toContain(name);
  }
});
