import { beforeEach, describe, expect, test } from "vitest";
import { reportInComment, retractComment } from "../../src/ci/sticky.ts";
import { samples } from "../support/results.ts";
import { BOT, MemoryStep, pullRequest } from "./memory-step.ts";

let server: MemoryStep["server"];

beforeEach(() => {
  server = new MemoryStep({ kind: "pull-request", pull: pullRequest() }).server;
});

const stepOf = ({ head = "aaa", run = 10, ...fields } = {}) =>
  Object.assign(new MemoryStep({ kind: "pull-request", pull: pullRequest({ head }) }, run), { server }, fields);
const report = (result, step = stepOf()) => reportInComment(step, { result, policy: { comment: "changes" } });
const bodies = () => server.posted.map(({ body }) => body);
const RED = expect.stringMatching(/\d regression/);
const GREEN = expect.stringMatching(/no regressions/i);

test("a pass starts no comment, and neither does a cancelled run", async () => {
  expect(await report(samples.pass)).toBeUndefined();
  await retractComment(stepOf());
  expect(bodies()).toEqual([]);
});

test("each step has its own comment, unless two share a key", async () => {
  await report(samples.regression, stepOf({ identity: ["one"], title: "first job" }));
  await report(samples.regression, stepOf({ identity: ["two"], commentKey: "shared" }));
  await report(samples.pass, stepOf({ identity: ["three"], commentKey: "shared" }));
  expect(bodies()).toEqual([RED, GREEN]);
  expect(bodies()).toEqual([expect.stringContaining("From `first job`"), expect.stringContaining("From `shared`")]);
});

test("a refusal is a warning that says what to do", async () => {
  server.createComment = () => Promise.reject(Object.assign(new Error("Forbidden"), { status: 403 }));
  const step = stepOf();
  expect(await report(samples.regression, step)).toBeUndefined();
  expect(step.warnings).toEqual(["The comment could not be written: Forbidden\nAllow comments."]);
});

describe("once a regression has been reported", () => {
  beforeEach(async () => {
    await report(samples.regression);
  });

  test("one of two comments that were posted at the same moment is kept", async () => {
    server.addComment(BOT, bodies()[0]);
    expect(await report(samples.pass)).toBe("comment-1");
    expect(bodies()).toEqual([GREEN]);
  });

  test("a run for an older commit changes nothing", async () => {
    expect(await report(samples.pass, stepOf({ head: "000", run: 9 }))).toBeUndefined();
    expect(bodies()).toEqual([RED]);
  });

  test("the pull request's head decides where runs share a number", async () => {
    await report(samples.pass, stepOf({ head: "000" }));
    expect(bodies()).toEqual([RED]);
    server.pulls[0].head = "bbb";
    await report(samples.pass, stepOf({ head: "bbb" }));
    expect(bodies()).toEqual([GREEN]);
  });

  test("an earlier run for the same commit may be run again", async () => {
    await report(samples.pass, stepOf({ run: 9 }));
    expect(bodies()).toEqual([GREEN]);
  });

  test("a cancelled run retracts an earlier verdict, but not that of the run that replaced it", async () => {
    await retractComment(stepOf({ run: 9 }));
    expect(bodies()).toEqual([RED]);
    await retractComment(stepOf({ run: 11 }));
    expect(bodies()).toEqual([expect.stringContaining("cancelled or crashed")]);
  });
});
