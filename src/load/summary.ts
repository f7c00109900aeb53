import { type Spread, sorted, spreadOf, sum } from "../stats/spread.ts";
import { gistOf, type TrialRow } from "./rows.ts";

export const DEFAULT_COV_THRESHOLD = 0.05;

/** The trials of one framework on one benchmark at one concurrency, as `duel summarize --json` writes them. */
export interface TrialGroup {
  framework: string;
  /** Every value that the rows give, joined by commas, as is `runtime`. Null if none gives one. */
  framework_version: string | null;
  runtime: string | null;
  benchmark: string;
  concurrency: number;
  trials: number;
  requests_per_second: Spread;
  latency_p50_ms: Spread;
  latency_p95_ms: Spread;
  latency_p99_ms: Spread;
  errors: number;
  cov_threshold: number;
  high_variance: boolean;
}

type Trials = [TrialRow, ...TrialRow[]];

/** The groups, by benchmark, then framework, then concurrency. The order of `rows` changes nothing. */
export function summarize(rows: readonly TrialRow[], threshold: number = DEFAULT_COV_THRESHOLD): TrialGroup[] {
  const groups = new Map<string, Trials>();
  for (const row of rows) {
    const key = `${row.concurrency} ${row.framework.length} ${row.framework}${row.benchmark}`;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return Array.from(groups.values(), (trials) => groupOf(trials, threshold)).sort(
    (a, b) => byText(a.benchmark, b.benchmark) || byText(a.framework, b.framework) || a.concurrency - b.concurrency,
  );
}

function groupOf(trials: Trials, threshold: number): TrialGroup {
  // Sorted, because the rounding of a sum depends on the order of its terms.
  const spread = (read: (row: TrialRow) => number): Spread => spreadOf([...sorted(trials.map(read))]);
  const throughput = spread((row) => row.requests_per_second);
  return {
    framework: trials[0].framework,
    framework_version: distinct(trials.map((row) => row.framework_version)),
    runtime: distinct(trials.map((row) => row.runtime)),
    benchmark: trials[0].benchmark,
    concurrency: trials[0].concurrency,
    trials: trials.length,
    requests_per_second: throughput,
    latency_p50_ms: spread((row) => row.latency_ms.p50),
    latency_p95_ms: spread((row) => row.latency_ms.p95),
    latency_p99_ms: spread((row) => row.latency_ms.p99),
    errors: sum(trials.map((row) => row.errors ?? 0)),
    cov_threshold: threshold,
    high_variance: throughput.cov > threshold,
  };
}

function distinct(labels: (string | null | undefined)[]): string | null {
  const given = [...new Set(labels)].flatMap((label) => label?.normalize() || []).sort();
  const spellings = new Map(given.map((label) => [gistOf(label), label]));
  return [...spellings.values()].join(", ") || null;
}

/** By code unit, which is the same in every locale. */
function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
