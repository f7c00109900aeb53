import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { Notes } from "../../src/history/notes.ts";
import { programsOnPath } from "../../src/system/programs.ts";
import { commit, git, scratch, write } from "../support/projects.ts";

const record = (name) => ({
  ...{ format: 1, kind: "push", series: "", base: "0" },
  benchmarks: [{ name, ratios: { cpu: 1.01 } }],
});

/** A server with two commits, and a way to clone it. */
function server() {
  const dir = scratch();
  git(dir, "init", "-b", "main");
  git(dir, "config", "uploadpack.allowFilter", "true");
  const commits = ["First", "Second"].map((message) => commit(dir, { file: message }, message));
  const clone = (...flags) => {
    const copy = scratch();
    git(dir, "clone", ...flags, `file://${dir}`, copy);
    return copy;
  };
  return { dir, commits, clone };
}

async function namesIn(dir) {
  const notes = new Notes(dir);
  await notes.fetch();
  const { commits, warnings } = await notes.read("HEAD");
  return { names: commits.map(({ records }) => records.map((it) => it.benchmarks[0].name).sort()), warnings };
}

test("twelve jobs that record at once lose nothing, in shallow and partial clones", async () => {
  const { dir, commits, clone } = server();
  const names = [..."abcdefghijkl"];
  const jobs = names.map((_, index) => new Notes(clone(index % 3 ? "--filter=blob:none" : "--depth=1")));
  await Promise.all(jobs.map((notes, index) => notes.add(commits[index < 3 ? 0 : 1], [record(names[index])])));
  expect(await namesIn(clone())).toEqual({ names: [names.slice(0, 3), names.slice(3)], warnings: [] });
  expect(git(dir, "notes", "--ref=duel", "show", commits[1]).split("\n")).toHaveLength(9);
});

test("lines that are damaged or from a newer Duel are warned of and kept, and the rest is read", async () => {
  const { dir, commits, clone } = server();
  const note = (text, at) => {
    const blob = git(dir, "hash-object", "-w", join(write(scratch(), { note: text }), "note"));
    git(dir, "notes", "--ref=duel", "add", "-C", blob, at);
  };
  note(`\ufeff${JSON.stringify({ ...record("edited"), later: 1 })}\r\n{"format":2}\r\n`, commits[0]);
  const negative = JSON.stringify(record("negative")).replace("1.01", "-1");
  note(`<<<<<<< \0\nnull\n${negative}\n{"format":1,"kind":"pu`, commits[1]);
  await new Notes(clone()).add(commits[1], [record("new")]);
  expect(await namesIn(clone())).toEqual({
    names: [["edited"], ["new"]],
    warnings: [
      expect.stringContaining(`${commits[1].slice(0, 12)} in refs/notes/duel is damaged.`),
      expect.stringContaining("newer Duel recorded for 1 commit"),
    ],
  });
  expect(git(dir, "notes", "--ref=duel", "show", commits[1])).toContain(`${negative}\n{"format":1,"kind":"pu\n`);
});

test("a kill at any command of git leaves the checkout as it was, and the server's notes whole", async () => {
  const { dir, commits, clone } = server();
  const checkout = write(clone(), { file: "Not committed" });
  await new Notes(clone()).add(commits[0], [record("earlier")]);
  git(checkout, "notes", "--ref=duel", "add", "-m", "Mine", "HEAD");
  git(checkout, "config", "core.splitIndex", "true");
  git(checkout, "config", "--add", "remote.origin.fetch", "+refs/notes/*:refs/notes/*");
  const state = () =>
    globSync("**", { cwd: checkout, dot: true, ignore: ".git/objects" })
      .sort()
      .map((path) => [path, readFileSync(join(checkout, path), "hex")]);
  const before = state();
  expect(before.map(([path]) => path)).toContain(".git/refs/notes/duel");

  // This git kills its parent as it starts the Nth command, which then runs on until the reaper ends it.
  const [real] = programsOnPath("git", process.env);
  const bin = write(scratch(), {
    git: `#!/bin/sh\necho >> "$COUNT"\n[ $(wc -l < "$COUNT") -eq "$N" ] && kill -9 $PPID\nexec ${real} "$@"\n`,
  });
  const script = join(bin, "add.mjs");
  const contents = `import { Notes } from "../../src/history/notes.ts";
    await new Notes(${JSON.stringify(checkout)}).add("${commits[1]}", [${JSON.stringify(record("later"))}]);`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, bundle: true, platform: "node", format: "esm", outfile: script });
  let runs = 0;
  for (let ending = [null]; ending[0] === null; runs++) {
    const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, N: runs + 1, COUNT: join(bin, `${runs}`) };
    ending = await once(spawn(process.execPath, [script], { env, stdio: "inherit" }), "exit");
    expect(state()).toEqual(before);
  }
  expect(runs).toBeGreaterThan(8);
  expect(await namesIn(checkout)).toEqual({ names: [["earlier"], ["later"]], warnings: [] });
  for (const repository of [dir, checkout]) git(repository, "fsck", "--strict");
});
