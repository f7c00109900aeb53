import { existsSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clean } from "../../src/trees/clean.ts";
import { besidePath, ownersOf } from "../../src/trees/owned-trees.ts";
import { commit, git, project, scratch, write } from "../support/projects.ts";
import { cloneOf, compareIn, configure, counting, gemspec, gitState, making, shop } from "../support/versions.ts";

const slower = { "lib/shop.rb": making(2) };

describe("which commit", () => {
  test("is where the branch left main, whatever main did since, and uncommitted edits count", async () => {
    const dir = project(shop(1), slower);
    const left = git(dir, "rev-parse", "main");
    git(dir, "switch", "main");
    commit(dir, { "lib/shop.rb": making(9) });
    git(dir, "switch", "change");
    write(dir, { "lib/shop.rb": making(3) });
    const result = await compareIn(dir, { confidence: undefined, causes: undefined });
    expect(result.objects()).toEqual([1, 3]);
    expect(result).toMatchObject({
      status: "failed",
      baseline: { commit: left, ruby: expect.stringMatching(/^ruby \d/) },
      candidate: { commit: git(dir, "rev-parse", "HEAD") },
      settings: { limit: 1.05, confidence: 0.99, directory: "", arguments: [] },
    });
  });

  test("follows origin's default branch, c.main_branch for a stacked branch, and --base", async () => {
    const origin = project(shop(1));
    git(origin, "switch", "-c", "trunk");
    commit(origin, slower);
    const dir = cloneOf(origin);
    git(dir, "switch", "-c", "lower");
    commit(dir, { "lib/shop.rb": making(3) });
    git(dir, "switch", "-c", "upper");
    commit(dir, { "lib/shop.rb": making(4) });
    expect((await compareIn(dir)).objects()).toEqual([2, 4]);
    expect((await compareIn(dir, { base: "main" })).objects()).toEqual([1, 4]);
    write(dir, { ".duel.rb": configure('c.main_branch = "lower"') });
    expect((await compareIn(dir)).objects()).toEqual([3, 4]);
  });

  test("on the main branch, is what was last pushed", async () => {
    const origin = project(shop(1));
    git(origin, "switch", "main");
    const dir = cloneOf(origin);
    commit(dir, slower);
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
  });

  test("last-release is the newest matching tag that HEAD descends from", async () => {
    const dir = project(shop(1));
    const none = await compareIn(dir, { base: "last-release" });
    expect(none).toMatchObject({ status: "nothing_to_compare", message: expect.stringContaining("c.release_tags") });

    git(dir, "tag", "shop-1.0");
    expect((await compareIn(dir, { base: "last-release" })).message).toContain("It does descend from shop-1.0.");

    git(dir, "tag", "v9.0");
    commit(dir, slower);
    git(dir, "tag", "-a", "-m", "release", "v10.0");
    git(dir, "switch", "-c", "elsewhere");
    commit(dir, { "lib/shop.rb": making(7) });
    git(dir, "tag", "v11.0");
    git(dir, "switch", "change");
    commit(dir, { "lib/shop.rb": making(3) });
    git(dir, "tag", "nightly");
    commit(dir, { "lib/shop.rb": making(4) });
    expect((await compareIn(dir, { base: "last-release" })).objects()).toEqual([2, 4]);
    write(dir, { ".duel.rb": configure('c.release_tags = ["v*", "night*"]') });
    expect((await compareIn(dir, { base: "last-release" })).objects()).toEqual([3, 4]);
  });

  test("a folder is copied, needs no git, and is not written to", async () => {
    const parent = scratch();
    const before = write(join(parent, "the old one"), { ...shop(1), "duel/shop_duel.rb": counting("nil") });
    const after = write(join(parent, "new"), shop(2));
    const result = await compareIn(after, { base: before });
    expect(result.objects()).toEqual([1, 2]);
    expect(result).toMatchObject({ baseline: { commit: null }, settings: { base: "../the old one" } });
    expect(readdirSync(before)).toEqual(["duel", "lib", "shop.gemspec"]);
    expect(readFileSync(join(before, "duel/shop_duel.rb"), "utf8")).toBe(counting("nil"));

    const { mtime } = statSync(join(before, "lib/shop.rb"));
    write(before, { "lib/shop.rb": making(5) });
    utimesSync(join(before, "lib/shop.rb"), mtime, mtime);
    expect((await compareIn(after, { base: before })).objects()).toEqual([5, 2]);
    expect((await compareIn(after, { base: write(before, shop(2)) })).status).toBe("nothing_to_compare");
  });
});

