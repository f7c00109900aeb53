import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { artifactService } from "../../support/github/artifact-service.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { library, shop } from "../../support/github/shop.ts";
import { scratch, write } from "../../support/projects.ts";
import { samples } from "../../support/results.ts";

/** Runs the Action on a result file, with the artifact service. */
function reporting(hosted, service, event, result, inputs = {}, env = {}) {
  const workspace = write(scratch(), { "result.json": JSON.stringify(result) });
  return hosted.run(event, { results: "result.json", ...inputs }, { workspace, env: { ...service.env, ...env } });
}

async function start() {
  const [hosted, service] = await Promise.all([Hosted.start(shop), artifactService()]);
  hosted.commit("change", library(3));
  return { hosted, service, event: hosted.pullRequest("change") };
}

test("a finding's report is uploaded as one page, under a name of its own, and the comment links to it", async () => {
  const { hosted, service, event } = await start();
  const measured = await hosted.run(event);
  // This runner has no artifact service.
  expect(measured).toMatchObject({ status: 1, warnings: [] });
  expect(measured.outputs["html-url"]).toBeUndefined();
  expect(readFileSync(measured.outputs["html-file"], "utf8")).toMatch(/class="callout".*at lib\/shop\.rb:3/);

  await reporting(hosted, service, event, measured.result);
  const again = await reporting(hosted, service, event, measured.result);
  const url = "http://github.localhost/acme/shop/actions/runs/1/artifacts/2";
  expect(again).toMatchObject({ status: 1, warnings: [], outputs: { "html-url": url } });
  expect(hosted.api.comments[0].body).toContain(`[Open the full report](${url})`);
  const [, artifact] = service.artifacts;
  expect(artifact).toMatchObject({ type: "text/html", servedAs: "text/html" });
  expect(artifact.name).not.toMatch(/^duel/);
  expect(String(artifact.content)).toBe(readFileSync(again.outputs["html-file"], "utf8"));
  expect(String(artifact.content)).toMatch(/class="callout".*at lib\/shop\.rb:3/);
});

test("nothing is uploaded without a finding, or if the user says so", async () => {
  const { hosted, service, event } = await start();
  const passed = await reporting(hosted, service, event, samples.pass);
  const declined = await reporting(hosted, service, event, samples.regression, { html: "false" });
  expect([passed, declined].map(({ status, outputs }) => [status, outputs["html-file"]])).toEqual([
    [0, undefined],
    [1, undefined],
  ]);
  expect(service.artifacts).toEqual([]);
});

test.each([
  ["a refusal is a warning", {}, [expect.stringMatching(/storage quota/)]],
  ["Enterprise Server is not asked", { GITHUB_SERVER_URL: "http://127.0.0.1" }, []],
])("%s, which changes no verdict", async (_, env, warnings) => {
  const { hosted, service, event } = await start();
  service.refusing = "insufficient usage to create artifact";
  const run = await reporting(hosted, service, event, samples.noticed, {}, env);
  expect(run).toMatchObject({ status: 0, outputs: { status: "passed" } });
  expect(run.warnings.filter((warning) => warning.includes("HTML report"))).toEqual(warnings);
  expect(hosted.api.comments[0].body).toMatch(/noticed/);
  expect(hosted.api.comments[0].body).not.toContain("full report");
});
