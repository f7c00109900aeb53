import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { markdownTable } from "markdown-table";
import { runDuel } from "../__tests__/support/command.js";
import { repositoryIn } from "../__tests__/support/files.js";
import { installed, onNewestRuby } from "../__tests__/support/tools.js";

export { cli, execute, repository } from "../__tests__/support/command.js";
export { commit, git, write } from "../__tests__/support/files.js";
export { must } from "../__tests__/support/rails.js";
export { installed, newestRubyBin, onNewestRuby, toolsBin } from "../__tests__/support/tools.js";

const everything = realpathSync(mkdtempSync(join(tmpdir(), "duel-bench-")));
process.on("exit", () => rmSync(everything, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A folder that is removed when the benchmark ends. */
export const scratch = () => mkdtempSync(join(everything, "s"));

/** A repository with `files` on main, and a checked-out branch that commits `change` on top. */
export const gitProject = (files, change = {}) => repositoryIn(scratch(), files, change);

/** Runs the bundled command: `{ status, output, seconds, result, benchmark(name) }`. */
export const duel = (dir, args = [], env = {}) => runDuel(scratch(), dir, args, env);

/** The folder of a gem's unpacked release, downloaded once. Copy it before changing it. */
export function fetchGem(name, version) {
  const home = join(installed, "releases");
  const dir = join(home, `${name}-${version}`);
  if (!existsSync(dir)) {
    mkdirSync(home, { recursive: true });
    execFileSync("gem", ["fetch", name, "--version", version, "--platform", "ruby"], { cwd: home, stdio: "pipe" });
    execFileSync("gem", ["unpack", `${name}-${version}.gem`], { cwd: home, stdio: "pipe" });
  }
  return dir;
}

/** How to run the `duel` gem, a peer that needs the newest Ruby. It is installed on first use. */
export function peerGem() {
  const home = join(installed, "peer");
  const [command, env] = [join(home, "bin/duel"), { ...onNewestRuby(), GEM_HOME: home }];
  if (!existsSync(command)) {
    const install = ["install", "duel", "--version", "0.1.1", "--install-dir", home, "--bindir", join(home, "bin")];
    execFileSync("gem", install, { env: { ...process.env, ...env }, stdio: "pipe" });
  }
  return { command, env };
}

/** The files under `dir`, as `write` takes them. */
export function filesOf(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(dir, path), readFileSync(path)]));
}

export function median(values) {
  const ascending = values.toSorted((a, b) => a - b);
  return (ascending[(values.length - 1) >> 1] + ascending[values.length >> 1]) / 2;
}

/** Prints rows, the first being the heading, as a Markdown table. */
export function table(rows) {
  console.log(`${markdownTable(rows.map((row) => row.map(String)))}\n`);
}
