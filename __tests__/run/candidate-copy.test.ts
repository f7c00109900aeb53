import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noFacts } from "../../src/result/stopped.ts";
import { examineChange } from "../../src/run/change.ts";
import { judge } from "../../src/run/judge.ts";
import { prepare } from "../../src/run/preparation.ts";
import { RunScope } from "../../src/run/scope.ts";
import { parseOptions } from "../../src/settings/options.ts";
import { walk } from "../../src/system/files.ts";
import { clean } from "../../src/trees/clean.ts";
import { besidePath, ownersOf } from "../../src/trees/owned-trees.ts";
import { commit, git, project, scratch, write } from "../support/projects.ts";
import { configure, gemspec, gitState, making, shop } from "../support/versions.ts";

async function copyOf(dir, flags = {}, use = async () => {}) {
  const options = parseOptions({ candidate: dir, jobs: "1", force: true, ...flags }, (name) => `--${name}`, {});
  const scope = new RunScope(options, { env: process.env, progress() {} });
  try {
    const run = await scope.open();
    const facts = noFacts();
    const comparison = await prepare(run, await examineChange(run, facts, async () => {}), facts);
    const trees = await comparison.cleanTrees();
    await use({ ...comparison, ...trees });
    return trees?.versions.candidate;
  } finally {
    await scope.close();
  }
}

const command = { command: ["nothing=true"] };

test("the copy has the candidate's files and its build, and nothing that lies about", async () => {
  const dir = project({ ".gitignore": "*.log\nout/\n", "main.c": "old", gone: "", "data.txt": "" });
  git(dir, "rm", "-q", "gone");
  write(dir, {
    "main.c": "edited",
    "new.py": "open('rules.txt')",
    "rules.txt": "",
    "src/table.csv": "",
    "dump.sql.gz": "",
    "old.log": "",
    "out/old": "",
  });
  write(dir, { "staged.txt": "" });
  git(dir, "add", "staged.txt");
  const before = gitState(dir);
  const { root } = await copyOf(dir, {
    ...command,
    build: "mkdir -p out; touch out/both; test -e gone || touch out/new",
  });

  const tracked = [".gitignore", "data.txt", "main.c", "staged.txt"];
  expect(walk(root).sort()).toEqual([...tracked, "new.py", "out/both", "out/new", "rules.txt", "src/table.csv"].sort());
  expect(git(root, "ls-files").trim().split("\n")).toEqual(tracked);
  expect(readFileSync(join(root, "main.c"), "utf8")).toBe("edited");
  expect(statSync(join(root, "main.c")).nlink).toBe(1);
  expect(root).toHaveLength(dir.length);
  expect(gitState(dir)).toBe(before);
});

test("a later run brings the copy up to date, and duel clean removes it", async () => {
  const dir = project({ "a.txt": "a", "b/c.txt": "c", "same.txt": "" });
  const { root } = await copyOf(dir, command);
  const { ino } = statSync(join(root, "same.txt"));
  write(root, { "a.txt": "x", "left.o": "" });
  rmSync(join(dir, "b"), { recursive: true });
  commit(dir, { b: "now a file" });

  expect((await copyOf(dir, command)).root).toBe(root);
  expect(walk(root).sort()).toEqual(["a.txt", "b", "same.txt"]);
  expect(readFileSync(join(root, "a.txt"), "utf8")).toBe("a");
  expect(statSync(join(root, "same.txt")).ino).toBe(ino);
  expect(git(root, "status", "--porcelain").trim()).toBe("");
  expect(await clean(dir)).toContain(root);
  expect(existsSync(root)).toBe(false);
});

test("submodules come along", async () => {
  const dir = project({ "a.txt": "" });
  git(dir, "-c", "protocol.file.allow=always", "submodule", "add", "-q", project({ "inner.txt": "" }), "sub");
  write(dir, { "sub/stray.txt": "" });
  const { root } = await copyOf(dir, command);
  expect(walk(root).sort()).toEqual([".gitmodules", "a.txt", "sub/inner.txt"]);
  expect(git(join(root, "sub"), "ls-files").trim()).toBe("inner.txt");
});

test("beside a folder, everything is copied, and a place that is taken is left alone", async () => {
  const dir = write(scratch(), { "project/a.txt": "", "project/any.log": "", "old/a.txt": "" });
  const candidate = join(dir, "project");
  const taken = write(besidePath(candidate, ownersOf(candidate)[1]), { mine: "" });
  const { root } = await copyOf(candidate, { ...command, base: join(dir, "old") });
  expect(root).toBe(join(candidate, "tmp/duel/copy"));
  expect(walk(root).sort()).toEqual(["a.txt", "any.log"]);
  expect(walk(taken)).toEqual(["mine"]);
});

test("the copy runs its own code, under its own bundle and the candidate's variables", async () => {
  const dir = project({
    ...shop(),
    "shop.gemspec": gemspec("shop", 's.files = `git ls-files`.split("\\n")'),
    Gemfile: "gemspec\n",
    ".duel.rb": configure('c.prepare(:version) { |version| { "WHOSE" => version.name.to_s } }'),
  });
  write(dir, { "lib/shop.rb": making(2) });
  const { root, env } = await copyOf(dir, {}, async (comparison) => {
    write(comparison.versions.candidate.root, { "lib/shop.rb": making(7) });
    const { candidate, n } = (await judge(comparison)).benchmarks[0].counted.allocations;
    expect(Math.round(candidate / n)).toBe(7);
  });
  expect(env).toMatchObject({ WHOSE: "candidate", PWD: root, DUEL_CANDIDATE_ROOT: dir });
  const script = 'require "shop"; print Shop.method(:work).source_location.first';
  const loaded = execFileSync("bundle", ["exec", "ruby", "-e", script], { cwd: root, env, encoding: "utf8" });
  expect(loaded).toBe(join(root, "lib/shop.rb"));
});
