import { type Estimator, neighbours } from "./estimators.ts";
import {
  type CountLimits,
  countLimits,
  type LimitContext,
  settingsIn,
  type TimingLimits,
  timingLimits,
} from "./limits.ts";
import type { MeasureSettings, Method } from "./method.ts";

const NANOSECONDS: Record<string, number> = { ns: 1, µs: 1e3, μs: 1e3, us: 1e3, ms: 1e6, s: 1e9 };

/** A count that looks harmless for this many rounds is cleared. It hardly varies, so more would tell nothing. */
export const PATIENCE_FOR_COUNTS = 3;

/** Ends the name of a count that is taken with empty caches. */
export const EMPTY_CACHE = "_empty_cache";

type Common = Required<Pick<Method, "name" | "total" | "source" | "patience" | "rare">>;

/** A measure judged by the ratio of its two sides. */
export interface Timing extends Common, TimingLimits {
  kind: "ratio";
  estimator: Estimator;
  /** As in `Method`. */
  main: boolean;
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
export interface Count extends Common, CountLimits {
  kind: "counted";
  /** As in `Method`. */
  memory: boolean;
  bounded: boolean;
  tolerance: number;
  allowance: number;
  unit: string | null;
  plural: string | null;
}

export type Measure = Timing | Count;

export interface MeasureContext extends LimitContext {
  /** What the project's settings say of each measure, by name. */
  configured: Record<string, MeasureSettings>;
}

/** Gives each method the project's settings and its limits, and leaves out those that the project skips. */
export function measuresOf(methods: Method[], context: MeasureContext): Measure[] {
  return methods.flatMap((method): Measure[] => {
    const configured = settingsIn(context.run, context.configured[method.name]);
    const settings = { ...method.defaults, ...configured };
    if (settings.skip) return [];
    const measure =
      settings.kind === "ratio"
        ? timing(method, settings, timingLimits(method, configured, context))
        : count(method, settings, countLimits(method, configured, context));
    return [measure, ...withEmptyCache(method, context)];
  });
}

/** The count that a measure may ask for besides itself. `strict` is to add no failure, so it does not narrow this one. */
function withEmptyCache({ name }: Method, context: MeasureContext): Count[] {
  const settings = context.configured[name] ?? {};
  if (!settings.empty_cache || settings.kind === "ratio") return [];
  const method: Method = { name: name + EMPTY_CACHE, total: name, source: "empty cache", rare: "never" };
  return [count(method, settings, countLimits(method, settings, context))];
}

function common({ name, total = name, source = "usual" }: Method): Pick<Common, "name" | "total" | "source"> {
  return { name, total, source };
}

function timing(method: Method, settings: MeasureSettings, limits: TimingLimits): Timing {
  const { estimator = neighbours, patience = Number.POSITIVE_INFINITY, rare = "never", main = false } = method;
  const unit = Array.isArray(settings.unit) ? settings.unit[1] : (settings.unit ?? null);
  const nanoseconds = unit === null ? undefined : NANOSECONDS[unit];
  return {
    kind: "ratio",
    ...common(method),
    ...limits,
    ...{ estimator, patience, rare, main },
    across: settings.across ?? true,
    unit: nanoseconds ? "ns" : unit,
    scale: nanoseconds ?? 1,
    floor: settings.floor ?? 0,
    cpuFloor: settings.cpu_floor ?? 0,
    lengthNs: settings.sizes_samples === false ? 0 : (settings.unit_ns ?? nanoseconds ?? 0),
  };
}

function count(method: Method, settings: MeasureSettings, limits: CountLimits): Count {
  const { patience = PATIENCE_FOR_COUNTS, rare = "always", memory = false, bounded = false } = method;
  const [unit, plural] = Array.isArray(settings.unit) ? settings.unit : [settings.unit ?? null, null];
  const { tolerance = 0, allowance = 0 } = settings;
  return {
    kind: "counted",
    ...common(method),
    ...limits,
    patience,
    rare,
    memory,
    bounded,
    tolerance,
    allowance,
    unit,
    plural,
  };
}
