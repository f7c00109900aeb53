// `duel replay` beside as many single comparisons, and how many comparisons `duel bisect` needs.
import { randomInt } from "node:crypto";
import { repeat } from "../shared/machine.js";
import { calibrate, PLANTS, reached, unreached, unrelatedCode } from "../suites/changes.js";
import { commit, duel, git, median } from "../support.js";

const REPLAYED = 20;
const SEARCHED = 200;
const PLANTED_PERCENT = 10;

/** One comparison of the two ends and one with the parent come on top of the search. */
const MOST_COMPARISONS = Math.ceil(Math.log2(SEARCHED)) + 2;

/** @param files Gives the files of each commit, by its index. */
function history(project, first, count, files) {
  project.stage({ candidate: first });
  return Array.from({ length: count }, (_, index) => commit(project.dir, files(index)));
}

async function finished({ dir, env }, args) {
  const ended = await duel(dir, args, env);
  if (![0, 1].includes(ended.status)) throw new Error(ended.output);
  return ended;
}

/** Both ways start with warm caches. Checking a commit out is timed only where the replay does it. */
async function replayAndCompare(project) {
  const changes = project.survey.benchmarks.length > 0 ? [reached, unreached] : [unreached];
  const commits = history(project, {}, REPLAYED, (index) => changes[index % changes.length](project).candidate);
  await finished(project, ["replay", "HEAD~1.."]);
  const replayed = await finished(project, ["replay", "--json", "-"]);
  if (JSON.parse(replayed.stdout).some(({ status }) => status !== "passed")) throw new Error(replayed.output);

  await finished(project, ["--base", "HEAD~1"]);
  let singly = 0;
  for (const each of commits) {
    git(project.dir, "checkout", "--detach", each);
    singly += (await finished(project, ["--base", "HEAD~1"])).seconds;
  }
  return { seconds: replayed.seconds, singly };
}

async function bisectPlant(project, { name, place, steps }) {
  const { baseline, candidate } = PLANTS.line(project, place, Math.round(steps * PLANTED_PERCENT));
  const at = randomInt(SEARCHED);
  const commits = history(project, baseline, SEARCHED, (index) =>
    index === at ? candidate : { "lib/unrelated.rb": unrelatedCode() },
  );
  const { stdout, seconds } = await finished(project, ["bisect", "--good", `HEAD~${SEARCHED}`, "--json", "-"]);
  const found = JSON.parse(stdout);
  const named = found.steps.flatMap((step) => step.commits.map(({ id }) => id));
  return {
    seconds,
    comparisons: found.comparisons,
    isRight: found.target?.benchmark === name && named.join() === commits[at],
  };
}

const middle = (runs, key) => median(runs.map((run) => run[key]));

export const PAST_ROWS = {
  replay: {
    ...{ suites: ["rexml"], ways: ["command"], runs: 1 },
    target: `No longer than ${REPLAYED} comparisons with warm caches`,
    measure: ({ project, options }) => repeat(options.runs, () => replayAndCompare(project)),
    judge(runs) {
      const [own, singly] = [middle(runs, "seconds"), middle(runs, "singly")];
      return { measured: `${own.toFixed(1)} s against ${singly.toFixed(1)} s`, met: own <= singly };
    },
  },
  bisect: {
    ...{ suites: ["rexml"], ways: ["command"], runs: 3 },
    target: `Names ${PLANTED_PERCENT}% among ${SEARCHED} commits in ${MOST_COMPARISONS} comparisons`,
    async measure({ project, options, once }) {
      const targets = await once("targets", () => calibrate(project));
      return repeat(options.runs, () => bisectPlant(project, targets[randomInt(targets.length)]));
    },
    judge(runs) {
      const right = runs.filter(({ isRight }) => isRight).length;
      const counts = runs.map(({ comparisons }) => comparisons).join(", ");
      return {
        measured: `${right} right; comparisons: ${counts}; ${middle(runs, "seconds").toFixed(1)} s`,
        met: right === runs.length && middle(runs, "comparisons") <= MOST_COMPARISONS,
      };
    },
  },
};
