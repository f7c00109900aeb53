import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TOKEN } from "../../support/github/api.ts";
import { cacheService } from "../../support/github/cache-service.ts";
import { authorization } from "../../support/github/git-server.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { harmless, shop } from "../../support/github/shop.ts";
import { git, scratch } from "../../support/projects.ts";

const ENCODED = authorization(TOKEN).split(" ")[1];

test("no token and no command file reaches a build, a hook, a benchmark, the disk or the log", async () => {
  const seen = join(scratch(), "seen");
  const hosted = await Hosted.start({
    ...shop,
    ".duel.rb": `File.write("${seen}", ENV.map { |pair| pair.join("=") + "\\n" }.join, mode: "a")`,
  });
  const cache = await cacheService();
  hosted.commit("change", harmless());
  const env = { ...cache.env, GH_TOKEN: TOKEN, ACTIONS_ID_TOKEN_REQUEST_TOKEN: "identity", KEPT: "the workflow's own" };
  const inputs = { build: `env >>${seen}`, commands: `env=env >>${seen}`, limit: "3", comment: "always" };
  const run = await hosted.run(hosted.pullRequest("change"), inputs, { env });

  expect(run.outputs.status).toBe("passed");
  const inherited = readFileSync(seen, "utf8");
  expect(inherited).toContain("KEPT=the workflow's own");
  expect(inherited).not.toMatch(/^(INPUT_|ACTIONS_|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)=)/m);
  for (const secret of [TOKEN, ENCODED]) {
    expect(inherited + run.log).not.toContain(secret);
    expect(spawnSync("grep", ["-rl", secret, dirname(run.workspace), run.home]).status).toBe(1);
  }
  expect(run.commands).toContainEqual({ name: "add-mask", properties: "", message: ENCODED });
});

test("a secret that a build prints from the checkout's own settings or a variable reaches no report", async () => {
  const hosted = await Hosted.start(shop);
  hosted.commit("change", harmless());
  const event = hosted.pullRequest("change");
  const workspace = hosted.checkOut(event.env.GITHUB_SHA);
  git(workspace, "config", `http.${hosted.server}/.extraheader`, `AUTHORIZATION: ${authorization(TOKEN)}`);
  const env = { RAILS_MASTER_KEY: "0123456789abcdef", BUNDLE_GEMS__EXAMPLE__COM: 'user:pass"word', PLAIN: "staging" };
  const build = `cat ${workspace}/.git/config; echo "$RAILS_MASTER_KEY, $BUNDLE_GEMS__EXAMPLE__COM, $PLAIN"; false`;
  const run = await hosted.run(event, { build }, { workspace, env });

  for (const text of [run.output, run.summary, run.result.message, hosted.api.comments[0].body]) {
    expect(text).toContain("basic ***");
    expect(text).toContain("***, ***, staging");
    expect(text).not.toContain(ENCODED);
  }
});

test("the credential that the checkout kept fetches, also where the workspace has another owner", async () => {
  const hosted = await Hosted.start(shop);
  hosted.readers[0] = "a-wider-personal-token";
  hosted.commit("change", harmless());
  const event = hosted.pullRequest("change");
  expect(await hosted.run(event)).toMatchObject({ status: 1, errors: [expect.stringContaining("contents: read")] });

  const workspace = hosted.checkOut(event.env.GITHUB_SHA);
  git(workspace, "config", `http.${hosted.server}/.extraheader`, `AUTHORIZATION: ${authorization(hosted.readers[0])}`);
  // Only root can give files away, and container jobs run as root.
  if (process.getuid() === 0) execFileSync("chown", ["-R", "nobody", workspace]);
  const run = await hosted.run(event, { build: "git ls-files" }, { workspace });
  expect(run.outputs.status).toBe("passed");
});

test.each(["pull_request_target", "workflow_run"])("nothing of the project runs on %s", async (name) => {
  const ran = join(scratch(), "ran");
  const hosted = await Hosted.start({ ...shop, ".duel.rb": `File.write("${ran}", "")` });
  const run = await hosted.run(hosted.event(name), { base: "HEAD", force: true });

  expect(run).toMatchObject({ status: 1, errors: [expect.stringContaining(`does not measure on ${name}`)] });
  expect(() => readFileSync(ran)).toThrow("ENOENT");
});
