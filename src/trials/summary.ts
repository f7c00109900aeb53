import { type Spread, sorted, spreadOf } from "../stats/spread.ts";
import { gistOf, type TrialRow } from "./rows.ts";

const DEFAULT_COV_THRESHOLD = 0.05;

/** The trials of one framework on one benchmark at one concurrency, as `duel summarize --json` writes them. */
export interface TrialGroup {
  framework: string;
  /** Every value that the rows give, joined by commas, as is `runtime`. Null if none gives one. */
  framework_version: string | null;
  runtime: string | null;
  benchmark: string;
  /** Null, as a latency is too, where the load tool does not report it. */
  concurrency: number | null;
  trials: number;
  requests_per_second: Spread;
  latency_p50_ms: Spread | null;
  latency_p95_ms: Spread | null;
  latency_p99_ms: Spread | null;
  errors: number;
  cov_threshold: number;
  high_variance: boolean;
}

export function summarize(rows: TrialRow[], threshold?: number): TrialGroup[] {
  const summary = new Summary();
  for (const row of rows) summary.add(row);
  return summary.groups(threshold);
}

/** Collects rows. Their order makes no difference to the summary. */
export class Summary {
  private readonly tallies = new Map<string, Tally>();

  add(row: TrialRow): void {
    const key = `${row.concurrency} ${row.framework.length} ${row.framework}${row.benchmark}`;
    let tally = this.tallies.get(key);
    if (!tally) {
      tally = new Tally(row);
      this.tallies.set(key, tally);
    }
    tally.add(row);
  }

  /** The groups, sorted by benchmark, then by framework, then by concurrency. */
  groups(threshold: number = DEFAULT_COV_THRESHOLD): TrialGroup[] {
    return Array.from(this.tallies.values(), (tally) => tally.group(threshold)).sort(
      (a, b) =>
        byText(a.benchmark, b.benchmark) ||
        byText(a.framework, b.framework) ||
        (a.concurrency ?? 0) - (b.concurrency ?? 0),
    );
  }
}

type Label = TrialRow["runtime"];

/** One group's numbers, without the rows that they came in, which would take many times the memory. */
class Tally {
  private readonly versions = new Set<Label>();
  private readonly runtimes = new Set<Label>();
  private readonly throughput: number[] = [];
  private readonly p50: (number | null)[] = [];
  private readonly p95: (number | null)[] = [];
  private readonly p99: (number | null)[] = [];
  private errors = 0;

  constructor(private readonly first: TrialRow) {}

  add(row: TrialRow): void {
    this.versions.add(row.framework_version);
    this.runtimes.add(row.runtime);
    this.throughput.push(row.requests_per_second);
    this.p50.push(row.latency_ms.p50);
    this.p95.push(row.latency_ms.p95);
    this.p99.push(row.latency_ms.p99);
    this.errors += row.errors ?? 0;
  }

  group(threshold: number): TrialGroup {
    const throughput = spread(this.throughput);
    return {
      framework: this.first.framework,
      framework_version: joined(this.versions),
      runtime: joined(this.runtimes),
      benchmark: this.first.benchmark,
      concurrency: this.first.concurrency,
      trials: this.throughput.length,
      requests_per_second: throughput,
      latency_p50_ms: spreadOfKnown(this.p50),
      latency_p95_ms: spreadOfKnown(this.p95),
      latency_p99_ms: spreadOfKnown(this.p99),
      errors: this.errors,
      cov_threshold: threshold,
      high_variance: throughput.cov > threshold,
    };
  }
}

/** Sorts first, because the rounding of a sum depends on the order of its terms. */
function spread(values: number[]): Spread {
  return spreadOf([...sorted(values)]);
}

function spreadOfKnown(values: (number | null)[]): Spread | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? spread(known) : null;
}

function joined(labels: Set<Label>): string | null {
  const given = [...labels].flatMap((label) => label?.normalize() || []).sort();
  const spellings = new Map(given.map((label) => [gistOf(label), label]));
  return [...spellings.values()].join(", ") || null;
}

/** Compares text by code unit, which gives the same order in every locale. */
function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
