import { expect, test } from "vitest";
import { Hosted } from "../../support/github/hosted.ts";
import { library, shop } from "../../support/github/shop.ts";

const SECRET = "expanded-by-the-runner";

async function reportsOf(inputs) {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", library(3));
  const run = await hosted.run(hosted.pullRequest("change"), inputs);
  for (const text of [run.summary, JSON.stringify(run.result), hosted.api.comments[0].body])
    expect(text).not.toContain(SECRET);
  return run.result;
}

test("the command that reproduces a regression has placeholders for `build` and `commands`", async () => {
  const inputs = { build: `true ${SECRET}`, commands: `run=true ${SECRET}`, watch: "data", filter: "total" };
  const { status, settings } = await reportsOf(inputs);
  expect(status).toBe("failed");
  expect(settings.arguments).toEqual(["--build", "<build input>", "--watch", "data", "--command", "run=<command>"]);
});

test.each([
  [{ build: `false ${SECRET}` }, /build failed: its command exited with status 1/],
  [{ build: `set -x; NPM_TOKEN='${SECRET}' false` }, /NPM_TOKEN=\*\*\*/],
  [{ commands: `one=true\ntool ${SECRET}` }, /`commands` input must be NAME=SHELL COMMAND, and line 2/],
])("no failure quotes %j", async (inputs, message) => {
  expect((await reportsOf(inputs)).message).toMatch(message);
});
