import { join } from "node:path";
import { expect, test } from "vitest";
import { renderTrials } from "../../src/report/trials.ts";
import { isTrialFile, readTrials, summarizeFiles } from "../../src/trials/files.ts";
import { scratch, write } from "../support/projects.ts";

const WRK = `Running 1s test @ http://127.0.0.1:3000/items?page=2
  1 threads and 4 connections
  Thread Stats   Avg      Stdev     Max   +/- Stdev
    Latency     7.03ms    2.88ms  27.92ms   91.68%
    Req/Sec   584.70    100.72   676.00     80.00%
  Latency Distribution
     50%  500.00us
     75%    7.90ms
     90%    9.56ms
     99%    1.25s 
  583 requests in 1.00s, 70.80KB read
  Socket errors: connect 1, read 2, write 0, timeout 3
  Non-2xx or 3xx responses: 11
Requests/sec:    582.12
Transfer/sec:     70.69KB
`;
const K6 = {
  data_sent: { count: 1 },
  http_reqs: { count: 986, rate: 656.4 },
  http_req_duration: { med: 5.6, "p(90)": 7.7, "p(95)": 8.9 },
  http_req_failed: { passes: 19, fails: 967 },
  vus: { value: 1, max: 4 },
};
const OHA = {
  summary: { successRate: 0.9, requestsPerSec: 700 },
  latencyPercentiles: { p50: 0.002, p95: 0.004, p99: 0.008 },
  statusCodeDistribution: { 200: 690, 302: 1, 500: 7 },
  errorDistribution: { "aborted due to deadline": 50, timeout: 2 },
};
const AUTOCANNON = {
  ...{ url: "http://localhost:3000", connections: 4, errors: 3, timeouts: 3, non2xx: 25, "4xx": 1, "5xx": 24 },
  ...{ latency: { p50: 5, p97_5: 11, p99: 19 }, requests: { average: 596 } },
};
const HYPERFINE = {
  results: [{ command: "sort a", mean: 0.25, median: 0.25, times: [0.375, 0.125, 0.25], exit_codes: [0, 1, null] }],
};

const json = JSON.stringify;
const paths = (files) => {
  const dir = write(scratch(), files);
  return Object.keys(files).map((name) => join(dir, name));
};
const inValues = Object.fromEntries(Object.entries(K6).map(([name, values]) => [name, { values }]));

test.each([
  ["wrk", WRK, ["rails", "/items?page=2", 4, 582.12, 0.5, null, 1250, 17]],
  [
    "wrk, saved on Windows",
    `\uFEFF${WRK.replaceAll("\n", "\r\n")}`,
    ["rails", "/items?page=2", 4, 582.12, 0.5, null, 1250, 17],
  ],
  [
    "wrk without --latency",
    WRK.replace(/ +Latency Dist.*?1.25s \n/s, ""),
    ["rails", "/items?page=2", 4, 582.12, null, null, null, 17],
  ],
  ["k6's export", json({ metrics: K6 }), ["rails", "k6", 4, 656.4, 5.6, 8.9, null, 19]],
  ["k6's handleSummary", json({ metrics: inValues }), ["rails", "k6", 4, 656.4, 5.6, 8.9, null, 19]],
  ["oha", json(OHA, null, 2), ["rails", "oha", null, 700, 2, 4, 8, 9]],
  ["autocannon", json(AUTOCANNON), ["rails", "/", 4, 596, 5, null, 19, 28]],
  ["hyperfine", json(HYPERFINE), ["sort a", "rails", 1, 4, 250, 375, 375, 2]],
])("the output of %s is a trial", async (_, text, expected) => {
  const files = paths({ "rails.out": text });
  const rows = (await readTrials(files)).map(({ framework, benchmark, concurrency, requests_per_second, ...row }) => [
    ...[framework, benchmark, concurrency, requests_per_second],
    ...[row.latency_ms.p50, row.latency_ms.p95, row.latency_ms.p99, row.errors],
  ]);
  expect(rows).toEqual([expected]);
  expect(await isTrialFile(files[0])).toBe(true);
});

test("runs are grouped by their paths, less a mark such as run2, and a file may hold several", async () => {
  const line = `${json(AUTOCANNON)}\n`;
  const groups = await summarizeFiles(
    paths({
      ...{ "out/rails-7.run1.json": line, "out/rails-7-trial-2.json": line + line, "out/rails-8.json": line },
      ...{ "out/roda/run1.txt": WRK + WRK, "out/run2/roda.txt": WRK },
    }),
  );
  expect(groups.map(({ framework, trials }) => `${framework} ${trials}`)).toEqual(["rails-7 3", "rails-8 1", "roda 3"]);
  expect(renderTrials(groups)).toContain("| `roda` | 4 | 3 | 582 | 0% | 0.500 | – | 1,250 | 51 |");
});

test.each([
  [WRK.slice(0, WRK.indexOf("Requests/sec")), 'lacks the line "Requests/sec:"'],
  [json({ metrics: { data_sent: {} } }), "k6's output, but its metrics.http_reqs is missing"],
  ["Running 1s test @ http://localhost\n4 connections\n", "autocannon --json"],
  ['{"type":"Metric"}\n{"type":"Point"}\n', "k6 run --summary-export"],
])("output that will not do says what is needed", async (text, message) => {
  await expect(readTrials(paths({ out: text }))).rejects.toThrow(message);
});
