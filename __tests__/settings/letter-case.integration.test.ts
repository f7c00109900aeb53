import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseOptions } from "../../src/settings/options.ts";
import { commitOrFolder } from "../../src/trees/baseline.ts";
import { openRepository } from "../../src/trees/repository.ts";
import { scratch, write } from "../support/projects.ts";

// As on macOS, a folder answers to any letter case, and only the native realpath gives the one on the disk.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const onDisk = (path) => path.replace(/\/shop\b/i, "/Shop");
  const realpathSync = (path) => fs.realpathSync(onDisk(path)) && path;
  realpathSync.native = (path) => fs.realpathSync(onDisk(path));
  return { ...fs, realpathSync, statSync: (path, options) => fs.statSync(onDisk(path), options) };
});

test("folders and files that are typed in another case get the one that git reports", async () => {
  const top = write(scratch(), { "Shop/other.rb": "" });
  const [typed, real] = [join(top, "SHOP"), join(top, "Shop")];
  const options = parseOptions({ candidate: typed, config: join(typed, "other.rb") }, (name) => name, {});

  expect(options).toMatchObject({ project: real, config: join(real, "other.rb") });
  expect(await commitOrFolder(typed, await openRepository(top), "It")).toEqual({ folder: real });
});
