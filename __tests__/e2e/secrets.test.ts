import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, project, scratch, write } from "../support/projects.ts";
import { failing, result } from "../support/results.ts";

const SECRET = 'zq7Xk"v9Wp2Lm';
const env = { SLACK_WEBHOOK: SECRET };

const raising = 'raise "refused #{ENV["SLACK_WEBHOOK"].inspect} at postgres://shop:hunter22@db/shop"';
const expectBlanked = (text) => {
  expect(text).toMatch(/refused .*\*\*\*.* at postgres:\/\/shop:\*\*\*@db/);
  expect(text).not.toMatch(/zq7Xk|v9Wp2Lm|hunter22/);
};

test("a secret that a benchmark raises reaches neither the terminal nor the files", async () => {
  const dir = project(
    { "lib/work.rb": "def work = 1", "duel/work_duel.rb": 'require_relative "../lib/work"\nduel("work") { work }' },
    { "lib/work.rb": `def work = ${raising}` },
  );
  const markdown = join(scratch(), "report.md");
  const run = await duel(dir, ["--markdown", markdown], env);
  expect(run.status).toBe(1);
  for (const text of [run.output, run.benchmark("work").error, readFileSync(markdown, "utf8")]) expectBlanked(text);
});

test("a secret that the shell expanded into a build is in no progress line and no error", async () => {
  const dir = project({ "duel/work_duel.rb": 'duel("work") { 1 }' });
  const build = `echo 'refused ${SECRET} at postgres://shop:hunter22@db/shop'; false`;
  const run = await duel(dir, ["--force", "--build", build], env);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/^Building the \w+: echo/m) });
  for (const text of [run.output, JSON.stringify(run.result)]) expectBlanked(text);
});

test("list and report blank secrets too", async () => {
  const dir = project({ "duel/work_duel.rb": raising });
  write(dir, {
    "in.json": JSON.stringify(result([failing("work", `refused ${SECRET} at postgres://shop:hunter22@db/shop`)])),
  });
  for (const args of [["list"], ["report", "in.json", "--json", "-"]])
    expectBlanked((await duel(dir, args, env)).output);
});
