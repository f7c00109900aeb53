import { ONE_LAYOUT_LIMIT } from "../../engine/limits.ts";
import {
  ALLOCATED_BYTES,
  ALLOCATIONS,
  CPU,
  CPU_WITH_GC,
  type MeasureSettings,
  type Method,
  WALL,
} from "../../engine/method.ts";
import type { GoBenchmark } from "./discovery.ts";
import type { Pace } from "./pace.ts";

const BUILT_IN = [CPU, WALL, CPU_WITH_GC, ALLOCATIONS, ALLOCATED_BYTES];

/** `go test` lets a benchmark report these in place of its own counts. Duel keeps its own. */
const GOS_OWN = ["allocs/op", "B/op"];

/** A rate, such as `items/s` or `ops_per_sec`, says what the time does. */
const RATE = /(?:\/|per[-_]?)(?:s|sec|second|ms|us|µs|ns)(?:$|\/)/i;
/** Such as `ns/item` or `p99-ms`. A name that ends in seconds could be either: `total_sec` looks like `ops_sec`. */
const TIME = /(?:^|[-_](?!s$|sec$))(ns|us|µs|ms|s|sec)(?:$|\/)/;

/** A benchmark's own timing may rest on few iterations, so it has the limit of time on the clock. */
const TIMING_LIMIT = WALL.defaults?.limit;

/**
 * About one cycle of a processor. An edit to a branch that never runs can cost as much, since the compiler then keeps
 * other values in registers. In httprouter, one such edit added 0.11 ns to a call of 1.85 ns in every layout.
 */
const CYCLE_NS = 0.5;

export function leastLimit({ timed }: Pace, hasOneLayout: boolean): number {
  const percent = timed > 0 ? Math.floor((100 * CYCLE_NS) / timed) : 0;
  return Math.max((100 + percent) / 100, hasOneLayout ? ONE_LAYOUT_LIMIT : 1);
}

/** How to judge each metric that some benchmarks give to `b.ReportMetric`, by its unit. */
export function metricSettings(benchmarks: GoBenchmark[]): Record<string, MeasureSettings> {
  return Object.fromEntries(benchmarks.flatMap(metricsOf).map((unit) => [unit, settingsOf(unit)]));
}

export function methodsFor(benchmark: GoBenchmark): Method[] {
  return [
    ...BUILT_IN,
    ...metricsOf(benchmark).map((name): Method => ({ name, patience: WALL.patience, rare: "never" })),
  ];
}

function metricsOf({ pace }: GoBenchmark): string[] {
  return pace.totals.filter(
    (unit) => ![...GOS_OWN, ...BUILT_IN.map(({ name }) => name)].includes(unit) && !RATE.test(unit),
  );
}

/** Only a time is known to be worse when it grows: `hits/op` looks like `misses/op`. Any other is reported, and passes. */
function settingsOf(unit: string): MeasureSettings {
  const time = TIME.exec(unit)?.[1];
  if (time) return { kind: "ratio", unit: time === "sec" ? "s" : time, limit: TIMING_LIMIT, across: false };
  return { kind: "counted", fails: false };
}
