// npm run bench -- detection [RUNS] [RUBY] [busy]
// How often planted slowdowns of known size fail the run, and how often they pass as noticed.
// Each run plants one, in the next benchmark of the suite.
import { kitProject, moreWork, NAMES, wrapped } from "./shared/kit.js";
import { besideBusyProcesses, RUBIES, repeat } from "./shared/machine.js";
import { failedOf, noticedOf } from "./shared/outcomes.js";
import { duel, median, table } from "./support.js";

/** More work makes more objects too. Only timings may catch these plants. */
const TIMING_ONLY = { ".duel.rb": 'Duel.configure { |c| c.measure("allocations", skip: true) }\n' };

/** The benchmarks whose calls take up to 100 µs. */
const QUICK = NAMES.slice(0, 7);

const one = (names, plant) => (run) => {
  const name = names[run % names.length];
  return { ruby: plant(name), args: ["--filter", `^${name}$`] };
};

/** Each call of every benchmark does this many units of work in place of 200. */
const everywhere = (units) => ({
  share: 0.25,
  files: { ...TIMING_ONLY, "duel/a_duel.rb": 'require "kit"\nKit::TIMES.default = 200\n' },
  plant: () => ({ ruby: NAMES.map((name) => moreWork(name, units - 100)).join("\n"), args: [] }),
});

const PLANTS = {
  "3%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 3)) },
  "5%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 5)) },
  "10%": { files: TIMING_ONLY, plant: one(NAMES, (name) => moreWork(name, 10)) },
  // This fails a benchmark that made next to no objects, and is noticed in the others.
  "one more object": { plant: one(NAMES, (name) => wrapped(name, "Object.new; super")) },
  "one call in 200 costs 50×": {
    files: TIMING_ONLY,
    plant: one(QUICK, (name) => wrapped(name, "49.times { super } if (@calls = @calls.to_i + 1) % 200 == 0; super")),
  },
  "1.5% in every benchmark": everywhere(203),
  "4% in every benchmark": everywhere(208),
};

export const HEADING = ["Ruby", "Machine", "Plant", "Failed", "Noticed", "Median ratio", "Median time"];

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
      if (result.benchmarks.some(({ error, broken }) => error || broken) || result.message) throw new Error(output);
    const ratio = median(results.flatMap(({ result }) => result.benchmarks.map(({ timed }) => timed.cpu.median)));
    const caught = [failedOf(results), noticedOf(results)];
    const seconds = median(results.map((result) => result.seconds));
    rows.push([ruby, busy ? "busy" : "quiet", title, ...caught, ratio.toFixed(3), `${seconds.toFixed(2)} s`]);
  }
  return rows;
}

export default async function detection(runs = 12, ruby = "system", machine = "quiet", only = "") {
  table([HEADING, ...(await detectionRows(runs, ruby, machine === "busy", only))]);
}
