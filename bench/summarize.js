// How long `duel summarize` takes, from its start to its end, as files grow to a million rows.
import { statSync } from "node:fs";
import { join } from "node:path";
import { duel, scratch, table, write } from "./support.js";

const SIZES = [100_000, 1_000_000];
const GROUPS = 120;

function rowAt(index) {
  const jitter = ((index * 7919) % 1000) / 1000;
  const rounded = (value) => Number((value * (1 + jitter)).toFixed(2));
  return {
    schema_version: 1,
    framework: ["roda", "rails", "sinatra", "hanami"][index % 4],
    framework_version: "3.90",
    runtime: "ruby",
    benchmark: `workload ${Math.floor(index / 4) % 10}`,
    concurrency: [1, 16, 128][Math.floor(index / 40) % 3],
    trial: Math.floor(index / GROUPS) + 1,
    requests_per_second: rounded(5000),
    latency_ms: { p50: rounded(2), p95: rounded(4), p99: rounded(7) },
    errors: 0,
  };
}

function csv(rows, cell = String) {
  const flat = ({ latency_ms: { p50, p95, p99 }, ...rest }) => ({
    ...rest,
    latency_p50_ms: p50,
    latency_p95_ms: p95,
    latency_p99_ms: p99,
  });
  return [
    Object.keys(flat(rows[0])).join(),
    ...rows.map((row) =>
      Object.values(flat(row))
        .map((value) => cell(value))
        .join(),
    ),
  ].join("\n");
}

const FORMATS = { json: JSON.stringify, csv, "quoted.csv": (rows) => csv(rows, JSON.stringify) };

export default async function summarize() {
  const lines = [["Format", "Rows", "MB", "Seconds", "µs a row"]];
  for (const [format, render] of Object.entries(FORMATS)) {
    for (const size of SIZES) {
      const file = `trials.${format}`;
      const dir = write(scratch(), { [file]: render(Array.from({ length: size }, (_, index) => rowAt(index))) });
      const { status, output, seconds } = await duel(dir, ["summarize", file]);
      if (status !== 0) throw new Error(output);
      const megabytes = statSync(join(dir, file)).size / 1e6;
      lines.push([format, size, megabytes.toFixed(0), seconds.toFixed(2), ((seconds * 1e6) / size).toFixed(2)]);
    }
  }
  table(lines);
}
