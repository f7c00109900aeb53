import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, execute, project, write } from "../support/projects.ts";
import { shop } from "../support/versions.ts";

test("a read-only tmp/duel is named, with what to do", async () => {
  const dir = write(project(shop()), { "tmp/duel/.gitignore": "*\n" });
  chmodSync(join(dir, "tmp/duel"), 0o555);
  // Root may write anywhere.
  const { status, stderr } = await execute("unshare", ["--map-user=1000", process.execPath, cli], dir);
  chmodSync(join(dir, "tmp/duel"), 0o755);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/permission denied.*tmp\/duel: make all of that writable/),
  ]);
});

test("too low a limit on open files is named, with no stack", async () => {
  // Forty slow rounds are due at once, so that their workers overlap.
  const script = 'ulimit -n 120; exec "$0" "$1" --force --jobs 40 --processes 40';
  const dir = project({ "duel/a_duel.rb": 'duel("a") { sleep 0.2 }' });
  const { status, stderr } = await execute("sh", ["-c", script, process.execPath, cli], dir);
  expect([status, stderr]).toEqual([2, expect.stringContaining("ulimit -n")]);
  expect(stderr).not.toContain("    at ");
});
