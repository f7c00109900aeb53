import { expect, test } from "vitest";
import { applyAcceptance } from "../../src/ci/acceptance.ts";
import { benchmark, objects, result, samples } from "../support/results.ts";
import { MemoryStep, pullRequest } from "./memory-step.ts";

const LABEL = "duel: accept";
const OUTSIDER = { author: "stranger", fromMember: false };

const grown = (name) => benchmark(name, { counted: objects(10, 20), regressed: ["allocations"], passed: false });
const judge = (step, commits = [], run = result([grown("parse"), grown("render")])) =>
  applyAcceptance(step, run, LABEL, async () => commits);
const accepted = async (step, commits) =>
  (await judge(step, commits)).benchmarks.filter((it) => it.accepted).map(({ name }) => name);
const forPull = (fields) => new MemoryStep({ kind: "pull-request", pull: pullRequest(fields) });
const commit = (sha, message = "") => ({ sha, message, mainline: true });

test("a result that passed asks the forge nothing", async () => {
  const step = forPull();
  step.server = undefined;
  expect(await judge(step, [], samples.pass)).toBe(samples.pass);
  expect(step.warnings).toEqual([]);
});

test("the label counts as it is now, or as the event had it if the forge fails", async () => {
  const step = forPull({ labels: ["Duel: Accept"] });
  step.server.pulls[0].labels = [];
  expect(await accepted(step)).toEqual([]);
  step.server.pull = () => Promise.reject(new Error("down"));
  expect(await accepted(step)).toEqual(["parse", "render"]);
  expect(step.warnings).toEqual(["The forge could not be asked whether the regression is accepted: down"]);
});

test("a line counts only if the author is a member or can push", async () => {
  const description = "Duel-Accept: parse";
  expect(await accepted(forPull({ description }))).toEqual(["parse"]);
  const step = forPull({ description, ...OUTSIDER });
  expect(await judge(step)).toMatchObject({ warnings: [expect.stringContaining("outside contributor")] });
  expect(await accepted(step)).toEqual([]);
  step.server.writers.push("stranger");
  expect(await accepted(step)).toEqual(["parse"]);
});

test("a merge queue finds the lines that a squash dropped", async () => {
  const step = new MemoryStep({ kind: "merge-queue", pullNumber: 1 });
  step.server.pulls.push(pullRequest({ commits: { own: "Duel-Accept: render" } }));
  expect(await accepted(step, [commit("squashed")])).toEqual(["render"]);
});

test.each([
  ["push", ["parse", "render"]],
  ["schedule", []],
])("after a labelled pull request is merged, a %s accepts %j", async (kind, expected) => {
  const step = new MemoryStep({ kind });
  step.server.pulls.push(pullRequest({ labels: [LABEL], merged: true, commits: { merge: "" } }));
  expect(await accepted(step, [commit("merge")])).toEqual(expected);
});

test("a push that the forge says nothing of accepts nothing, and its report says why", async () => {
  const step = new MemoryStep({ kind: "push" });
  step.server.pulls.push(pullRequest({ labels: [LABEL], merged: true, commits: { merge: "" } }));
  const commits = [commit("merge"), commit("direct", "Duel-Accept: parse")];
  step.server.commitMessages = () => Promise.reject(new Error("down"));
  expect(await judge(step, commits.slice(0, 1))).toMatchObject({ status: "passed", warnings: [] });
  step.server.pullsWith = step.server.commitMessages;
  expect(await judge(step, commits)).toMatchObject({
    status: "failed",
    benchmarks: [{ accepted: false }, { accepted: false }],
    warnings: [expect.stringMatching(/^The forge did not answer, .* Allow reading\. Then run the job again\.$/)],
  });
  expect(step.warnings).toHaveLength(1);
});

test("a follow-up job uses the one pull request whose head was measured", async () => {
  const following = (...pulls) => {
    const step = new MemoryStep({ kind: "follow-up", head: "aaa" });
    step.server.pulls = pulls.map((fields, index) => pullRequest({ number: index + 1, ...fields }));
    return accepted(step);
  };
  expect(await following({ head: "bbb", labels: [LABEL] }, { description: "Duel-Accept: parse" })).toEqual(["parse"]);
  await expect(following({ head: "bbb" })).rejects.toThrow("No open pull request has aaa");
  await expect(following({}, {})).rejects.toThrow("Pull requests 1 and 2");
});
