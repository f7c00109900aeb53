// npm run bench -- sizes [RUBY] [CASE]
// The time to a verdict on a harmless change, at the extremes of iteration length, boot time and number of benchmarks.

import { peakMemory, RUBIES } from "./shared/machine.js";
import { unrelatedCode } from "./suites/changes.js";
import { duel, gitProject, table } from "./support.js";

/** Ruby that works until its process has used this much more CPU time. */
const busyFor = (seconds) =>
  `finish = Process.times.utime + ${seconds}; 10_000.times {} while Process.times.utime < finish`;

const benchmarks = (count) =>
  `${count}.times { |index| duel("b#{index}") { Array.new(50 + index % 200) { |i| i.to_s }.join } }`;

const CASES = {
  "an empty block and a 20 ns one": {
    suite: 'duel("empty") {}; duel("tiny") { tiny(1) }',
    library: "def tiny(a) = a + 1",
  },
  "a 3 s iteration": { suite: 'duel("long") { long }', library: "def long; i = 0; i += 1 while i < 450_000_000; end" },
  "a 3 s boot, 1 benchmark": { suite: benchmarks(1), library: busyFor(3) },
  "a 3 s boot, 12 benchmarks": { suite: benchmarks(12), library: busyFor(3) },
  "20 benchmarks": { suite: benchmarks(20), memory: true },
  "200 benchmarks": { suite: benchmarks(200), memory: true },
  "500 benchmarks": { suite: benchmarks(500) },
  "2,000 benchmarks": { suite: benchmarks(2000), memory: true },
};

export default async function sizes(ruby = "system", only = "") {
  const rows = [["Case", "Status", "Unsettled", "Time", "Peak memory"]];
  for (const [title, { suite, library = "", memory }] of Object.entries(CASES).filter(([title]) =>
    title.includes(only),
  )) {
    const dir = gitProject(
      { "lib/size.rb": library, "duel/size_duel.rb": `require "size"\n${suite}\n` },
      { "lib/size.rb": `${unrelatedCode()}${library}` },
    );
    const run = (env) => duel(dir, [], { ...RUBIES[ruby](), ...env });
    const { result, seconds } = await run({});
    const unsettled = result.benchmarks.filter(({ timed }) => timed.cpu?.verdict === "unsettled").length;
    const peak = memory ? `${((await peakMemory(run)) / 2 ** 20).toFixed(0)} MiB` : "";
    rows.push([title, result.status, unsettled, `${seconds.toFixed(1)} s`, peak]);
  }
  table(rows);
}
