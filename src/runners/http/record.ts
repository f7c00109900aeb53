import type { Sample } from "../../engine/runner.ts";
import { bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import { median, quantile, sum } from "../../stats/spread.ts";
import type { FullTrialRow } from "../../trials/rows.ts";
import type { Load } from "./trial.ts";
import type { Trial } from "./window.ts";

const PERCENTILES = ["p50", "p95", "p99"] as const;

/**
 * A generator that works for more of the time than this costs more than the server wherever the two take turns: at
 * concurrency 1, and at any concurrency when the scheduler keeps both on one core, as it often does.
 */
const MOST_BUSY = 0.5;

/** The note on a benchmark whose trials say little about its servers. */
const GENERATOR_BOUND =
  "The load generator was the bottleneck, so a slower server might not have shown. " +
  "Use a request that gives the server more work.";

/** What one benchmark's trials have shown so far in the run. */
export class TrialRecord {
  readonly rows: Sides<FullTrialRow[]> = bySide(() => []);
  private readonly busy: Sides<number[]> = bySide(() => []);

  constructor(private readonly load: Load) {}

  /** Keeps a batch of trials, and returns them as the engine's samples. */
  add(batch: Sides<Trial[]>): Sides<Sample[]> {
    for (const side of SIDES) {
      this.rows[side].push(this.rowOf(side, batch[side]));
      this.busy[side].push(...batch[side].map(({ busy }) => busy));
    }
    const doubt = this.generatorBound() ? { doubt: GENERATOR_BOUND } : {};
    return bySide((side) => {
      const details = { request_time: this.describe(side) };
      return batch[side].map(({ duration, latencies, elapsed }) => ({
        totals: { request_time: (duration * 1e6) / latencies.length },
        elapsed: elapsed * 1e6,
        details,
        ...doubt,
      }));
    });
  }

  /** A batch makes one row, as a single turn has too few requests for a 99th percentile. */
  private rowOf(side: Side, trials: Trial[]): FullTrialRow {
    const { name, concurrency } = this.load;
    const latencies = trials.flatMap((trial) => trial.latencies);
    const seconds = sum(trials.map(({ duration }) => duration)) / 1000;
    return {
      schema_version: 1,
      framework: side,
      benchmark: name.replace(/(?<=\S) \(c=\d+\)$/, ""),
      concurrency,
      trial: this.rows[side].length + 1,
      requests_per_second: latencies.length / seconds,
      latency_ms: { p50: median(latencies), p95: quantile(latencies, 0.95), p99: quantile(latencies, 0.99) },
      errors: 0,
      duration_seconds: seconds,
      requests: latencies.length,
    };
  }

  /** If only one side outruns the generator, the difference is real and merely understated, so it may be judged. */
  private generatorBound(): boolean {
    return SIDES.every((side) => median(this.busy[side]) > MOST_BUSY);
  }

  private describe(side: Side): string {
    const rows = this.rows[side];
    const throughput = median(rows.map((row) => row.requests_per_second));
    const latencies = PERCENTILES.map(
      (key) => `${key} ${median(rows.map((row) => row.latency_ms[key])).toFixed(3)} ms`,
    );
    return `${throughput.toFixed(1)} requests/s, latency ${latencies.join(", ")}`;
  }
}
