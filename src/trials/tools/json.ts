import * as z from "zod";
import { CannotCompare } from "../../failure.ts";
import { sorted, sum } from "../../stats/spread.ts";
import { amount, count } from "../rows.ts";
import type { ToolRun } from "./run.ts";

const percentile = amount.nullish().transform((value) => value ?? null);
const concurrency = count.positive("a whole number of 1 or more");
const counts = z.record(z.string(), count);

/** `--summary-export` puts a metric's figures in the metric itself, and `handleSummary` under `values`. */
function k6Metric<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((metric) => at(metric, "values") ?? metric, z.object(shape));
}

const k6 = z
  .object({
    metrics: z.object({
      http_reqs: k6Metric({ rate: amount }),
      http_req_duration: k6Metric({ med: percentile, "p(50)": percentile, "p(95)": percentile, "p(99)": percentile }),
      // A request "passes" this metric by failing.
      http_req_failed: k6Metric({ passes: count }).optional(),
      vus: k6Metric({ max: count }).optional(),
    }),
  })
  .transform(({ metrics: { http_reqs, http_req_duration: latency, http_req_failed, vus } }) => [
    {
      target: "k6",
      concurrency: vus?.max || null,
      requests_per_second: http_reqs.rate,
      latency_ms: { p50: latency.med ?? latency["p(50)"], p95: latency["p(95)"], p99: latency["p(99)"] },
      errors: http_req_failed?.passes,
    },
  ]);

/** The requests that were under way when the time was up. */
const CUT_SHORT = "aborted due to deadline";

const seconds = percentile.transform((value) => value && value * 1000);

const oha = z
  .object({
    summary: z.object({ requestsPerSec: amount }),
    latencyPercentiles: z.object({ p50: seconds, p95: seconds, p99: seconds }),
    statusCodeDistribution: counts,
    errorDistribution: counts,
  })
  .transform(({ summary, latencyPercentiles, statusCodeDistribution, errorDistribution }) => {
    const refused = Object.entries(statusCodeDistribution).filter(([status]) => Number(status) >= 400);
    const failed = Object.entries(errorDistribution).filter(([message]) => message !== CUT_SHORT);
    return [
      {
        target: "oha",
        concurrency: null,
        requests_per_second: summary.requestsPerSec,
        latency_ms: latencyPercentiles,
        errors: sum([...refused, ...failed].map(([, times]) => times)),
      },
    ];
  });

const autocannon = z
  .object({
    url: z.union([z.string(), z.array(z.string())]).optional(),
    connections: concurrency,
    requests: z.object({ average: amount }),
    latency: z.object({ p50: percentile, p95: percentile, p99: percentile }),
    // These include the timeouts.
    errors: count,
    mismatches: count.default(0),
    "4xx": count,
    "5xx": count,
  })
  .transform((run) => [
    {
      target: typeof run.url === "string" ? run.url : "autocannon",
      concurrency: run.connections,
      requests_per_second: run.requests.average,
      latency_ms: run.latency,
      errors: run.errors + run.mismatches + run["4xx"] + run["5xx"],
    },
  ]);

/** One run of a command stands for one request. */
const hyperfine = z
  .object({
    results: z.array(
      z.object({
        command: z.string(),
        mean: amount.positive("a time above 0"),
        median: amount,
        times: z.array(amount).default([]),
        exit_codes: z.array(z.int().nullable()).default([]),
      }),
    ),
  })
  .transform(({ results }) =>
    results.map(({ command, mean, median, times, exit_codes }) => {
      const ascending = sorted(times.map((time) => time * 1000));
      const rank = (share: number): number | null => ascending[Math.ceil(share * times.length) - 1] ?? null;
      return {
        target: "hyperfine",
        subject: command,
        concurrency: 1,
        requests_per_second: 1 / mean,
        latency_ms: { p50: median * 1000, p95: rank(0.95), p99: rank(0.99) },
        errors: exit_codes.filter((code) => code !== 0).length,
      };
    }),
  );

/** Each tool's format, and the path of a value that only its output has. */
const TOOLS: { name: string; sign: string[]; format: z.ZodType<ToolRun[]> }[] = [
  { name: "k6", sign: ["metrics", "data_sent"], format: k6 },
  { name: "oha", sign: ["summary", "successRate"], format: oha },
  { name: "autocannon", sign: ["non2xx"], format: autocannon },
  { name: "hyperfine", sign: ["results", "0", "command"], format: hyperfine },
];

export function toolOf(parsed: unknown): (typeof TOOLS)[number] | undefined {
  return TOOLS.find(({ sign }) => sign.reduce(at, parsed) !== undefined);
}

/** The runs in a tool's JSON. Undefined if it is no tool's. */
export function jsonRuns(file: string, parsed: unknown): ToolRun[] | undefined {
  const tool = toolOf(parsed);
  if (!tool) return undefined;
  const { data, error } = tool.format.safeParse(parsed);
  if (data) return data;
  const path = error.issues[0]?.path.map(String) ?? [];
  throw new CannotCompare(
    `${file} looks like ${tool.name}'s output, but its ${path.join(".")} is missing or not valid.`,
  );
}

function at(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}
