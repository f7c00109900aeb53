import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { duel, median, repository, scratch, table } from "./support.js";

/** How `duel report` grows: four shards of copies of the example's two benchmarks, one of which is a regression. */
export default async function () {
  const { result } = await duel(repository, ["--base", "examples/before", "--candidate", "examples/after"]);
  const rows = [["Benchmarks", "Result files (MB)", "Merged and rendered (s, median of 3)"]];
  for (const size of [200, 2000, 20_000]) {
    const dir = scratch();
    const files = [1, 2, 3, 4].map((index) => {
      const benchmarks = Array.from({ length: size / 4 }, (_, n) => ({
        ...result.benchmarks[n % 2],
        name: `${index}.${n}`,
      }));
      const file = join(dir, `${index}.json`);
      writeFileSync(file, JSON.stringify({ ...result, benchmarks, shard: { index, count: 4, rounds: {} } }, null, 2));
      return file;
    });
    const seconds = [];
    while (seconds.length < 3) {
      const run = await duel(dir, ["report", ...files, "--markdown", "summary.md"]);
      if (run.status !== 1) throw new Error(run.output);
      seconds.push(run.seconds);
    }
    const megabytes = files.reduce((total, file) => total + statSync(file).size, 0) / 1e6;
    rows.push([size, megabytes.toFixed(1), median(seconds).toFixed(2)]);
  }
  table(rows);
}
