// A suite in a repository, and the ways to get a verdict on a change to it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { commit, duel, execute, git, onNewestRuby, peerGem, scratch } from "../support.js";
import { runAction } from "./action.js";

const flagsOf = (inputs) => Object.entries(inputs).flatMap(([name, value]) => [`--${name}`, value]);

/** Only the tool's own process is timed, never the making of its checkout. */
export const WAYS = {
  /** In the same folder every time, as on a developer's machine. Its first run is a cold one. */
  command: (dir, inputs, env) => duel(dir, flagsOf(inputs), env),
  /** The command in a new clone. */
  cold: (dir, inputs, env) => duel(clone(dir), flagsOf(inputs), env),
  /** In a new checkout of a pull request's merge commit, without history. */
  action(dir, inputs, env) {
    const head = git(dir, "rev-parse", "change");
    const sha = git(dir, "commit-tree", "change^{tree}", "-p", "main", "-p", "change", "-m", "merge");
    git(dir, "branch", "--force", "merge", sha);
    const checkout = join(scratch(), "project");
    git(dir, "clone", "--depth=1", "--branch", "merge", `file://${dir}`, checkout);
    return runAction(checkout, { inputs, env, head, sha });
  },
  /** The `duel` gem, in a new clone. */
  peer(dir, inputs, env) {
    const peer = peerGem();
    return execute(peer.command, flagsOf(inputs), clone(dir), { ...env, ...peer.env });
  },
};

function clone(dir) {
  const copy = join(scratch(), "project");
  git(dir, "clone", "--branch", "main", dir, copy);
  git(copy, "remote", "set-head", "origin", "main");
  git(copy, "switch", "change");
  return copy;
}

export async function projectOf(suite, ruby = onNewestRuby()) {
  const dir = await suite.create();
  const root = git(dir, "rev-parse", "main");
  git(dir, "config", "uploadpack.allowFilter", "true");
  const texts = {};

  /** Puts `baseline` on main and `candidate` on the branch, in place of the last change. */
  function stage({ baseline, candidate }) {
    git(dir, "checkout", "--force", "-B", "main", root);
    if (baseline) commit(dir, baseline);
    git(dir, "checkout", "-B", "change");
    commit(dir, candidate);
  }

  return {
    suite,
    dir,
    stage,
    env: { ...ruby, ...suite.env },
    survey: await suite.survey(dir),
    /** A file as it is before any change. */
    read: (file) => (texts[file] ??= String(execFileSync("git", ["show", `${root}:${file}`], { cwd: dir }))),
    /** Throws unless the run reached a verdict, so that no error can pass for a quick run. */
    async run(change, { way = "command", inputs = {}, env = {} } = {}) {
      stage(change);
      const ended = await WAYS[way](dir, inputs, { ...ruby, ...suite.env, ...env });
      if (![0, 1].includes(ended.status) || (way !== "peer" && !comparedAll(ended.result)))
        throw new Error(ended.output);
      const benchmark = (name) => ended.result.benchmarks.find((each) => each.name === name);
      return { ...ended, benchmark, target: change.target };
    },
  };
}

/** Runs another tool on the baseline of a project's last change, and then on its candidate. */
export async function onBothVersions({ dir, env }, program, args) {
  const sides = [];
  for (const branch of ["main", "change"]) {
    git(dir, "checkout", branch);
    const ended = await execute(program, args, dir, env);
    if (ended.status !== 0) throw new Error(ended.output);
    sides.push(ended);
  }
  return sides;
}

const comparedAll = (result) =>
  ["passed", "failed"].includes(result?.status) &&
  result.benchmarks.every(({ error, broken, skipped }) => !(error || broken || skipped));
