import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installDependencies } from "../../src/build/dependencies.ts";
import { remove, textOf } from "../../src/system/files.ts";
import { scratch, write } from "../support/projects.ts";
import { folderCache } from "../support/versions.ts";

function installer(cache) {
  const context = { state: scratch(), front: { cache, progress() {} } };
  const installed = [];
  const get = (lock, side = "candidate", fails = false) => {
    const install = async (folder) => {
      installed.push(lock);
      write(folder, { library: lock });
      if (fails) throw new Error(side);
    };
    return installDependencies({ name: "tool", inputs: [lock], install }, { side, env: {} }, { ...context });
  };
  return { get, installed };
}

test("sides with equal lockfiles share one installation, and only the latest few are kept", async () => {
  const { get, installed } = installer();
  const [one, same, other] = await Promise.all([get("1"), get("1", "baseline"), get("2")]);
  expect([same, textOf(join(other, "library")), installed]).toEqual([one, "2", ["1", "2"]]);
  const all = [one, other];
  for (const lock of "3456") all.push(await get(lock));
  expect(all.filter(existsSync)).toHaveLength(4);
});

test("a new machine takes an installation from the cache, but never one that failed", async () => {
  const { get, installed } = installer(folderCache());
  const failures = await Promise.allSettled(["candidate", "baseline"].map((side) => get("1", side, true)));
  expect(failures.map(({ reason }) => reason.message)).toEqual(["candidate", "baseline"]);
  remove(await get("1"));
  expect([textOf(join(await get("1"), "library")), installed.length]).toEqual(["1", 3]);
});
