import { expect, test } from "vitest";
import { GitHub } from "../../../src/ci/github/client.ts";
import { Api, BOT, TOKEN } from "../../support/github/api.ts";

test("an answer that was cut off is asked for again, and is not taken for an empty list", async () => {
  const api = await Api.start();
  api.addComment(BOT, "red");
  const headers = { "content-type": "application/json", "content-length": "100", connection: "close" };
  api.interrupt("issues/list-comments", { headers, body: Buffer.from("[{") });
  expect(await new GitHub(TOKEN, "acme/shop", api.url).comments(1)).toMatchObject([{ body: "red" }]);
});
