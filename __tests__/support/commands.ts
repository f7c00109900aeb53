// Two folders that stand for the versions of a project, and commands to run in them.
import { join } from "node:path";
import { startCommandPair } from "../../src/runners/command/pair.ts";
import { RubyRuntime } from "../../src/runners/ruby/provision/runtime.ts";
import { bySide } from "../../src/sides.ts";
import { scratch, write } from "./projects.ts";

export function versionsWith(files = {}, overrides = {}) {
  const dir = scratch();
  return bySide((side) => ({
    side,
    root: write(join(dir, side), files[side] ?? {}),
    commit: null,
    env: { PATH: process.env.PATH, DUEL_CANDIDATE_ROOT: join(dir, "candidate") },
    runtimes: [new RubyRuntime(join(dir, side), { path: "ruby" })],
    ...overrides[side],
  }));
}

export const benchmark = (fields) => ({
  kind: "process",
  name: "b",
  argv: null,
  code: null,
  env: {},
  runs: null,
  ...fields,
});
export const shell = (command, fields) => benchmark({ argv: ["/bin/sh", "-c", command], ...fields });
export const batch = (n = 1, turns = ["baseline", "candidate"]) => ({ n, turns, collector: "on" });

export const comparisonOf = (versions, timeout = 120, changed = []) => ({
  versions,
  changed,
  settings: { project: versions.candidate.root, timeout },
});

/**
 * Opens and samples a shell command in a project with `files`, of which the candidate has `change` on top.
 * @param prepare Gets both folders first.
 */
export async function visit(command, files = {}, change = {}, prepare = () => {}) {
  const versions = versionsWith({ baseline: files, candidate: { ...files, ...change } });
  prepare(bySide((side) => versions[side].root));
  const pair = await startCommandPair(comparisonOf(versions, 120, Object.keys(change)));
  const definition = shell(command);
  try {
    const opened = await pair.open(definition);
    const failed = Object.values(opened).some(({ state }) => state !== "done");
    return failed ? opened : await pair.sample(definition, batch());
  } finally {
    await pair.stop();
  }
}
