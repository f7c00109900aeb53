import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openCache } from "../../../src/ci/github/cache.ts";
import { cacheService } from "../../support/github/cache-service.ts";
import { scratch, write } from "../../support/projects.ts";

const started = process.cwd();

afterEach(() => {
  process.chdir(started);
  vi.unstubAllEnvs();
});

/** The cache of a new job, in a workspace of its own. */
function job({ env }, files = {}, kind = "push") {
  const workspace = write(scratch(), files);
  process.chdir(workspace);
  for (const [name, value] of Object.entries({ ...env, GITHUB_WORKSPACE: workspace, RUNNER_TEMP: scratch() })) {
    vi.stubEnv(name, value);
  }
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  return { cache: openCache({ workspace, trigger: { kind } }), at: (path) => join(workspace, path) };
}

describe.each([1, 2])("with version %i of the protocol", (protocol) => {
  test("restores into a workspace that has moved, whatever the folder and the key are called", async () => {
    const service = await cacheService(protocol);
    const [folder, key] = ["!gems [é]/*?/out", "a, b ".repeat(200)];
    const first = job(service, { [`${folder}/built`]: "binary" });
    await first.cache.save([first.at(folder)], key);

    const second = job(service);
    expect(await second.cache.restore([second.at(folder)], key.slice(0, 10))).toBe(false);
    expect(await second.cache.restore([second.at(folder)], key)).toBe(true);
    expect(readFileSync(second.at(`${folder}/built`), "utf8")).toBe("binary");
  });

  test("an entry that matches only as a prefix, or is corrupt, is a miss", async () => {
    const service = await cacheService(protocol);
    const { cache, at } = job(service, { "out/built": "binary" });
    await cache.save([at("out")], "longer");
    await cache.save([at("out")], "corrupt");
    service.entries[0].key += "-and-more";
    service.entries[1].archive = Buffer.from("not an archive");
    rmSync(at("out"), { recursive: true });

    expect(await cache.restore([at("out")], "longer")).toBe(false);
    expect(await cache.restore([at("out")], "corrupt")).toBe(false);
  });

  test("a series gives its latest entry, and an entry is never replaced", async () => {
    const service = await cacheService(protocol);
    for (const text of ["first", "second"]) {
      const { cache, at } = job(service, { list: text });
      await cache.save([at("list")], "fixed");
      await cache.saveLatest([at("list")], "series");
    }
    const { cache, at } = job(service);
    const text = () => readFileSync(at("list"), "utf8");
    expect([await cache.restoreLatest([at("list")], "series"), text()]).toEqual([true, "second"]);
    expect([await cache.restore([at("list")], "fixed"), text()]).toEqual([true, "first"]);
    expect(process.stdout.write).not.toHaveBeenCalledWith(expect.stringMatching(/^::(warning|error)/));
  });
});

test("saves nothing in a merge queue, and only warns of a folder that is missing", async () => {
  const service = await cacheService();
  const queued = job(service, { "out/built": "binary" }, "merge-queue");
  await queued.cache.save([queued.at("out")], "key");
  const empty = job(service);
  await empty.cache.save([empty.at("out")], "key");

  expect(service.entries).toEqual([]);
  expect(process.stdout.write).toHaveBeenCalledWith(expect.stringMatching(/^::warning::The cache could not be used/));
});
