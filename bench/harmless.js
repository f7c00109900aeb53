// npm run bench -- harmless [RUNS] [RUBY] [busy]
// False failures and notices, unsettled benchmarks and time, on changes that only move code in memory.
import { kitProject } from "./shared/kit.js";
import { besideBusyProcesses, RUBIES, repeat } from "./shared/machine.js";
import { noticedOf } from "./shared/outcomes.js";
import { duel, median, table } from "./support.js";

export const HEADING = ["Ruby", "Machine", "Runs", "False failures", "Noticed", "Unsettled", "Median time", "Slowest"];

export async function harmlessRow(runs, ruby, busy) {
  const { dir, change } = kitProject();
  const play = () =>
    repeat(runs, () => {
      change();
      return duel(dir, [], RUBIES[ruby]());
    });
  const results = await (busy ? besideBusyProcesses(play) : play());
  const failures = results.filter(({ status }) => status !== 0);
  for (const { output } of failures) console.error(output);
  const benchmarks = results.flatMap(({ result }) => result.benchmarks);
  const unsettled = benchmarks.filter(({ timed }) =>
    Object.values(timed).some(({ verdict }) => verdict === "unsettled"),
  );
  const seconds = results.map((result) => result.seconds);
  const times = [median(seconds), Math.max(...seconds)].map((time) => `${time.toFixed(2)} s`);
  return [
    ruby,
    busy ? "busy" : "quiet",
    runs,
    failures.length,
    noticedOf(results),
    `${unsettled.length} of ${benchmarks.length}`,
    ...times,
  ];
}

export default async function harmless(runs = 20, ruby = "system", busy = "") {
  table([HEADING, await harmlessRow(runs, ruby, busy)]);
}
