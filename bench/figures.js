// The figures that Duel is held to, each beside its target. A line is printed as soon as it is measured.
import { appendFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { GO_ROWS } from "./figures/go.js";
import { HISTORY_ROWS } from "./figures/history.js";
import { NODE_ROWS } from "./figures/node.js";
import { PAST_ROWS } from "./figures/past.js";
import { PYTHON_ROWS } from "./figures/python.js";
import { RATES } from "./figures/rates.js";
import { TIMES } from "./figures/times.js";
import { RUBIES } from "./shared/machine.js";
import { projectOf } from "./shared/project.js";
import { SUITES } from "./suites/all.js";
import { PLANTS } from "./suites/changes.js";

/**
 * A row has default `suites`, `ways` and `runs`. `measure(trial)` makes its runs on one suite, one way, and
 * `judge(runs, trial)` gives `{ measured, met }`. A `pooled` row is also judged on all of its runs together.
 */
const ROWS = { ...TIMES, ...RATES, ...NODE_ROWS, ...GO_ROWS, ...PYTHON_ROWS, ...PAST_ROWS, ...HISTORY_ROWS };

const HEADLINE = Object.keys(ROWS).filter((name) => ROWS[name].headline);

const USAGE = `npm run bench -- [ROW...] [OPTION...]

Rows: ${Object.keys(ROWS).join(", ")}
Without any: ${HEADLINE.join(", ")}

  --suites A,B    Of ${Object.keys(SUITES).join(", ")}. Each row has its own default
  --ways A,B      Of command (in one folder), cold (the command in new clones) and action
  --runs N        For each suite and way
  --peer-runs N   Of the duel gem, for each row and suite. The default is 1, and 0 leaves it out
  --plants A,B    Of ${Object.keys(PLANTS).join(", ")}. Runs take them in turn
  --busy N        How many of the harmless runs are beside two busy processes. The default is half
  --alone         Runs only the benchmark that holds the plant
  --ruby NAME     newest (the default) or system
  --log FILE      Adds each run's time and result to FILE, as a line of JSON

The other files in bench/ are run by their name, as in: npm run bench -- prepare`;

const OPTIONS = {
  ...Object.fromEntries(["suites", "ways", "runs", "plants", "busy", "log"].map((name) => [name, { type: "string" }])),
  "peer-runs": { type: "string", default: "1" },
  ruby: { type: "string", default: "newest" },
  alone: { type: "boolean" },
  help: { type: "boolean" },
};

const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export default async function figures(...args) {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [suites, ways, plants] = [options.suites, options.ways, options.plants].map((list) => list?.split(","));
  const unknown = [
    ...positionals.filter((name) => !(name in ROWS)),
    ...(suites ?? []).filter((name) => !(name in SUITES)),
    ...(ways ?? []).filter((name) => !["command", "cold", "action"].includes(name)),
    ...(plants ?? []).filter((name) => !(name in PLANTS)),
  ];
  if (unknown.length > 0) process.exitCode = 2;
  if (unknown.length > 0) return console.error(`Unknown: ${unknown.join(", ")}\n\n${USAGE}`);
  if (options.help) return console.log(USAGE);

  print("Row", "Suite", "Way", "Runs", "Measured", "Target", "Met");
  print(...Array(7).fill("---"));
  for (const name of positionals.length > 0 ? positionals : HEADLINE) {
    const row = ROWS[name];
    const report = async (suite, way, runs, trial) => {
      const { measured, met } = await row.judge(runs, trial);
      print(
        name,
        suite,
        way,
        runs.length,
        measured,
        row.target ?? "",
        { true: "yes", false: "**no**" }[met] ?? met ?? "",
      );
    };
    const lines = [];
    for (const suite of suites ?? row.suites) {
      for (const way of ways ?? row.ways) {
        const trial = await trialOf(name, suite, way, { ...options, plants, runs: Number(options.runs ?? row.runs) });
        try {
          const runs = await row.measure(trial);
          await report(suite, way, runs, trial);
          lines.push(runs);
        } catch (error) {
          console.error(error);
          print(name, suite, way, 0, "An error", row.target ?? "", "**no**");
          process.exitCode = 1;
        }
      }
    }
    if (row.pooled && lines.length > 1) await report("all", "all", lines.flat());
  }
}

const remembered = new Map();

function remember(key, make) {
  if (!remembered.has(key)) remembered.set(key, make());
  return remembered.get(key);
}

async function trialOf(row, suite, way, options) {
  const project = await remember(suite, () => projectOf(SUITES[suite], RUBIES[options.ruby]()));
  return {
    project,
    way,
    options,
    /** What `make` gave when a row first asked for `key` on this suite. */
    once: (key, make) => remember(`${suite} ${key}`, make),
    async run(change, more = {}) {
      const ended = await project.run(change, { way, ...more });
      const { seconds, status, target, result } = ended;
      const line = { row, suite, way: more.way ?? way, seconds, status, target, result };
      if (options.log) appendFileSync(options.log, `${JSON.stringify(line)}\n`);
      return ended;
    },
  };
}
