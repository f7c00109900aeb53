// Python: how soon a verdict comes beside pytest-benchmark, and how often it is right.
import { repeat } from "../shared/machine.js";
import { onBothVersions } from "../shared/project.js";
import { PYTHON_SUITES } from "../suites/python.js";
import { harmlessRow, slowerRow } from "./rates.js";
import { secondsOf } from "./times.js";

const suites = Object.keys(PYTHON_SUITES);

const harmless = (project) => project.suite.harmless(project);

/** The seconds that pytest-benchmark takes, with its defaults, on one version and then on the other. */
async function peerSeconds(project) {
  const args = ["-m", "pytest", "--benchmark-only", "-p", "no:cacheprovider", "tests"];
  const [baseline, candidate] = await onBothVersions(project, "python", args);
  return baseline.seconds + candidate.seconds;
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
    ...slowerRow((project, name) => project.suite.slower(project, name), 10, ["failed"], [99, 100]),
    suites,
  },
};
