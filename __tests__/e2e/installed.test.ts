import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, project, repository, scratch } from "../support/projects.ts";
import { onNewestRuby, toolsBin } from "../support/tools.js";
import { making, shop } from "../support/versions.ts";

test("the packed package installs with no network, and compares on the oldest and the newest Node and Ruby", async () => {
  const prefix = scratch();
  const npm = (...args) => execute("npm", [...args, "--offline", "--cache", join(prefix, "cache")], prefix);
  const packed = await npm("pack", "--silent", repository);
  const installed = await npm("install", "--global", "--prefix", prefix, `./${packed.stdout.trim()}`);
  expect(installed.status, packed.output + installed.output).toBe(0);

  const dir = project(shop(1), { "lib/shop.rb": making(2) });
  const duel = (args, env) => execute(join(prefix, "bin/duel"), args, dir, env);
  for (const PATH of [process.env.PATH, onNewestRuby().PATH].flatMap((path) => [path, `${toolsBin()}:${path}`])) {
    const { status, output } = await duel([], { PATH });
    expect([status, output]).toEqual([1, expect.stringContaining("allocations: 1 object → 2 objects")]);
  }
  // A process benchmark needs the launcher's source, which no bundle holds.
  const { status, output } = await duel(["--command", "nothing=true", "--filter", "nothing", "--limit", "100"]);
  expect([status, output]).toEqual([0, expect.stringContaining("no regressions in 1 benchmark")]);
});
