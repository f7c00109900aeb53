import { expect, test, vi } from "vitest";
import { keepComment } from "../../../src/ci/comment.ts";
import { Api as Connection } from "../../../src/ci/gitlab/api.ts";
import { GitLab } from "../../../src/ci/gitlab/client.ts";
import { renderComment } from "../../../src/report/comment.ts";
import { html, textOutsideCode } from "../../support/gfm.ts";
import { Api, BOT, NOTE_TOKEN, refusal } from "../../support/gitlab/api.ts";
import { failing, result, slower } from "../../support/results.ts";

const THREAD = { pull: 1, key: "k", head: "aaa", run: 5 };
const MARKER = "<!-- duel key=k head=aaa run=4 -->";

async function start() {
  vi.stubEnv("no_proxy", "*");
  const api = await Api.start();
  api.addMergeRequest(1, { sha: "aaa" });
  const forge = new GitLab(new Connection(api.url, { "private-token": NOTE_TOKEN }), "http://host", "acme/shop");
  return { api, forge, post: (text) => keepComment(forge, THREAD, text, "post") };
}

test("the note is found behind an empty page, a stranger's copy is left alone, and a duplicate is removed", async () => {
  const { api, post } = await start();
  api.addNote("stranger", `${MARKER}\ncopied`);
  for (const hidden of [false, true, true]) api.addNote("dev", "A remark", { hidden });
  const { id } = api.addNote(BOT, `${MARKER}\nold`);
  api.addNote(BOT, `${MARKER}\nduplicate`);
  expect(await post("new")).toBe(`http://host/acme/shop/-/merge_requests/1#note_${id}`);
  const marked = api.notes.filter(({ body }) => body.startsWith("<!--"));
  expect(marked.map(({ body }) => body.split("\n")[1])).toEqual(["copied", "new"]);
});

test("users' text runs no quick action and refers to nothing, whether the note is posted or edited", async () => {
  const { api, post } = await start();
  const text = "/merge @all !12 #3 %4\n```\n/close\r/approve";
  const found = result([failing(text, text), slower("b", 1.2, { notes: [text] })], { warnings: [text] });
  for (const message of ["/label ~bug", "/unassign"]) {
    await post(renderComment({ ...found, message }));
    const [{ body }] = api.notes;
    expect(body).toContain(" /close\n");
    expect(body).toContain(message.split(" ")[0]);
    expect(body).not.toMatch(/^\//m);
    expect(textOutsideCode(html(body))).not.toMatch(/@|[!#%]\d/);
  }
});

test("a post that fails after it was stored is not repeated, and a read that fails is", async () => {
  const { api, post } = await start();
  const failures = new Set(["GET", "POST"]);
  api.interfere = ({ method }) => (failures.delete(method) ? refusal(502, "Bad Gateway") : undefined);
  await post("text");
  expect([failures.size, api.notes.length]).toEqual([0, 1]);
  expect(api.requests.filter((it) => it.startsWith("POST"))).toHaveLength(1);
});

test.each([
  [{ status: 302, headers: { location: "/elsewhere" }, body: {} }, "status 302"],
  [{ body: Buffer.from("<html>Sign in") }, "not JSON"],
])("an answer that is not the API's is an error, and no note is posted: %#", async (answer, message) => {
  const { api, post } = await start();
  api.interfere = () => answer;
  await expect(post("text")).rejects.toThrow(message);
  expect(api.requests).toEqual(["GET /merge_requests/1/notes"]);
});

test("the author of a fork's merge request is an insider only with a role that can push", async () => {
  const { api, forge } = await start();
  api.addMergeRequest(1, { source_project_id: 8 });
  api.members.push({ username: "ann-admin", access_level: 50 }, { username: "ann", access_level: 20 });
  expect(await forge.pull(1)).toMatchObject({ fromMember: false, author: "dev" });
  expect([await forge.canPush("ann"), await forge.canPush("ann-admin")]).toEqual([false, true]);
});
