// Making projects on disk, for the tests and the benchmarks.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Writes files given as path => text. A null removes the file, and a `#!` line makes it executable. */
export function write(dir, files) {
  mkdirSync(dir, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (text === null) rmSync(path, { force: true });
    else writeFileSync(path, text, { mode: String(text).startsWith("#!") ? 0o755 : 0o644 });
  }
  return dir;
}

export function git(dir, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...identity, ...args], {
    cwd: dir,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 26,
  }).trim();
}

/** Commits the files and returns the commit. */
export function commit(dir, files, message = "change") {
  write(dir, files);
  git(dir, "add", "-A");
  git(dir, "commit", "--allow-empty", "-m", message);
  return git(dir, "rev-parse", "HEAD");
}

/** A repository in `parent` with `files` on main, and a checked-out branch that commits `change` on top. */
export function repositoryIn(parent, files, change = {}) {
  const dir = write(join(parent, "project"), {});
  git(dir, "init", "-b", "main");
  commit(dir, files, "baseline");
  git(dir, "switch", "-c", "change");
  commit(dir, change);
  return dir;
}
