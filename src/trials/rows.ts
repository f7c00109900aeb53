import * as z from "zod";

const name = z.string({ error: "text" }).trim().min(1, "a name");
const label = z.union([z.string().trim(), z.number().transform(String)], { error: "text" }).nullish();
export const amount = z.number({ error: "a number" }).nonnegative("a number of 0 or more").max(1e18, "at most 1e18");
export const count = z.int({ error: "a whole number" }).nonnegative("a whole number of 0 or more");

/** One trial of one implementation on one workload at one concurrency. Each message completes "expected …". */
export const trialRow = z.object(
  {
    schema_version: z.literal(1, "1").nullish(),
    framework: name,
    framework_version: label,
    runtime: label,
    runtime_version: label,
    database: label,
    benchmark: name,
    concurrency: z.int({ error: "a whole number" }).positive("a whole number of 1 or more"),
    trial: count.nullish(),
    requests_per_second: amount,
    latency_ms: z.object({ p50: amount, p95: amount, p99: amount }, { error: "an object with p50, p95 and p99" }),
    errors: count.nullish(),
    duration_seconds: amount.nullish(),
    requests: count.nullish(),
    cpu_percent: amount.nullish(),
    rss_bytes: amount.nullish(),
  },
  { error: "an object" },
);

/** A trial that may come from a tool, which does not report every figure. */
export const anyTrial = trialRow.extend({
  concurrency: trialRow.shape.concurrency.nullable(),
  latency_ms: z.object({ p50: amount.nullable(), p95: amount.nullable(), p99: amount.nullable() }),
});

export type FullTrialRow = z.output<typeof trialRow>;

export type TrialRow = z.output<typeof anyTrial>;

/** Follows a refusal of a file that holds no trials in any known form. */
export const TOOLS_ADVICE =
  "Duel also reads what these write: wrk --latency, k6 run --summary-export, oha --output-format json, " +
  "autocannon --json and hyperfine --export-json.";

/** What is left of a name without its letter case, spacing and full stop. */
export function gistOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|\.$/g, "");
}
