import { describe, expect, test } from "vitest";
import { cacheService } from "../../support/github/cache-service.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { harmless, library, shop } from "../../support/github/shop.ts";
import { git } from "../../support/projects.ts";

const NO_COMMIT = "0".repeat(40);

// Nothing watches these files, so a run ends as soon as it knows its baseline.
let notes = 0;
const note = () => ({ [`notes/${++notes}.md`]: "A note" });

const baselineOf = async (running) => {
  const { status, result, output } = await running;
  expect(status, output).toBe(0);
  return result.baseline.commit;
};

describe("a pull request", () => {
  test("is not charged for what its base gained after the event's base.sha", async () => {
    const hosted = await Hosted.start(shop);
    hosted.commit("change", harmless());
    hosted.pullRequest("change");
    const tip = hosted.commit("main", library(9));
    const event = hosted.pullRequest("change");
    const run = await hosted.run(event);

    expect(event.payload.pull_request.base.sha).toBe(hosted.first);
    expect(run.result).toMatchObject({ status: "passed", baseline: { commit: tip } });
  });

  test("in a stack is compared with the one below, though the event names the trunk", async () => {
    const hosted = await Hosted.start(shop);
    const lower = hosted.commit("lower", library(9));
    hosted.git("branch", "upper");
    hosted.commit("upper", note());
    const event = hosted.pullRequest("upper", { base: "lower" });
    event.payload.pull_request.base.ref = "main";
    expect(await baselineOf(hosted.run(event))).toBe(lower);
  });

  test("whose head is checked out, itself a merge, is compared with where it left its own base", async () => {
    const hosted = await Hosted.start(shop);
    hosted.commit("stable", note());
    hosted.git("branch", "change");
    hosted.commit("change", note());
    const left = hosted.commit("stable", library(9));
    hosted.git("switch", "change");
    hosted.git("merge", "--no-edit", "stable");
    hosted.commit("stable", note());
    const event = hosted.pullRequest("change", { base: "stable" });
    const workspace = hosted.checkOut(event.payload.pull_request.head.sha);
    expect(await baselineOf(hosted.run(event, {}, { workspace }))).toBe(left);
  });

  test("checked out from a fork is not compared with the fork's stale branch", async () => {
    const hosted = await Hosted.start(shop);
    const left = hosted.commit("main", library(9));
    const head = hosted.commit("change", note());
    hosted.git("clone", "--bare", ".", "../../stranger/shop");
    git(`${hosted.dir}/../../stranger/shop`, "update-ref", "refs/heads/main", hosted.first);
    const event = hosted.pullRequest("change");
    event.payload.pull_request.head.repo.full_name = "stranger/shop";
    const workspace = hosted.checkOut(head);
    git(workspace, "remote", "set-url", "origin", `${hosted.server}/stranger/shop`);
    expect(await baselineOf(hosted.run(event, {}, { workspace }))).toBe(left);
  });

  test("is compared with a branch or a release that `base` names and the checkout lacks", async () => {
    const hosted = await Hosted.start(shop);
    hosted.git("tag", "v1.0");
    const stable = hosted.commit("stable", note());
    hosted.commit("main", { "stable/README.md": "A folder of the same name" });
    hosted.commit("change", note());
    const event = hosted.pullRequest("change");
    expect(await baselineOf(hosted.run(event, { base: "stable" }))).toBe(stable);
    expect(await baselineOf(hosted.run(event, { base: "last-release" }))).toBe(hosted.first);
  });
});

describe("a push", () => {
  test("is compared with what was there before, else where it left main, else its parent", async () => {
    const hosted = await Hosted.start(shop);
    const left = hosted.commit("main", note());
    const before = hosted.commit("topic", note());
    hosted.commit("topic", note());
    hosted.commit("topic", note());
    hosted.commit("main", note());
    const rewritten = "1".repeat(40);

    expect(await baselineOf(hosted.run(hosted.push("topic", before)))).toBe(before);
    expect(await baselineOf(hosted.run(hosted.push("topic", NO_COMMIT)))).toBe(left);
    expect(await baselineOf(hosted.run(hosted.push("topic", rewritten)))).toBe(left);
    expect(await baselineOf(hosted.run(hosted.push("main", before)))).toBe(left);
  });

  test("of a first commit, or one that deletes a branch, has nothing to compare", async () => {
    const hosted = await Hosted.start(shop);
    const first = await hosted.run(hosted.push("main", NO_COMMIT));
    expect(first).toMatchObject({
      status: 0,
      result: { status: "nothing_to_compare", message: expect.stringContaining("first commit") },
    });

    hosted.commit("main", library(9));
    const deleted = await hosted.run(hosted.push("main", hosted.first, { deleted: true }));
    expect(deleted).toMatchObject({ status: 0, result: { status: "nothing_to_compare" } });
  });

  test("with push_base = :last_passed, is compared with the newest ancestor that passed", async () => {
    const hosted = await Hosted.start({ ...shop, ".duel.rb": "Duel.configure { |c| c.push_base = :last_passed }" });
    const { env } = await cacheService();
    const push = async (files) => {
      const before = hosted.git("rev-parse", "main");
      hosted.commit("main", files);
      return (await hosted.run(hosted.push("main", before), {}, { env })).result;
    };

    const passed = await push(harmless());
    expect(passed).toMatchObject({ status: "passed", baseline: { commit: hosted.first } });
    const stillSlower = { status: "failed", baseline: { commit: passed.candidate.commit } };
    expect(await push(library(3))).toMatchObject(stillSlower);
    expect(await push(note())).toMatchObject(stillSlower);
  });
});

test("a merge queue gets a verdict and no comment", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("queue", harmless());
  const merge_group = { base_sha: hosted.first, head_ref: "refs/heads/gh-readonly-queue/main/pr-1-abc" };
  const run = await hosted.run(hosted.event("merge_group", "refs/heads/queue", { merge_group }), { comment: "always" });

  expect(run.result).toMatchObject({ status: "passed", baseline: { commit: hosted.first } });
  expect(hosted.api.calls).toEqual([]);
});

test("a schedule is compared with the last release, else the parent", async () => {
  const hosted = await Hosted.start(shop);
  const parent = hosted.commit("main", note());
  hosted.commit("main", note());
  expect(await baselineOf(hosted.run(hosted.event("schedule")))).toBe(parent);
  hosted.git("tag", "v1.0", hosted.first);
  expect(await baselineOf(hosted.run(hosted.event("schedule")))).toBe(hosted.first);
});

test("a run started by hand is forced, and compared with where it left the default branch", async () => {
  const hosted = await Hosted.start(shop);
  const left = hosted.commit("trunk", note());
  hosted.git("branch", "topic");
  hosted.commit("topic", note());
  const event = hosted.event("workflow_dispatch", "refs/heads/topic", { repository: { default_branch: "trunk" } });
  expect((await hosted.run(event)).result).toMatchObject({ status: "passed", baseline: { commit: left } });
});
