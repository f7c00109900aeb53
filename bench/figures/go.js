// Go: how soon a verdict comes beside `go test`, and how often it is right.
import { repeat } from "../shared/machine.js";
import { onBothVersions } from "../shared/project.js";
import { median } from "../support.js";
import { harmlessRow, inEachBenchmark, metIn, slowerRow } from "./rates.js";
import { secondsOf } from "./times.js";

const suites = ["go-std"];

const harmless = (project) => project.suite.harmless();

/** The usual method, which takes over 20 s a benchmark: its seconds, and the benchmarks whose medians differ by over 5%. */
async function peer(project) {
  const sides = await onBothVersions(project, "go", ["test", "-run=^$", "-bench=.", "-count=10"]);
  const differs = (name) => {
    const times = ({ stdout }) => [...stdout.matchAll(new RegExp(`^Benchmark${name}\\b.*?([\\d.]+) ns/op`, "gm"))];
    const medians = sides.map((side) => median(times(side).map(([, ns]) => Number(ns))));
    return Math.max(...medians) > 1.05 * Math.min(...medians);
  };
  return { seconds: sides[0].seconds + sides[1].seconds, differing: project.survey.names.filter(differs).length };
}

const reportsAllocations = ({ target, benchmark }) =>
  [...benchmark(target.name).regressed, ...benchmark(target.name).noticed].includes("allocations");

export const GO_ROWS = {
  "go-time": {
    ...{ suites, ways: ["command", "action"], runs: 3 },
    target: "10 times sooner than go test -bench . -count 10 on both versions",
    measure: ({ project, options, run }) => repeat(options.runs, () => run(harmless(project))),
    async judge(runs, { project, options, once }) {
      const own = secondsOf(runs);
      const peers = await once("go test", () => repeat(options["peer-runs"], () => peer(project)));
      if (peers.length === 0) return { measured: `${own.toFixed(2)} s` };
      const factor = secondsOf(peers) / own;
      const differing = `${peers[0].differing} of ${project.survey.names.length} medians of go test differ by over 5%`;
      return {
        measured: `${factor.toFixed(1)} times: ${own.toFixed(2)} s against ${secondsOf(peers).toFixed(2)} s; ${differing}`,
        met: factor >= 10 && runs.every(({ status }) => status === 0),
      };
    },
  },
  "go-harmless": { ...harmlessRow([harmless], 200), suites },
  "go-10": { ...slowerRow(({ suite }, name) => suite.slower(name), 10, ["failed"], [99, 100]), suites },
  "go-allocation": {
    ...{ suites, ways: ["command"], runs: 10 },
    target: "One more allocation is always reported",
    measure: inEachBenchmark(({ suite }, name) => suite.allocating(name)),
    judge(runs) {
      const reported = runs.filter(reportsAllocations).length;
      return {
        measured: `${reported} reported; ${secondsOf(runs).toFixed(2)} s`,
        met: metIn(runs, 10, reported === runs.length),
      };
    },
  },
};