describe("when there is no baseline", () => {
  const refused = async (dir, flags = {}) => {
    const { status, message } = await compareIn(dir, flags);
    expect(status).toBe("error");
    return message;
  };

  test("outside git, before the first commit, and with no main branch", async () => {
    const dir = write(join(scratch(), "project"), shop());
    expect(await refused(dir)).toMatch(/not in a git repository.*--base DIR.*c\.main_branch/);
    git(dir, "init", "-b", "trunk");
    expect(await refused(dir)).toMatch(/no commits.*--base DIR.*c\.main_branch/);
    commit(dir, {});
    expect(await refused(dir)).toMatch(/no branch named main or master.*c\.main_branch.*--base DIR/);
    expect(await refused(dir, { base: "--output=x" })).toMatch(
      /"--output=x" \(--base\) is neither a commit nor a folder/,
    );
  });

  test("in a shallow clone", async () => {
    const origin = project(shop(), slower);
    git(origin, "tag", "v1", "main");
    const advice = /fetch-depth: 0.*GIT_DEPTH: 0/;
    const dir = cloneOf(origin, "--depth=1");
    expect(await refused(dir, { base: "last-release" })).toMatch(advice);
    git(dir, "remote", "set-head", "origin", "--delete");
    expect(await refused(dir)).toMatch(advice);
    git(dir, "fetch", "--depth=1", "origin", "main:main");
    expect(await refused(dir)).toMatch(/no commit in common.*fetch-depth: 0.*GIT_DEPTH: 0/);
  });
});

