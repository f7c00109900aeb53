import { beforeEach, describe, expect, test } from "vitest";
import { keepComment } from "../../../src/ci/comment.ts";
import { GitHub } from "../../../src/ci/github/client.ts";
import { Api, BOT, TOKEN } from "../../support/github/api.ts";

const thread = { pull: 1, key: "job", head: "aaa", run: 10 };

let api: Api;

beforeEach(async () => {
  api = await Api.start();
  api.addPull({ head: { sha: thread.head } });
});

const keep = (text, changes = {}, intent = "post") =>
  keepComment(new GitHub(TOKEN, "acme/shop", api.url), { ...thread, ...changes }, text, intent);
const texts = () => api.comments.map(({ body }) => body.split("\n").at(-1));
const marked = (text, { key, head, run } = thread) => `<!-- duel key=${key} head=${head} run=${run} -->\n${text}`;

test("posts once, then edits in place", async () => {
  const posted = await keep("red");
  expect(api.calls).toEqual(["issues/list-comments", "pulls/get", "issues/create-comment"]);
  expect(await keep("green", { head: "bbb", run: 11 })).toBe(posted);
  expect(texts()).toEqual(["green"]);
});

test("posts nothing for a commit that is known to be the pull request's head no longer", async () => {
  expect(await keep("older", { head: "000" })).toBeUndefined();
  expect(api.comments).toEqual([]);
  api.interrupt("pulls/get", { status: 403 });
  await keep("perhaps older", { head: "000" });
  expect(texts()).toEqual(["perhaps older"]);
});

test.each([31, 101, 250])("finds its comment in place %i", async (place) => {
  for (let before = 1; before < place; before++) api.addComment("reviewer", "A remark");
  api.addComment(BOT, marked("red"));
  await keep("green");
  expect(api.comments).toHaveLength(place);
  expect(texts().at(-1)).toBe("green");
});

describe.each([BOT, "speed-app[bot]", "maintainer"])("with the token of %s", (login) => {
  test("edits only its own comment", async () => {
    api.viewer = login;
    api.addComment("stranger", marked("pasted"));
    api.addComment("other-app[bot]", marked("another app's"));
    api.addComment(login, `> ${marked("quoted")}`);
    api.addComment(login, marked("another job's", { ...thread, key: "job2" }));
    api.addComment(login, marked("red"));
    await keep("green");
    expect(texts()).toEqual(["pasted", "another app's", "quoted", "another job's", "green"]);
  });
});

test.each([BOT, "maintainer"])("knows %s on a server without GraphQL", async (login) => {
  api.viewer = login;
  api.interrupt("graphql", { status: 404 });
  api.addComment(login, marked("red"));
  await keep("green");
  expect(texts()).toEqual(["green"]);
});

describe("when the API fails", () => {
  test("a comment that was posted despite a 502 is not posted again", async () => {
    api.interrupt("issues/create-comment", { status: 502 }, { after: true });
    expect(await keep("red")).toBe(api.comments[0].html_url);
    expect(texts()).toEqual(["red"]);
  });

  test("a 500 is retried", async () => {
    api.interrupt("issues/list-comments", { status: 500 });
    api.interrupt("issues/create-comment", { status: 500 });
    await keep("red");
    expect(texts()).toEqual(["red"]);
  });

  test.each([
    [403, "You have exceeded a secondary rate limit."],
    [429, "Too many requests"],
  ])("a short rate limit given as %i is waited out", async (status, message) => {
    api.interrupt("issues/list-comments", { status, headers: { "retry-after": "1" }, body: { message } });
    await keep("red");
    expect(texts()).toEqual(["red"]);
  });

  test("a long rate limit is neither waited out nor defied", async () => {
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.round(Date.now() / 1000) + 900) };
    api.interrupt("issues/list-comments", { status: 429, headers });
    await expect(keep("red")).rejects.toMatchObject({ status: 429 });
    expect(api.calls).toEqual(["issues/list-comments"]);
  });

  test("a refusal is final", async () => {
    api.interrupt("issues/create-comment", { status: 403 });
    await expect(keep("red")).rejects.toMatchObject({ status: 403 });
    expect(api.calls).toEqual(["issues/list-comments", "pulls/get", "issues/create-comment"]);
  });

  test("no second comment is posted while its author cannot be learnt", async () => {
    api.viewer = "maintainer";
    api.addComment("maintainer", marked("red"));
    api.interrupt("graphql", { status: 429 });
    await expect(keep("green")).rejects.toMatchObject({ status: 429 });
    expect(texts()).toEqual(["red"]);
  });
});
