import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { containerFor } from "../../src/cli/init/gitlab/container.ts";
import { Pipeline } from "../../src/cli/init/gitlab/pipeline.ts";
import { duel, git, project, scratch, write } from "../support/projects.ts";

const inMergeRequests = `rules:\n    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n`;

test.each([
  ["only branch pipelines", "# merge_request_event\ntest:\n  script: x\n", "test", false],
  ["a job for merge requests", `test:\n  ${inMergeRequests}`, "test", true],
  ["the same, with a BOM and CRLF", `\ufefftest:\n  ${inMergeRequests}`.replaceAll("\n", "\r\n"), "test", true],
  ["the older keyword", "test:\n  only: [merge_requests]\n  script: [!reference [.a, b]]\n", "test", true],
  ["a job that avoids them", `test:\n  ${inMergeRequests}      when: never\n`, "test", false],
  ["rules for the whole pipeline", `workflow:\n  ${inMergeRequests}test:\n  ${inMergeRequests}`, "test", false],
  ["stages of its own, after its inputs", "spec: {}\n---\nstages: [build, check]\n", ".post", false],
  ["stages that may be included", "include:\n  - project: a/b\n    file: c.yml\n", ".post", false],
])("a job that joins a pipeline with %s runs where the others do", (_, text, stage, hasRules) => {
  const placement = new Pipeline(write(scratch(), { ".gitlab-ci.yml": text })).placement();
  expect([placement.stage, "rules" in placement]).toEqual([stage, hasRules]);
});

test.each([
  [["ruby"], { ".ruby-version": "ruby-3.3.1\r\n", Gemfile: 'gem "pg"' }, "ruby:3.3.1", "-y nodejs postgresql"],
  [["node"], { ".nvmrc": "lts/jod" }, "node:22", "npm install"],
  [["python"], { ".python-version": "3.12" }, "python:3.12", "-y nodejs"],
  [["node", "go"], { ".nvmrc": "v22.1.0" }, "golang:latest", "setup_22.x"],
  [["go", "python"], {}, "python:latest", "-y nodejs golang"],
])("the container for %j", (languages, files, image, command) => {
  const top = write(scratch(), files);
  const container = containerFor({ top, settings: { project: top } }, languages, []);
  expect(container.image).toBe(image);
  expect(container.before_script.join("\n")).toContain(command);
});

test("init --gitlab starts a pipeline, and never writes to one that exists", async () => {
  const dir = project({ "tools/a b/Makefile": "" });
  const read = (file) => readFileSync(join(dir, file), "utf8");
  await duel(dir, ["init", "--gitlab", "--command", "x=true"]);
  const main = read(".gitlab-ci.yml");
  expect(parse(read(parse(main).include[0].local)).duel).toMatchObject({
    script: ["duel --command x=true"],
    rules: [{}, {}],
    artifacts: { when: "always", reports: { junit: "tmp/duel/reports/*.xml" } },
  });
  const second = await duel(join(dir, "tools/a b"), ["init", "--gitlab", "--command", "y=echo $HOME"]);
  expect(second.stdout).toContain("under include in .gitlab-ci.yml:\n\n  - local: .gitlab/ci/duel-tools-a-b.yml");
  expect(read(".gitlab-ci.yml")).toBe(main);
  expect(parse(read(".gitlab/ci/duel-tools-a-b.yml"))["duel-tools-a-b"]).toMatchObject({
    script: ["duel --candidate 'tools/a b' --command 'y=echo $HOME'"],
    rules: [{}, {}],
  });
  expect(git(dir, "status", "--porcelain")).toBe("?? .gitlab-ci.yml\n?? .gitlab/");
});
