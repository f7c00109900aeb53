import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { walk } from "../../src/system/files.ts";
import { besidePath, ownersOf } from "../../src/trees/owned-trees.ts";
import { commit, project, repository, scratch, write } from "../support/projects.ts";
import { compareIn, counting, folderCache, making, shop } from "../support/versions.ts";

const KEY = "0f3a9c1d7e5b42688d1c2b3a4f5e6d70";
const TOKEN = "tk9Zq4w8Lm2xV7";
const LOCAL = {
  ".env": `SHOP_TOKEN=${TOKEN}\n`,
  "Gemfile.local": "# More gems.\n",
  "config/master.key": `${KEY}\n`,
  "config/initializers/secret.rb": `Shop::SECRET_KEY = "${KEY.toUpperCase()}"\n`,
};
const IGNORED = [...Object.keys(LOCAL), "config/database.yml", "lib/made.rb", "/log", "/tmp", "/out"].join("\n");

/** A benchmark that raises unless its side has all that the application needs, and keeps the key private. */
const BOOT = `${JSON.stringify([...Object.keys(LOCAL), "config/database.yml"])}.each { File.read(_1) }
%w[log tmp/pids].each { File.write("#{_1}/written", "") }
raise "readable" unless File.identical?(".", ENV["DUEL_CANDIDATE_ROOT"]) || File.stat("config/master.key").mode & 0o077 == 0
${counting()}`;

function application(benchmark = BOOT, after = {}) {
  const dir = project(
    { ...shop(), ".gitignore": IGNORED, "config/environment.rb": "", "duel/shop_duel.rb": benchmark },
    { "lib/shop.rb": making(2), ...after },
  );
  for (const folder of ["log", "tmp/pids"]) mkdirSync(join(dir, folder), { recursive: true });
  symlinkSync(join(write(scratch(), { "database.yml": "" }), "database.yml"), join(dir, "config/database.yml"));
  return write(dir, { ...LOCAL, "lib/made.rb": "" });
}

const holdingSecrets = (folder) =>
  walk(folder).filter((path) => {
    const text = path.includes(".") ? readFileSync(join(folder, path), "latin1").toLowerCase() : "";
    return [KEY, TOKEN.toLowerCase()].some((secret) => text.includes(secret));
  });
const leftIn = (dir) => ownersOf(dir).flatMap((owner) => holdingSecrets(besidePath(dir, owner)));

test("every tree borrows the ignored settings and folders, but no code, and keeps no secret", async () => {
  const dir = application(BOOT, { "config/new.rb": "" });
  const result = await compareIn(dir);
  expect([result.status, result.objects(), result.warnings]).toEqual(["failed", [1, 2], []]);
  const [baseline, copy] = ownersOf(dir).map((owner) => besidePath(dir, owner));
  expect(existsSync(join(copy, "tmp/pids/written"))).toBe(true);
  expect(walk(baseline).filter((path) => /^(config|lib)\//.test(path))).toEqual([
    "config/environment.rb",
    "lib/shop.rb",
  ]);

  commit(dir, {
    "lib/shop.rb": making(3),
    "duel/shop_duel.rb": BOOT.replace('File.identical?(".", ENV["DUEL_CANDIDATE_ROOT"]) || ', ""),
  });
  expect((await compareIn(dir, { base: "HEAD~" }, { candidate: "HEAD" })).objects()).toEqual([2, 3]);
  expect(leftIn(dir)).toEqual([]);
  expect(readFileSync(join(dir, "config/master.key"), "utf8")).toBe(`${KEY}\n`);
});

test("a secret is blanked in the result, and a build that holds one is not cached", async () => {
  const dir = application(`duel("work") { raise File.read(".env") + File.read("config/master.key") }`);
  const cache = folderCache();
  const told: unknown[] = [];
  const front = { cache, progress: (event) => told.push(event) };
  const build = (source) => compareIn(dir, { build: `mkdir -p out; cp ${source} out/made.txt` }, front);
  const result = JSON.stringify(await build("config/initializers/secret.rb"));
  expect(result).toContain("SHOP_TOKEN=***");
  expect(JSON.stringify(told)).toContain("SHOP_TOKEN=***");
  expect([result.includes(KEY), result.includes(TOKEN), walk(cache.folder)]).toEqual([false, false, []]);

  await build("Gemfile.local");
  expect(walk(cache.folder).join()).toContain("out/made.txt");
  expect(holdingSecrets(cache.folder)).toEqual([]);
});

test("the copies are removed when Duel is killed", async () => {
  const dir = application('duel("work") { sleep }');
  const child = spawn(process.execPath, [join(repository, "dist/cli.js")], { cwd: dir, stdio: "ignore" });
  try {
    await vi.waitFor(() => expect(leftIn(dir)).toHaveLength(3), 60_000);
  } finally {
    child.kill("SIGKILL");
  }
  await vi.waitFor(() => expect(leftIn(dir)).toEqual([]), 60_000);
});