describe("the baseline's tree", () => {
  test("has a path as long as the project's, in characters and in bytes", () => {
    const name = fc.string({ unit: fc.constantFrom(..."ab-_. 1éü日本😀"), minLength: 1, maxLength: 60 });
    fc.assert(
      fc.property(
        name.filter((text) => !/^\.\.?$/.test(text)),
        (text) => {
          const beside = besidePath(`/code/${text}`, `/code/${text}`);
          expect(dirname(beside)).toBe("/code");
          expect([...basename(beside)]).toHaveLength([...text].length);
          expect(Buffer.byteLength(basename(beside))).toBe(Buffer.byteLength(text));
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  test("is a repository of its own, is mended between runs, leaves git as it was, and goes with clean", async () => {
    const dir = project({ ...shop(1), "lib/extra.rb": "", ".gitignore": "*.log\n" }, slower);
    git(dir, "tag", "v1", "main");
    write(dir, { "notes.txt": "stashed" });
    git(dir, "stash", "-u");
    write(dir, { "staged.txt": "staged", "debug.log": "mine", "tmp/duel/mine.txt": "mine" });
    git(dir, "add", "staged.txt");
    write(dir, {
      "tmp/duel/.gitignore": "*\n",
      ".git/hooks/post-index-change": "#!/bin/sh\ntest -z $GIT_WORK_TREE || touch hooked\n",
    });
    const [state, index] = [gitState(dir), readFileSync(join(dir, ".git/index"))];
    const tree = besidePath(dir, dir);

    const first = await compareIn(dir);
    expect([first.objects(), first.warnings]).toEqual([[1, 2], []]);
    expect(git(tree, "describe", "--tags")).toBe("v1");
    expect(git(tree, "ls-files", "lib")).toBe("lib/extra.rb\nlib/shop.rb");
    write(tree, { "lib/shop.rb": making(8), "lib/extra.rb": null, "lib/stray.rb": "", ".git/index.lock": "" });
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
    expect(readdirSync(join(tree, "lib"))).toEqual(["extra.rb", "shop.rb"]);
    write(tree, { ".git/index": "garbage" });
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
    expect(existsSync(join(tree, "hooked"))).toBe(false);
    expect(readFileSync(join(dir, ".git/index"))).toEqual(index);
    expect(gitState(dir)).toBe(state);

    expect(await clean(dir)).toEqual([tree, besidePath(dir, ownersOf(dir)[1]), join(dir, "tmp/duel")]);
    expect(readdirSync(dirname(dir))).toEqual(["project"]);
    expect(readdirSync(join(dir, "tmp/duel"))).toEqual([".gitignore", "mine.txt"]);
    expect(await clean(dir)).toEqual([]);
  });

  test("goes to tmp/duel/base if its place is taken, and what is there is kept", async () => {
    const dir = project(shop(1), slower);
    const taken = write(besidePath(dir, dir), { "mine.txt": "mine" });
    const result = await compareIn(dir);
    expect(result.objects()).toEqual([1, 2]);
    expect(result.warnings).toEqual([expect.stringMatching(/tmp\/duel\/base.*is taken.*differ in length/)]);
    expect(git(dir, "status", "--porcelain")).toBe("");
    await clean(dir);
    expect(readdirSync(taken)).toEqual(["mine.txt"]);
    expect(existsSync(join(dir, "tmp/duel"))).toBe(false);
  });

  test("is made from a linked worktree, and from inside a git hook", async () => {
    const main = project(shop(1));
    const dir = join(dirname(main), "linked");
    git(main, "worktree", "add", "-b", "linked", dir);
    write(dir, { ...slower, "duel/shop_duel.rb": `raise if ENV["GIT_INDEX_FILE"]\n${counting()}` });
    const result = await compareIn(dir, {}, { env: { GIT_INDEX_FILE: join(main, ".git/index") } });
    expect(result.objects()).toEqual([1, 2]);
  });

  test("never follows one of the baseline's links out of it", async () => {
    const outside = write(scratch(), { "shop_duel.rb": "mine" });
    const dir = project({ ...shop(1), "duel/shop_duel.rb": null });
    renameSync(join(dir, "duel"), join(scratch(), "duel"));
    symlinkSync(outside, join(dir, "duel"));
    const base = commit(dir, {});
    git(dir, "rm", "duel");
    write(dir, shop(2));
    expect((await compareIn(dir, { base })).objects()).toEqual([1, 2]);
    expect(readFileSync(join(outside, "shop_duel.rb"), "utf8")).toBe("mine");
  });
});

describe("a project in a subdirectory", () => {
  const inside = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

  test("with spaces and accents, has its sibling gem watched and its own copy of it", async () => {
    const files = {
      ...inside("gems/café crème", {
        ...shop(),
        "lib/shop.rb": 'require "till"\nShop = Till\n',
        Gemfile: 'gemspec\ngem "till", path: "../till"\n',
      }),
      ...inside("gems/till", { "till.gemspec": gemspec("till"), "lib/till.rb": making(1, "Till") }),
    };
    const top = project(files, { "gems/till/lib/till.rb": making(2, "Till") });
    const result = await compareIn(join(top, "gems/café crème"), {}, { env: { LANG: "C", LC_ALL: "C" } });
    expect(result.objects()).toEqual([1, 2]);
    expect(result.settings.directory).toBe("gems/café crème");
    expect(git(top, "status", "--porcelain")).toBe("");
  });

  test("that the baseline lacks has every benchmark skipped, and passes", async () => {
    const files = {
      ...shop(),
      "duel/free_duel.rb": counting("nil", "free"),
      ".duel.rb": configure('c.build = "test -d lib"'),
    };
    const top = project({ "README.md": "" }, inside("shop", files));
    const result = await compareIn(join(top, "shop"));
    expect(result.status).toBe("nothing_to_compare");
    expect(result.benchmarks.map(({ skipped }) => skipped)).toEqual(Array(2).fill("The baseline has no shop."));
  });

  test("in a sparse checkout has a baseline that is as sparse", async () => {
    const top = project({ ...inside("shop", shop(1)), "big/data": "x" }, inside("shop", slower));
    const dir = join(top, "shop");
    git(top, "sparse-checkout", "set", "--sparse-index", "shop");
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
    expect(readdirSync(besidePath(top, dir))).toEqual([".git", "shop"]);
    git(top, "sparse-checkout", "disable");
    await compareIn(dir);
    expect(readdirSync(besidePath(top, dir))).toEqual([".git", "big", "shop"]);
  });
});

test("a partial clone fetches what the baseline needs", async () => {
  const origin = project(shop(1), slower);
  git(origin, "config", "uploadpack.allowFilter", "true");
  const dir = cloneOf(origin, "--filter=blob:none");
  expect((await compareIn(dir, { base: "origin/main" })).objects()).toEqual([1, 2]);
});

describe("submodules", () => {
  const allowed = ["-c", "protocol.file.allow=always"];

  /** A project whose change moves its submodule from making one object to making two. */
  function movingSubmodule() {
    const engine = project({ "engine.rb": making(1) }, { "engine.rb": making(2) });
    const dir = project({ ...shop(), "lib/shop.rb": 'require_relative "engine/engine"\n' });
    git(dir, ...allowed, "submodule", "add", `file://${engine}`, "lib/engine");
    git(join(dir, "lib/engine"), "checkout", "origin/main");
    git(dir, "branch", "-f", "main", commit(dir, {}));
    git(join(dir, "lib/engine"), "checkout", "origin/change");
    commit(dir, {});
    return dir;
  }

  test("each side has its own", async () => {
    const dir = movingSubmodule();
    const state = gitState(dir) + gitState(join(dir, "lib/engine"));
    expect((await compareIn(dir)).objects()).toEqual([1, 2]);
    expect(gitState(dir) + gitState(join(dir, "lib/engine"))).toBe(state);
  });

  test("one is fetched if the project's is shallow, or if the change removed it", async () => {
    const origin = movingSubmodule();
    const dir = cloneOf(origin);
    git(dir, ...allowed, "submodule", "update", "--init", "--depth=1");
    expect((await compareIn(dir, { base: "origin/main" })).objects()).toEqual([1, 2]);

    git(origin, "rm", "lib/engine");
    commit(origin, { "lib/shop.rb": making(3) });
    expect((await compareIn(cloneOf(origin), { base: "origin/main" })).objects()).toEqual([1, 3]);
  });

  test("one that is gone is the baseline's fault, which a label can accept", async () => {
    const origin = movingSubmodule();
    git(origin, "config", "-f", ".gitmodules", "submodule.lib/engine.url", `file://${origin}/gone`);
    git(origin, "branch", "-f", "main", commit(origin, {}));
    git(origin, "rm", "lib/engine");
    commit(origin, { "lib/shop.rb": making(3) });
    const { unprepared, message } = await compareIn(cloneOf(origin), { base: "origin/main" });
    expect([unprepared, message]).toEqual(["baseline", expect.stringContaining("submodule lib/engine")]);
  });
});

test("LFS files are content where the project's are, and pointers where its are", async () => {
  const dir = project({ ...shop(), "lib/shop.rb": `SIZE = File.read("lib/size.bin").to_i\n${making("SIZE")}` });
  git(dir, "lfs", "install", "--local");
  git(dir, "lfs", "track", "*.bin");
  git(dir, "branch", "-f", "main", commit(dir, { "lib/size.bin": "1", "other.bin": "other" }));
  commit(dir, { "lib/size.bin": "2" });
  const other = () => readFileSync(join(besidePath(dir, dir), "other.bin"), "utf8");

  expect((await compareIn(dir)).objects()).toEqual([1, 2]);
  expect(other()).toBe("other");
  write(dir, { "other.bin": `${git(dir, "show", "HEAD:other.bin")}\n` });
  expect((await compareIn(dir)).objects()).toEqual([1, 2]);
  expect(other()).toMatch(/^version /);
});
