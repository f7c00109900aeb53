import * as z from "zod";
import { calm, type Estimator, totals, undisturbed } from "./estimators.ts";

// How each measure is taken and judged. A runner picks its benchmarks' measures from those below, or brings its own.

const plainSettings = z
  .object({
    kind: z.enum(["counted", "ratio"]),
    /** A unit of time, a symbol, or a word and its plural. */
    unit: z.union([z.string(), z.tuple([z.string(), z.string()])]).nullable(),
    limit: z.number().nullable(),
    notice: z.number().nullable(),
    fails: z.boolean(),
    across: z.boolean(),
    floor: z.number(),
    cpu_floor: z.number(),
    unit_ns: z.number().nullable(),
    sizes_samples: z.boolean(),
    tolerance: z.number(),
    allowance: z.number(),
    skip: z.boolean(),
    empty_cache: z.boolean(),
  })
  .partial();

/**
 * What a project may say of a measure: everything for a metric of its own, and only the changes for a built-in one.
 * `strict` has the settings that replace the others in a strict run.
 */
export const measureSettings = plainSettings.extend({ strict: plainSettings.optional() });

export type MeasureSettings = z.output<typeof measureSettings>;

/** A project's own metric has only a name. */
export interface Method {
  name: string;
  defaults?: MeasureSettings;
  /** Its key in a sample's totals, if that is not its name. */
  total?: string;
  /**
   * The samples that it is read from. `collected` ones have the garbage collector running, and are taken only when
   * memory grew. `fresh heap` is the first call of workers that run nothing else. `empty cache` ones are single calls
   * that find the project's caches empty.
   */
  source?: "usual" | "collected" | "fresh heap" | "empty cache";
  /** For a timing. The default is `neighbours`. */
  estimator?: Estimator;
  /** For how many rounds it is pursued while it looks harmless. By default a timing is until it settles. */
  patience?: number;
  /** When the total of many calls is searched for a rare cost. By default always for a count, and never for a timing. */
  rare?: "always" | "if it waited" | "never";
  /** Marks the timing that says whether a benchmark got faster. A benchmark's own limit beats any other for it. */
  main?: boolean;
  /** Marks a timing that is noticed as the main one is, though it has a limit of its own. */
  followsNotice?: boolean;
  /** For a count: the ratio by which it may grow unless the project says how much, or by more if the benchmark got faster. */
  leeway?: number;
  /** Marks the count that the result gives as `memory`. */
  memory?: boolean;
  /** Marks a count of which samples give only an upper bound, unless they are asked to be `exact`. */
  bounded?: boolean;
}

const TIME = { kind: "ratio", unit: "ns" } as const;

export const CPU: Method = { name: "cpu", defaults: TIME, estimator: calm, rare: "always", main: true };

export const WALL: Method = {
  name: "wall",
  defaults: { ...TIME, limit: 1.1, across: false },
  estimator: undisturbed,
  patience: 24,
  rare: "if it waited",
};

export const INSTRUCTIONS: Method = {
  name: "instructions",
  defaults: { kind: "ratio", unit: ["instruction", "instructions"], limit: 1.01 },
  followsNotice: true,
};

/** The heap's layout alone biases timings by up to 15% when the collector runs inside samples, hence the wide limit. */
export const CPU_WITH_GC: Method = {
  name: "cpu_with_gc",
  defaults: { ...TIME, limit: 1.2, across: false },
  total: "cpu",
  source: "collected",
  estimator: totals,
  patience: 3,
};

export const REQUEST_TIME: Method = { name: "request_time", defaults: { ...TIME, across: false }, estimator: totals };

/** On real history, changes that added under 10% of objects were not ones to stop. */
export const ALLOCATIONS: Method = {
  name: "allocations",
  defaults: { kind: "counted", unit: ["object", "objects"], tolerance: 0.5 },
  leeway: 1.1,
};

/** The bytes of those allocations. Growth of less than a word an iteration comes from rounding, or from set-up. */
export const ALLOCATED_BYTES: Method = {
  name: "allocated_bytes",
  defaults: { kind: "counted", unit: ["byte", "bytes"], tolerance: 4 },
  leeway: 1.1,
};

export const PEAK_MEMORY: Method = {
  name: "peak_memory",
  defaults: { kind: "counted", limit: 1.1, allowance: 2 ** 20 },
  rare: "never",
  memory: true,
};

export const BUILT_IN = [CPU, WALL, INSTRUCTIONS, CPU_WITH_GC, REQUEST_TIME, ALLOCATIONS, PEAK_MEMORY];
