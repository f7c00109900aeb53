import type { Definition, MeasureSettings } from "./definition.ts";
import { type CountLimits, countLimits, type LimitContext, type TimingLimits, timingLimits } from "./limits.ts";

const NANOSECONDS: Record<string, number> = { ns: 1, µs: 1e3, μs: 1e3, us: 1e3, ms: 1e6, s: 1e9 };

/** A measure judged by the ratio of its two sides. */
export interface Timing extends TimingLimits {
  kind: "ratio";
  name: string;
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
export interface Count extends CountLimits {
  kind: "counted";
  name: string;
  tolerance: number;
  allowance: number;
  unit: string | null;
  plural: string | null;
}

export type Measure = Timing | Count;

export interface MeasureContext extends LimitContext {
  /** From `.duel.rb`, by name. */
  configured: Record<string, MeasureSettings>;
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
    if (settings.kind !== "ratio") return only === "timing" ? [] : [count(name, settings, context)];
    const limits = timingLimits(name, BUILT_IN[name]?.limit, context.configured[name] ?? {}, benchmark, context);
    return only === "count" ? [] : [timing(name, settings, limits)];
  });
}

/** Peak memory, for a Ruby benchmark that asks for it. It is not among the others, as it needs workers of its own. */
export function peakMeasureOf(benchmark: Definition, context: MeasureContext): Count | undefined {
  const settings = { ...BUILT_IN.peak_memory, ...context.configured.peak_memory };
  return benchmark.kind === "ruby" && benchmark.peakMemory && !settings.skip
    ? count("peak_memory", settings, context)
    : undefined;
}

function timing(name: string, settings: MeasureSettings, limits: TimingLimits): Timing {
  const unit = Array.isArray(settings.unit) ? settings.unit[1] : (settings.unit ?? null);
  const nanoseconds = unit === null ? undefined : NANOSECONDS[unit];
  return {
    kind: "ratio",
    name,
    ...limits,
    across: settings.across ?? true,
    unit: nanoseconds ? "ns" : unit,
    scale: nanoseconds ?? 1,
    floor: settings.floor ?? 0,
    cpuFloor: settings.cpu_floor ?? 0,
    lengthNs: settings.sizes_samples === false ? 0 : (settings.unit_ns ?? nanoseconds ?? 0),
  };
}

function count(name: string, settings: MeasureSettings, context: MeasureContext): Count {
  const [unit, plural] = Array.isArray(settings.unit) ? settings.unit : [settings.unit ?? null, null];
  const { tolerance = 0, allowance = 0 } = settings;
  const limits = countLimits(name, BUILT_IN[name]?.limit, context.configured[name] ?? {}, context);
  return { kind: "counted", name, tolerance, allowance, ...limits, unit, plural };
}
