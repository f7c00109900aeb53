// Python: how soon a verdict comes beside pytest-benchmark, and how often it is right.
import { randomInt } from "node:crypto";
import { repeat } from "../shared/machine.js";
import { PYTHON_SUITES } from "../suites/python.js";
import { execute, git } from "../support.js";
import { harmlessRow, metIn } from "./rates.js";
import { secondsOf } from "./times.js";

const suites = Object.keys(PYTHON_SUITES);

const harmless = (project) => project.suite.harmless(project);

/** The seconds that pytest-benchmark takes, with its defaults, on one version and then on the other. */
async function peerSeconds({ dir, env }) {
  let seconds = 0;
  for (const branch of ["main", "change"]) {
    git(dir, "checkout", branch);
    const ended = await execute(
      "python",
      ["-m", "pytest", "--benchmark-only", "-p", "no:cacheprovider", "tests"],
      dir,
      env,
    );
    if (ended.status !== 0) throw new Error(ended.output);
    seconds += ended.seconds;
  }
  return seconds;
}

export const PYTHON_ROWS = {
  "python-time": {
    ...{ suites, ways: ["command", "action"], runs: 5 },
    target: "At most half of pytest-benchmark on both versions",
    measure: ({ project, options, run }) => repeat(options.runs, () => run(harmless(project))),
    async judge(runs, { project, once }) {
      const [own, peer] = [secondsOf(runs), await once("pytest-benchmark", () => peerSeconds(project))];
      return {
        measured: `${(own / peer).toFixed(2)}: ${own.toFixed(2)} s against ${peer.toFixed(2)} s`,
        met: own <= peer / 2 && runs.every(({ status }) => status === 0),
      };
    },
  },
  "python-harmless": { ...harmlessRow([harmless], 200), suites },
  "python-10": {
    ...{ suites, ways: ["command"], runs: 4, pooled: true },
    target: "10% failed 99 times in 100",
    measure({ project, options, run }) {
      const { names } = project.survey;
      const first = randomInt(names.length);
      return repeat(options.runs, (index) => {
        const name = names[(first + index) % names.length];
        return run(project.suite.slower(project, name), { inputs: options.alone ? { filter: `::test_${name}$` } : {} });
      });
    },
    judge(runs) {
      const failed = runs.filter(({ status, target, benchmark }) => status === 1 && !benchmark(target.name).passed);
      return {
        measured: `${failed.length} failed; ${secondsOf(runs).toFixed(2)} s`,
        met: metIn(runs, 100, failed.length >= 0.99 * runs.length),
      };
    },
  },
};
