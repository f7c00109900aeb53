// How soon a verdict comes: beside the `duel` gem, beside plain Ruby, and in boots of a Rails application.
import { timingsOf } from "../shared/fresh-round.js";
import { repeat } from "../shared/machine.js";
import { failedOf, noticedOf } from "../shared/outcomes.js";
import { reached, release, unreached } from "../suites/changes.js";
import { bootSeconds, N_PLUS_ONE } from "../suites/rails.js";
import { median } from "../support.js";

export const UNTUNED = ["rack", "rexml", "crass"];

export const secondsOf = (runs) => median(runs.map(({ seconds }) => seconds));

const timeOf = (runs) => `${secondsOf(runs).toFixed(2)} s`;

const allEnd = (runs, status) => runs.every((run) => run.status === status);

const runsOf = ({ project, options, run }, changeOf, more) => repeat(options.runs, () => run(changeOf(project), more));

/** The same runs serve every row that needs them. */
const plainRuns = (trial, changeOf) => trial.once(`${changeOf.name} ${trial.way}`, () => runsOf(trial, changeOf));

/** Shows whether the change was what it is meant to be, and whether a quick run was also a right one. */
function outcomesOf(runs) {
  const { benchmarks } = runs[0].result;
  const ran = `${benchmarks.filter((each) => each.reached).length} of ${benchmarks.length} ran the change`;
  return [
    ...(benchmarks.some((each) => each.reached !== null) ? [ran] : []),
    ...(allEnd(runs, 0) ? [] : [`failed ${failedOf(runs)}`]),
    ...(noticedOf(runs).startsWith("0") ? [] : [`noticed ${noticedOf(runs)}`]),
  ];
}

const besidePeer = (changeOf, least) => ({
  ...{ suites: UNTUNED, ways: ["command", "action"], runs: 5, headline: true },
  target: `${least} times sooner than the gem`,
  measure: (trial) => plainRuns(trial, changeOf),
  async judge(runs, { project, options, once, run }) {
    const peer = await once(`${changeOf.name} peer`, () =>
      repeat(options["peer-runs"], () => run(changeOf(project), { way: "peer" })),
    );
    if (peer.length === 0) return { measured: [timeOf(runs), ...outcomesOf(runs)].join("; ") };
    const factor = secondsOf(peer) / secondsOf(runs);
    const figure = `${factor.toFixed(1)} times: ${timeOf(runs)} against ${timeOf(peer)}`;
    const theirs = allEnd(peer, 0) ? [] : [`the gem failed ${failedOf(peer)}`];
    return { measured: [figure, ...outcomesOf(runs), ...theirs].join("; "), met: factor >= least && allEnd(runs, 0) };
  },
});

const besidePlain = (most, { baseline, env }) => ({
  ...{ suites: UNTUNED, ways: ["command"], runs: 3, headline: true },
  target: `At most ${most} times plain`,
  measure: (trial) => runsOf(trial, (project) => ({ ...reached(project), baseline }), { env }),
  async judge(runs, trial) {
    const plain = await plainRuns(trial, reached);
    const factor = secondsOf(runs) / secondsOf(plain);
    const figure = `${factor.toFixed(1)} times: ${timeOf(runs)} against ${timeOf(plain)}`;
    return { measured: [figure, ...outcomesOf(runs)].join("; "), met: factor <= most && allEnd(runs, 0) };
  },
});

const inBoots = (changeOf, most, status, headline) => ({
  ...{ suites: ["rails"], ways: ["command"], runs: 1, headline },
  target: `${status === 0 ? "Passes" : "Fails"} in ${most} boots; 1 timing in 20 unsettled`,
  measure: (trial) => runsOf(trial, changeOf),
  async judge(runs, { project, once }) {
    const boot = await once("boot", () => bootSeconds(project.dir));
    const boots = secondsOf(runs) / boot;
    const timings = runs.flatMap(timingsOf);
    const unsettled = timings.filter(({ verdict }) => verdict === "unsettled").length;
    const figure = `${boots.toFixed(1)} boots: ${timeOf(runs)} against ${boot.toFixed(2)} s`;
    return {
      measured: [figure, `${unsettled} of ${timings.length} unsettled`, ...outcomesOf(runs)].join("; "),
      met: boots <= most && unsettled <= timings.length / 20 && allEnd(runs, status),
    };
  },
});

/** What each benchmark that grew was reported for, and in how many runs. */
function findingsOf(runs) {
  const found = runs.flatMap(({ result }) =>
    result.benchmarks.flatMap(({ name, regressed, noticed }) => [
      ...regressed.map((measure) => `${name} failed ${measure}`),
      ...noticed.map((measure) => `${name} noticed ${measure}`),
    ]),
  );
  return [...new Set(found)].map((finding) => `${finding} in ${found.filter((each) => each === finding).length}`);
}

export const TIMES = {
  unreached: besidePeer(unreached, 10),
  reached: besidePeer(reached, 6),
  yjit: besidePlain(3, { env: { RUBYOPT: "--yjit" } }),
  zjit: besidePlain(3, { env: { RUBYOPT: "--zjit" } }),
  retained: besidePlain(2, { baseline: { ".duel.rb": "Duel.configure { |c| c.use :retained }\n" } }),
  "rails-unreached": inBoots(unreached, 10, 0, false),
  "rails-reached": inBoots(reached, 10, 0, true),
  "rails-n+1": inBoots(() => ({ candidate: N_PLUS_ONE }), 15, 1, true),
  release: {
    ...{ suites: [...UNTUNED, "liquid", "msgpack", "concurrent"], ways: ["command"], runs: 3 },
    measure: (trial) => runsOf(trial, release),
    judge: (runs) => ({ measured: [timeOf(runs), ...findingsOf(runs)].join("; ") }),
  },
};
