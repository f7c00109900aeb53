import { exampleResult, shardFiles } from "./shared/shards.js";
import { duel, median, scratch, table, write } from "./support.js";

/** How `duel report` grows: four shards of copies of the example's two benchmarks, one of which is a regression. */
export default async function () {
  const result = await exampleResult();
  const rows = [["Benchmarks", "Result files (MB)", "Merged and rendered (s, median of 3)"]];
  for (const size of [200, 2000, 20_000]) {
    const files = shardFiles(result, size);
    const dir = write(scratch(), files);
    const seconds = [];
    while (seconds.length < 3) {
      const run = await duel(dir, ["report", ...Object.keys(files), "--markdown", "summary.md"]);
      if (run.status !== 1) throw new Error(run.output);
      seconds.push(run.seconds);
    }
    const megabytes = Buffer.byteLength(Object.values(files).join("")) / 1e6;
    rows.push([size, megabytes.toFixed(1), median(seconds).toFixed(2)]);
  }
  table(rows);
}
