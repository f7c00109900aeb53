import { SETTINGS } from "../settings/table.ts";
import type { MeasureSettings, Method } from "./method.ts";

// Where each measure is noticed and where it fails.

const DEFAULT_LIMIT = SETTINGS.limit.usual;
const DEFAULT_NOTICE = SETTINGS.notice.usual;

/** For the median of all benchmarks together. */
const ACROSS_LIMIT = 1.03;

/** What `strict` gives a benchmark that runs in twins. Any other keeps the default. */
const STRICT_LIMIT = 1.02;

/**
 * For changed native code that is measured in one layout only. Its placement moves timings alike in every round:
 * relinking a C program moved them by up to 6% (`npm run bench -- commands 30 layout`).
 */
export const ONE_LAYOUT_LIMIT = 1.07;

/** What the user chose for a run or for one benchmark. */
interface Chosen {
  limit?: number | null;
  notice?: number | null;
}

export interface LimitContext {
  run: Chosen & { strict?: boolean };
  benchmark: Chosen & { leastLimit?: number };
  /** Whether both sides are forked from one process and padded, which leaves little bias between them. */
  twins: boolean;
  nativeChange: boolean;
}

export interface TimingLimits {
  limit: number;
  /** What `limit` becomes if the layout of changed native code turns out not to be variable. */
  oneLayoutLimit: number;
  /** Null for a timing that is only ever failed or passed. */
  notice: number | null;
  acrossLimit: number;
}

export interface CountLimits {
  limit: number | null;
  notice: number | null;
  /** False where growth of any size is only noticed. */
  fails: boolean;
  /** Whether growth past the limit is only noticed if the benchmark got faster. */
  excusable: boolean;
}

/** The limit of a run, for its report. */
export function runLimit({ limit, strict }: LimitContext["run"]): number {
  return limit ?? (strict ? STRICT_LIMIT : DEFAULT_LIMIT);
}

/** @param configured What the project or a plugin says of the measure. */
export function timingLimits(method: Method, configured: MeasureSettings, context: LimitContext): TimingLimits {
  const { run, benchmark } = context;
  const own = configured.limit ?? method.defaults?.limit;
  // Whoever allows more CPU time does not mean to be failed for the wall time or instructions that come with it.
  const least = method.main ? undefined : own;
  const chosen = benchmark.limit ?? configured.limit ?? run.limit;
  const isDefault = chosen == null && !run.strict;
  const unchosen = run.strict ? (least ?? strictLimit(context)) : DEFAULT_LIMIT;
  const limit = Math.max(least ?? 1, chosen ?? Math.max(unchosen, benchmark.leastLimit ?? 1));
  const [first, second] = method.main ? [benchmark, configured] : [configured, benchmark];
  const usual = Math.max(DEFAULT_NOTICE, noticeFor(limit - 1));
  const followsRun = least == null || method.followsNotice;
  const notice = followsRun ? (first.notice ?? second.notice ?? run.notice ?? usual) : configured.notice;
  return {
    limit,
    oneLayoutLimit: isDefault ? Math.max(limit, ONE_LAYOUT_LIMIT) : limit,
    notice: notice == null ? null : Math.min(notice, limit),
    acrossLimit: isDefault ? ACROSS_LIMIT : rounded(1 + (limit - 1) / 4),
  };
}

function strictLimit({ twins, nativeChange }: LimitContext): number {
  if (nativeChange) return ONE_LAYOUT_LIMIT;
  return twins ? STRICT_LIMIT : DEFAULT_LIMIT;
}

/** Under `strict` every count fails, unless its own settings for such a run say otherwise. */
export function settingsIn({ strict }: LimitContext["run"], configured: MeasureSettings = {}): MeasureSettings {
  return strict ? { ...configured, fails: true, ...configured.strict } : configured;
}

/** A count whose limit, tolerance or allowance the user chose fails there. */
export function countLimits(method: Method, configured: MeasureSettings, { run }: LimitContext): CountLimits {
  const { leeway, defaults } = method;
  const { limit = defaults?.limit ?? null, notice = null, fails = defaults?.fails ?? true } = configured;
  const exact = {
    limit,
    notice: notice && Math.min(notice, limit ?? 1),
    fails,
    excusable: false,
  };
  if (leeway === undefined) return exact;
  if (limit !== null) return { ...exact, notice: exact.notice ?? noticeFor(Math.max(0, limit - leeway)) };
  if (run.strict || configured.tolerance !== undefined || configured.allowance !== undefined) return exact;
  return { ...exact, limit: leeway, notice: Math.min(notice ?? 1, leeway), excusable: true };
}

/** Of a margin, the share that `notice` takes by default: two fifths. */
function noticeFor(margin: number): number {
  return rounded(1 + (margin * (DEFAULT_NOTICE - 1)) / (DEFAULT_LIMIT - 1));
}

/** So that a result file says 1.04, and not 1.0400000000000003. */
function rounded(ratio: number): number {
  return Number(ratio.toFixed(9));
}
