import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { runDuel } from "./command.js";
import { repositoryIn } from "./files.js";

export { cli, execute, repository } from "./command.js";
export { commit, git, write } from "./files.js";

/** A folder that is removed when the test ends. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "duel-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A repository with `files` on main, and a checked-out branch that commits `change` on top. */
export const project = (files, change = {}) => repositoryIn(scratch(), files, change);

/** Runs the bundled command. `result` is its result file, and `output` both of its streams. */
export const duel = (dir, args = [], env = {}) => runDuel(scratch(), dir, args, env);

/** Flags with which three rounds screen a benchmark, in place of eight. A failure is confirmed as strictly as ever. */
export const FEW_ROUNDS = ["--confidence", "0.5"];

/** Variables for a quick run whose timings do not matter. Counts can still fail it. */
export const COUNTS_ONLY = { DUEL_LIMIT: "100", DUEL_NOTICE: "100", DUEL_CONFIDENCE: "0.5" };
