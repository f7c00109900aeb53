import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clean } from "../../src/trees/clean.ts";
import { repositoryIn } from "../support/files.js";
import { scratch, write } from "../support/projects.ts";
import { compareIn, making, shop } from "../support/versions.ts";

const bundled = { ...shop(), Gemfile: "gemspec\n" };

test("a project with colons in its path is compared in a copy, with its uncommitted edits, which clean removes", async () => {
  const top = scratch();
  const dir = write(repositoryIn(write(join(top, "12:30/a:b"), {}), bundled, {}), { "lib/shop.rb": making(3) });
  const result = await compareIn(dir, { build: "bundle exec ruby -e 'require %(shop)'" });

  expect([result.objects(), result.steps]).toEqual([[1, 3], expect.stringContaining("has a colon in it")]);
  await clean(dir);
  expect([readdirSync(top), readdirSync(join(top, "12:30"))]).toEqual([["12:30"], ["a:b"]]);
});

test("a colon inside the repository, which a copy would keep, is named as the cause", async () => {
  const files = Object.entries(bundled).map(([path, text]) => [`a:b/${path}`, text]);
  const dir = repositoryIn(scratch(), Object.fromEntries(files), {});
  expect((await compareIn(join(dir, "a:b"), { force: true })).message).toMatch(/^Bundler .* colon .*a:b\.$/);
});
