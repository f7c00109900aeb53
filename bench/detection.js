// npm run bench -- detection [RUNS] [RUBY] [busy]
// How often planted slowdowns of known size are caught. Each run plants one, in the next benchmark of the suite.
import { kitProject, moreWork, NAMES, wrapped } from "./shared/kit.js";
import { besideBusyProcesses, RUBIES, repeat } from "./shared/machine.js";
import { duel, median, table } from "./support.js";

/** More work makes more objects too. Only timings may catch these plants. */
const TIMING_ONLY = { ".duel.rb": 'Duel.configure { |c| c.measure("allocations", skip: true) }\n' };

/** The benchmarks whose calls take up to 100 µs. */
const QUICK = NAMES.slice(0, 7);

const one = (names, plant) => (run) => {
  const name = names[run % names.length];
  return { ruby: plant(name), args: ["--filter", `^${name}$`] };
};

const PLANTS = {
  "3%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 3)) },
  "5%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 5)) },
  "10%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 10)) },
  "one more object": { plant: one(NAMES, (name) => wrapped(name, "Object.new; super")) },
  "one call in 200 costs 50×": {
    files: TIMING_ONLY,
    plant: one(QUICK, (name) => wrapped(name, "49.times { super } if (@calls = @calls.to_i + 1) % 200 == 0; super")),
  },
  // Each call does 203 units of work in place of 200.
  "1.5% in every benchmark": {
    share: 0.25,
    files: { ...TIMING_ONLY, "duel/a_duel.rb": 'require "kit"\nKit::TIMES.default = 200\n' },
    plant: () => ({ ruby: NAMES.map((name) => moreWork(name, 103)).join("\n"), args: [] }),
  },
};

export const HEADING = ["Ruby", "Machine", "Plant", "Caught", "Median ratio", "Median time"];

export async function detectionRows(runs, ruby, busy, only = "") {
  const rows = [];
  for (const [title, { files, plant, share = 1 }] of Object.entries(PLANTS).filter(([title]) =>
    title.startsWith(only),
  )) {
    const { dir, change } = kitProject(files);
    const play = () =>
      repeat(Math.ceil(runs * share), (run) => {
        const planted = plant(run);
        change(planted.ruby);
        return duel(dir, planted.args, RUBIES[ruby]());
      });
    const results = await (busy ? besideBusyProcesses(play) : play());
    for (const { result, output } of results)
      if (result.benchmarks.some(({ error }) => error) || result.message) throw new Error(output);
    const ratio = median(results.flatMap(({ result }) => result.benchmarks.map(({ timed }) => timed.cpu.median)));
    const caught = `${results.filter(({ status }) => status === 1).length} of ${results.length}`;
    const seconds = median(results.map((result) => result.seconds));
    rows.push([ruby, busy ? "busy" : "quiet", title, caught, ratio.toFixed(3), `${seconds.toFixed(2)} s`]);
  }
  return rows;
}

export default async function detection(runs = 12, ruby = "system", machine = "quiet", only = "") {
  table([HEADING, ...(await detectionRows(runs, ruby, machine === "busy", only))]);
}
