import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesOf } from "../../../bench/support.js";
import { TOKEN } from "../../support/github/api.ts";
import { cacheService } from "../../support/github/cache-service.ts";
import { authorization } from "../../support/github/git-server.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { harmless, library, shop } from "../../support/github/shop.ts";
import { commit, git, repository, scratch, write } from "../../support/projects.ts";
import { newestRubyBin } from "../../support/tools.js";

test("a push to the default branch caches the build that pull requests need, and a damaged one changes no verdict", async () => {
  const hosted = await Hosted.start({ ...shop, "lib/shop.rb": null, "src/shop.rb": library(2)["lib/shop.rb"] });
  const cache = await cacheService();
  const log = join(scratch(), "builds");
  const build = `mkdir -p lib; cp src/shop.rb lib; grep -o "([0-9])" src/shop.rb >>${log}`;
  const run = async (event, inputs) => {
    writeFileSync(log, "");
    const { result } = await hosted.run(event, { build, watch: "src", ...inputs }, { env: cache.env });
    return [result.status, ...readFileSync(log, "utf8").trim().split("\n").sort()];
  };
  hosted.commit("main", { "README.md": "Nothing to measure" });
  expect(await run(hosted.push("main", hosted.first))).toEqual(["nothing_to_compare", "(2)", "(2)"]);

  hosted.commit("change", { "src/shop.rb": library(3)["lib/shop.rb"] });
  const event = hosted.pullRequest("change");
  expect(await run(event)).toEqual(["failed", "(3)"]);
  expect(await run(event, { cache: false })).toEqual(["failed", "(2)", "(3)"]);
  for (const entry of cache.entries) entry.archive = entry.archive.subarray(0, -30);
  expect(await run(event)).toEqual(["failed", "(2)", "(3)"]);
});

test("a change of .ruby-version runs each side on its own Ruby, one of them from the tool cache", async () => {
  const hosted = await Hosted.start({ ...shop, ".ruby-version": "3.1\n" });
  hosted.commit("change", { ".ruby-version": "4.0\r\n" });
  const prefix = `Ruby/4.0.0/${process.arch}`;
  const RUNNER_TOOL_CACHE = write(scratch(), {
    [`${prefix}/bin/ruby`]: `#!/bin/sh\nexec ${newestRubyBin()}/ruby "$@"\n`,
    [`${prefix}.complete`]: "",
  });
  const event = hosted.pullRequest("change");
  const rubies = ({ result }) => [result.baseline.ruby, result.candidate.ruby].map((name) => name?.slice(0, 8));

  const unset = await hosted.run(event, {}, { env: { RUNNER_TOOL_CACHE, PATH: "/usr/bin:/bin" } });
  expect(rubies(unset)).toEqual(["ruby 3.1", "ruby 4.0"]);
  const leg = await hosted.run(event, { force: true }, { env: { RUNNER_TOOL_CACHE } });
  expect(rubies(leg)).toEqual(["ruby 3.1", "ruby 3.1"]);
});

test("the baseline's commit of a private submodule is fetched with the token, though its address is SSH's", async () => {
  const hosted = await Hosted.start(harmless());
  const inner = write(join(hosted.dir, "../inner"), {});
  git(inner, "init");
  const [before, after] = [2, 3].map((objects) => commit(inner, library(objects)));
  const pointAt = (branch, sha) => {
    hosted.commit(branch, {
      ...shop,
      "lib/shop.rb": 'require_relative "inner/lib/shop"',
      ".gitmodules": '[submodule "inner"]\npath = lib/inner\nurl = git@127.0.0.1:acme/inner\n',
    });
    hosted.git("update-index", "--add", "--cacheinfo", `160000,${sha},lib/inner`);
    hosted.git("commit", "-m", "Move the submodule");
  };
  pointAt("main", before);
  pointAt("change", after);
  const event = hosted.pullRequest("change");
  const workspace = hosted.checkOut(event.env.GITHUB_SHA);
  git(workspace, "clone", "--depth=1", `file://${inner}`, "lib/inner");
  const { result } = await hosted.run(event, {}, { workspace, env: { GIT_SSH_COMMAND: "false" } });

  expect(result.benchmarks, result.message).toMatchObject([{ name: "total", regressed: ["allocations"] }]);
});

test.each(["token", "kept credential"])("the baseline's LFS files are fetched with the %s, sent once", async (kind) => {
  const hosted = await Hosted.start({ ...shop, ".gitattributes": "*.bin filter=lfs -text\n" });
  hosted.git("lfs", "install", "--local", "--skip-repo");
  const reading = { "lib/shop.rb": library("SIZE")["lib/shop.rb"].replace("\n", '\n  SIZE = File.size("data.bin")\n') };
  hosted.commit("main", { ...reading, "data.bin": "12" });
  hosted.commit("change", { "data.bin": "123" });
  const event = hosted.pullRequest("change");
  const workspace = write(hosted.checkOut(event.env.GITHUB_SHA), { "data.bin": "123" });
  if (kind !== "token")
    git(workspace, "config", `http.${hosted.server}/.extraheader`, `AUTHORIZATION: ${authorization(TOKEN)}`);
  const { result } = await hosted.run(event, { watch: "data.bin" }, { workspace });

  expect(result.benchmarks, result.message).toMatchObject([{ name: "total", regressed: ["allocations"] }]);
});

test("the sample plugin catches a regression, and its details of both sides reach the summary and the comment", async () => {
  const files = filesOf(join(repository, "examples/plugin"));
  const hosted = await Hosted.start(Object.fromEntries(Object.entries(files).filter(([path]) => !/^tmp\//.test(path))));
  const slower = String(files["lib/prices.rb"]).replace(
    'ask("MGET", *skus)',
    'skus.flat_map { |sku| ask("GET", sku) }',
  );
  hosted.commit("change", { "lib/prices.rb": slower });
  const run = await hosted.run(hosted.pullRequest("change"));

  expect(run).toMatchObject({ status: 1, result: { plugins: ["kv"] } });
  for (const text of [run.summary, hosted.api.comments[0].body]) expect(text).toMatch(/kv_commands.*1× MGET.*3× GET/s);
});
