import type { Definition, MeasureSettings } from "./definition.ts";

// Where each measure is noticed and where it fails.

export const DEFAULT_LIMIT = 1.05;
const DEFAULT_NOTICE = 1.02;

/** For the median of all benchmarks together. */
const ACROSS_LIMIT = 1.03;

/** On real history, changes that added fewer objects than this were not ones to stop. */
const ALLOCATIONS_LIMIT = 1.1;

/** What `strict` gives Ruby benchmarks. Processes and servers have no twins and no padding, and keep the default. */
const STRICT_LIMIT = 1.02;

/**
 * For changed native code that is measured in one layout only. Its placement moves timings alike in every round:
 * relinking a C program moved them by up to 6% (`npm run bench -- commands 30 layout`).
 */
const ONE_LAYOUT_LIMIT = 1.07;

/** What the user chose for the run, and what the change touches. */
export interface LimitContext {
  limit?: number;
  notice?: number;
  strict?: boolean;
  nativeChange?: boolean;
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
export function runLimit({ limit, strict }: LimitContext): number {
  return limit ?? (strict ? STRICT_LIMIT : DEFAULT_LIMIT);
}

/**
 * @param least The built-in limit of a timing that is not judged at the run's.
 * @param configured What `.duel.rb` or a plugin says of the measure.
 */
export function timingLimits(
  name: string,
  least: number | null | undefined,
  configured: MeasureSettings,
  benchmark: Definition,
  context: LimitContext,
): TimingLimits {
  const own = configured.limit ?? least;
  const follows = own == null || name === "cpu";
  const chosen = benchmark.limit ?? (follows ? (own ?? context.limit) : configured.limit == null ? context.limit : own);
  // Whoever allows more CPU time does not mean to be failed for the wall time or instructions that come with it.
  const floor = follows ? 1 : own;
  const limit = Math.max(
    floor,
    chosen ?? (context.strict ? (follows ? strictLimit(benchmark, context) : 1) : DEFAULT_LIMIT),
  );
  const noticeable = follows || name === "instructions";
  const notice = noticeable
    ? ((name === "cpu" ? (benchmark.notice ?? configured.notice) : (configured.notice ?? benchmark.notice)) ??
      context.notice ??
      Math.max(DEFAULT_NOTICE, 1 + ((limit - 1) * (DEFAULT_NOTICE - 1)) / (DEFAULT_LIMIT - 1)))
    : configured.notice;
  const isDefault = chosen == null && !context.strict;
  return {
    limit,
    oneLayoutLimit: isDefault ? Math.max(limit, ONE_LAYOUT_LIMIT) : limit,
    notice: notice == null ? null : rounded(Math.min(notice, limit)),
    acrossLimit: isDefault ? ACROSS_LIMIT : rounded(1 + (limit - 1) / 4),
  };
}

function strictLimit({ kind }: Definition, { nativeChange }: LimitContext): number {
  if (nativeChange) return ONE_LAYOUT_LIMIT;
  return kind === "ruby" ? STRICT_LIMIT : DEFAULT_LIMIT;
}

/** A count whose limit, tolerance or allowance the user chose fails there, and so does every count under `strict`. */
export function countLimits(
  name: string,
  builtIn: number | null | undefined,
  settings: MeasureSettings,
  { strict }: LimitContext,
): CountLimits {
  const { limit = builtIn ?? null, notice = null, fails = true } = settings;
  const exact = {
    limit,
    notice: notice && Math.min(notice, limit ?? 1),
    fails: fails || strict === true,
    excusable: false,
  };
  if (name !== "allocations") return exact;
  if (limit !== null) {
    const risen = 1 + (Math.max(0, limit - ALLOCATIONS_LIMIT) * (DEFAULT_NOTICE - 1)) / (DEFAULT_LIMIT - 1);
    return { ...exact, notice: exact.notice ?? rounded(risen) };
  }
  if (strict || settings.tolerance !== undefined || settings.allowance !== undefined) return exact;
  return { ...exact, limit: ALLOCATIONS_LIMIT, notice: Math.min(notice ?? 1, ALLOCATIONS_LIMIT), excusable: true };
}

/** So that a result file says 1.04, and not 1.0400000000000003. */
function rounded(ratio: number): number {
  return Number(ratio.toFixed(9));
}
