import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, scratch, write } from "../support/projects.ts";
import { result } from "../support/results.ts";

const latencies = { latency_p50_ms: 1, latency_p95_ms: 2, latency_p99_ms: 3 };
const trials = () => [{ framework: "roda", benchmark: "list", concurrency: 1, requests_per_second: 90, ...latencies }];
const shard = (index) => result([], { status: "nothing_to_compare", shard: { index, count: 2, rounds: {} } });

test.each([
  ["summarize", "--json", trials],
  ["summarize", "--markdown", trials],
  ["report", "--json", shard],
  ["report", "--markdown", shard],
])("duel %s %s *.json keeps the first file, and still replaces its own output", async (command, flag, content) => {
  const files = { "1.json": JSON.stringify(content(1)), "2.json": JSON.stringify(content(2)) };
  const dir = write(scratch(), files);
  const refused = await duel(dir, [command, flag, "1.json", "2.json"]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(`${flag} would overwrite 1.json`) });
  expect(readFileSync(join(dir, "1.json"), "utf8")).toBe(files["1.json"]);
  for (const _ of ["new", "again"])
    expect((await duel(dir, [command, flag, "out", "1.json", "2.json"])).status).toBe(0);
});
