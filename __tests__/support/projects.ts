import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const cli = join(repository, "dist/cli.js");

/** A folder that is removed when the test ends. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "duel-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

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
  return execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits the files and returns the commit. */
export function commit(dir, files, message = "change") {
  write(dir, files);
  git(dir, "add", "-A");
  git(dir, "commit", "--allow-empty", "-m", message);
  return git(dir, "rev-parse", "HEAD");
}

/** A repository with `files` on main, and a checked-out branch that commits `change` on top. */
export function project(files, change = {}) {
  const dir = write(join(scratch(), "project"), {});
  git(dir, "init", "-b", "main");
  commit(dir, files, "baseline");
  git(dir, "switch", "-c", "change");
  commit(dir, change);
  return dir;
}

/** Runs the bundled command. `result` is its result file, and `output` both of its streams. */
export async function duel(dir, args = [], env = {}) {
  const json = join(scratch(), "result.json");
  const comparing = args.length === 0 || args[0].startsWith("-");
  const argv = [cli, ...args, ...(comparing ? ["--json", json] : [])];
  const options = { cwd: dir, env: { ...process.env, ...env }, maxBuffer: 1 << 26 };
  const ended = await new Promise((resolve) => {
    execFile(process.execPath, argv, options, (error, stdout, stderr) => {
      resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr, output: stdout + stderr });
    });
  });
  const result = existsSync(json) ? JSON.parse(readFileSync(json, "utf8")) : undefined;
  return { ...ended, result, benchmark: (name) => result.benchmarks.find((benchmark) => benchmark.name === name) };
}
