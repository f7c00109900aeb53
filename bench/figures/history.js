// Drift: series of pushes to main, each measured and recorded by the Action in a new checkout.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { runAction } from "../shared/action.js";
import { repeat } from "../shared/machine.js";
import { calibrate, PLANTS, reached, unreached } from "../suites/changes.js";
import { commit, git, scratch } from "../support.js";
import { metIn } from "./rates.js";
import { secondsOf, UNTUNED } from "./times.js";

const STEP = 1.015;
const LIMIT = 1.05;
const PUSHES = 6;

/** The first push that takes the total past the limit, counted from 1. */
const DUE = Math.ceil(Math.log(LIMIT) / Math.log(STEP));

/** Starts main afresh with `baseline` and no history, and then pushes each of `changes`. */
async function pushes(project, baseline, changes, inputs = {}) {
  const { dir, env } = project;
  project.stage({ baseline, candidate: {} });
  git(dir, "checkout", "main");
  git(dir, "update-ref", "-d", "refs/notes/duel");
  return repeat(changes.length, async (index) => {
    const before = git(dir, "rev-parse", "main");
    const sha = commit(dir, changes[index], `Push ${index + 1}`);
    const checkout = join(scratch(), "project");
    git(dir, "clone", "--depth=1", "--branch", "main", `file://${dir}`, checkout);
    const ended = await runAction(checkout, { inputs: { ...inputs, history: "true" }, env, sha, before });
    if (!["passed", "failed"].includes(ended.result?.status)) throw new Error(ended.output);
    const records = git(dir, "notes", "--ref=duel", "show", sha).split("\n").map(JSON.parse);
    const drifted = ended.result.benchmarks.filter(({ drift }) => drift);
    return { ...ended, drifted, checks: records.filter(({ kind }) => kind === "check") };
  });
}

const percent = (ratio) => (100 * (ratio - 1)).toFixed(1);

/** Each push's own ratio, and in brackets what a comparison with an older commit found. */
function course({ name, series }) {
  const cpuIn = (benchmarks) => benchmarks.find((each) => each.name === name);
  const readings = series.map(({ result, checks, drifted }) => {
    const checked = checks.flatMap(({ benchmarks }) => cpuIn(benchmarks)?.ratios.cpu ?? []).map(percent);
    const mark = cpuIn(drifted) ? " drift" : "";
    return percent(cpuIn(result.benchmarks).timed.cpu.median) + (checked.length > 0 ? ` [${checked}${mark}]` : "");
  });
  return `${name}: ${readings.join(", ")}`;
}

export const HISTORY_ROWS = {
  drift: {
    ...{ suites: UNTUNED, ways: ["action"], runs: 1, pooled: true },
    target: `${PUSHES} pushes of ${percent(STEP)}% pass, and drift is reported by push ${DUE}`,
    async measure({ project, options, once }) {
      const targets = await once("targets", () => calibrate(project));
      const first = randomInt(targets.length);
      return repeat(options.runs, async (index) => {
        const { name, place, steps } = targets[(first + index) % targets.length];
        const after = (count) => PLANTS.line(project, place, Math.round(steps * 100 * (STEP ** count - 1)));
        const changes = Array.from({ length: PUSHES }, (_, count) => after(count + 1).candidate);
        const inputs = options.alone ? { filter: `^${name}$` } : {};
        const series = await pushes(project, after(0).baseline, changes, inputs);
        const reportedBy = series.findIndex(({ drifted }) => drifted.some((each) => each.name === name)) + 1;
        return { name, series, reportedBy, seconds: series.reduce((total, { seconds }) => total + seconds, 0) };
      });
    },
    judge(runs) {
      const failed = runs.flatMap(({ series }) => series).filter(({ status }) => status !== 0).length;
      const timely = runs.filter(({ reportedBy }) => reportedBy > 0 && reportedBy <= DUE).length;
      return {
        measured: `${failed} pushes failed, ${timely} in time (${runs.map(course).join("; ")}); ${secondsOf(runs).toFixed(1)} s a series`,
        met: failed === 0 && timely === runs.length,
      };
    },
  },
  "no-drift": {
    ...{ suites: UNTUNED, ways: ["action"], runs: 10, pooled: true },
    target: "No drift in 100 harmless pushes",
    measure({ project, options }) {
      // Each push also takes back the edits of the one before, as they would otherwise add up to a real cost.
      let undo = {};
      const changes = Array.from({ length: options.runs }, (_, index) => {
        const { candidate } = (index % 2 ? unreached : reached)(project);
        const change = { ...undo, ...candidate };
        undo = Object.fromEntries(Object.keys(candidate).map((file) => [file, project.read(file)]));
        return change;
      });
      return pushes(project, undefined, changes);
    },
    judge(runs) {
      const drifts = runs.flatMap(({ drifted }) => drifted).length;
      const checks = runs.flatMap((run) => run.checks).length;
      return {
        measured: `${drifts} drifted, ${checks} comparisons with an older commit; ${secondsOf(runs).toFixed(2)} s a push`,
        met: metIn(runs, 100, drifts === 0),
      };
    },
  },
};
