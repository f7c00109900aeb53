import type { Definition, MeasureSettings } from "./definition.ts";

export const DEFAULT_LIMIT = 1.02;

/**
 * Where machine code differs between the sides, its placement alone moves timings, alike in every round:
 * relinking a C program moved them by up to 6% (`npm run bench -- commands 30 layout`).
 */
const MACHINE_CODE_LIMIT = 1.07;

/** Processes and servers have no twins, and no padding. */
const PROCESS_LIMIT = 1.05;

const NANOSECONDS: Record<string, number> = { ns: 1, µs: 1e3, μs: 1e3, us: 1e3, ms: 1e6, s: 1e9 };

/** A measure judged by the ratio of its two sides. */
export interface Timing {
  kind: "ratio";
  name: string;
  limit: number;
  across: boolean;
  /** The unit of reports, and how many of it one of the measure's own is. */
  unit: string | null;
  scale: number;
  floor: number;
  cpuFloor: number;
  /** Nanoseconds that one unit adds to a sample's length. */
  lengthNs: number;
}

/** A measure judged by how much it grew. */
export interface Count {
  kind: "counted";
  name: string;
  tolerance: number;
  allowance: number;
  limit: number | null;
  unit: string | null;
  plural: string | null;
}

export type Measure = Timing | Count;

export interface MeasureContext {
  /** From `.duel.rb`, by name. */
  configured: Record<string, MeasureSettings>;
  /** The run's limit, if the user chose one. */
  limit: number | undefined;
  nativeChange: boolean;
}

const TIME = { kind: "ratio", unit: "ns" } as const;

const BUILT_IN: Record<string, MeasureSettings> = {
  cpu: TIME,
  wall: { ...TIME, limit: 1.1, across: false },
  instructions: { kind: "ratio", unit: ["instruction", "instructions"], limit: 1.01 },
  // Heap layout alone biases timings by up to 15% when the collector runs inside samples.
  cpu_with_gc: { ...TIME, limit: 1.2, across: false },
  request_time: { ...TIME, across: false },
  allocations: { kind: "counted", unit: ["object", "objects"], tolerance: 0.5 },
  peak_memory: { kind: "counted", limit: 1.1, allowance: 2 ** 20 },
};

const BUILT_IN_BY_KIND: Record<Definition["kind"], string[]> = {
  ruby: ["cpu", "wall", "instructions", "cpu_with_gc", "allocations"],
  process: ["cpu", "wall", "peak_memory"],
  load: ["request_time"],
};

/** The measures that a benchmark is judged on, wherever its samples have them. */
export function measuresOf(benchmark: Definition, context: MeasureContext): Measure[] {
  const metrics = Object.keys(context.configured).filter((name) => !(name in BUILT_IN));
  const names = [...BUILT_IN_BY_KIND[benchmark.kind], ...(benchmark.kind === "ruby" ? metrics : [])];
  const only = benchmark.kind === "ruby" ? benchmark.only : null;
  return names.flatMap((name): Measure[] => {
    const settings = { ...BUILT_IN[name], ...context.configured[name] };
    if (settings.skip) return [];
    if (settings.kind !== "ratio") return only === "timing" ? [] : [count(name, settings)];
    return only === "count" ? [] : [timing(name, settings, limitOf(name, benchmark, context))];
  });
}

/** Peak memory, for a Ruby benchmark that asks for it. It is not among the others, as it needs workers of its own. */
export function peakMeasureOf(benchmark: Definition, { configured }: MeasureContext): Count | undefined {
  const settings = { ...BUILT_IN.peak_memory, ...configured.peak_memory };
  return benchmark.kind === "ruby" && benchmark.peakMemory && !settings.skip
    ? count("peak_memory", settings)
    : undefined;
}

function limitOf(name: string, benchmark: Definition, context: MeasureContext): number {
  const configured = context.configured[name]?.limit;
  const own = configured ?? BUILT_IN[name]?.limit;
  if (own == null || name === "cpu") return benchmark.limit ?? own ?? context.limit ?? defaultLimit(benchmark, context);
  // Whoever allows more CPU time does not mean to be failed for the wall time or instructions that come with it.
  return Math.max(own, benchmark.limit ?? (configured == null ? (context.limit ?? 1) : 1));
}

function defaultLimit(benchmark: Definition, { nativeChange }: MeasureContext): number {
  if (nativeChange) return MACHINE_CODE_LIMIT;
  return benchmark.kind === "ruby" ? DEFAULT_LIMIT : PROCESS_LIMIT;
}

function timing(name: string, settings: MeasureSettings, limit: number): Timing {
  const unit = Array.isArray(settings.unit) ? settings.unit[1] : (settings.unit ?? null);
  const nanoseconds = unit === null ? undefined : NANOSECONDS[unit];
  return {
    kind: "ratio",
    name,
    limit,
    across: settings.across ?? true,
    unit: nanoseconds ? "ns" : unit,
    scale: nanoseconds ?? 1,
    floor: settings.floor ?? 0,
    cpuFloor: settings.cpu_floor ?? 0,
    lengthNs: settings.sizes_samples === false ? 0 : (settings.unit_ns ?? nanoseconds ?? 0),
  };
}

function count(name: string, settings: MeasureSettings): Count {
  const [unit, plural] = Array.isArray(settings.unit) ? settings.unit : [settings.unit ?? null, null];
  const { tolerance = 0, allowance = 0, limit = null } = settings;
  return { kind: "counted", name, tolerance, allowance, limit, unit, plural };
}
