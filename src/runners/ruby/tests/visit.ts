import type { Count } from "../../../engine/measures.ts";
import { allowedGrowth } from "../../../result/growth.ts";
import type { Counted } from "../../../result/result.ts";
import { bySide, SIDES, type Sides } from "../../../sides.ts";
import { median, sum } from "../../../stats/spread.ts";
import type { CommonTest } from "./matching.ts";
import type { Request, Sent } from "./protocol.ts";
import type { Repeat } from "./repeats.ts";

/** The warm runs that a growth of allocations must last through. */
export const WARM_RUNS = 3;

/**
 * A test's page has few rows, so a fixed cost is a far larger share of it than of the real page. Under the default limit,
 * a request may therefore gain this many objects, and more for each added statement. A partial or a query costs about
 * 100 to 400.
 */
const FIXED_OBJECTS = 1000;
const OBJECTS_FOR_STATEMENT = 500;

/** Escaping a random cookie moves a request's allocations by up to about ten, which three runs are too few to average. */
const RANDOM_OBJECTS = 15;

/** One request of a common test, which both sides answered with the same action and status. */
export interface Visit {
  action: string;
  test: CommonTest;
  /** One for each time that the test ran. The first may have compiled templates and loaded code, and the rest are warm. */
  runs: [Sides<Request>, ...Sides<Request>[]];
  /** Set once the test has run with its loops observed. */
  repeats?: Repeat[];
}

/** What a visit shows of one measure. It is `open` while it looks worse, but has not run often enough to be sure. */
export interface Reading {
  state: "regressed" | "noticed" | "open" | "same";
  counted: Counted;
}

/** For each measure of queries, how many a statement adds to it. */
export const QUERY_COUNTS: Record<string, (sent: Sent) => number> = {
  active_record_queries: ({ count, cached }) => count - cached,
  active_record_cached_queries: ({ cached }) => cached,
};

export function readingOf(visit: Visit, measure: Count): Reading {
  const countOf = QUERY_COUNTS[measure.name];
  const figureOf = (request: Request): number => (countOf ? sum(request.statements.map(countOf)) : request.allocations);
  const warm = visit.runs.slice(1);
  const series = bySide((side) => (warm.length > 0 ? warm : visit.runs).map((run) => figureOf(run[side])));
  const least = bySide((side) => Math.min(...series[side]));
  const { tolerance, limit, notice, fails, unit, plural } = measure;
  const allowance = measure.excusable ? fixedAllowance(visit) - tolerance : measure.allowance;
  const counted = { ...least, n: 1, tolerance, allowance, limit, notice, fails, unit, plural };

  // Growth must stand clear of how much either side varies from run to run.
  const isSteady = warm.length > 0 && SIDES.every((side) => new Set(series[side]).size === 1);
  const spreads = SIDES.map((side) => median(series[side]) - least[side]);
  const noise = Math.max(...spreads, countOf || isSteady ? 0 : RANDOM_OBJECTS);
  const growth = least.candidate - least.baseline - noise;
  const isOver = fails && growth > allowedGrowth(counted);
  const isNoticed = (notice !== null || !fails) && growth > Math.max(tolerance, least.baseline * ((notice ?? 1) - 1));
  if (!isOver && !isNoticed) return { counted, state: "same" };
  if (warm.length < (countOf ? 1 : WARM_RUNS)) return { counted, state: "open" };
  const [first] = visit.runs;
  if (countOf && warm.length < WARM_RUNS && figureOf(first.candidate) <= figureOf(first.baseline)) {
    return { counted, state: "open" };
  }
  return { counted, state: isOver && visit.test.hasSameSetup ? "regressed" : "noticed" };
}

/** The share of its allowed growth that a reading has used. */
export function severityOf({ counted }: Reading): number {
  return (counted.candidate - counted.baseline) / Math.max(1, allowedGrowth(counted));
}

export function lastRun({ runs }: Visit): Sides<Request> {
  return runs.at(-1) ?? runs[0];
}

function fixedAllowance(visit: Visit): number {
  const places = bySide((side) => lastRun(visit)[side].statements.length);
  return FIXED_OBJECTS + OBJECTS_FOR_STATEMENT * Math.max(0, places.candidate - places.baseline);
}
