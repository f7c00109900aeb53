import * as z from "zod";
import { LANGUAGES } from "../settings/languages.ts";
import { anyTrial } from "../trials/rows.ts";

// The result file. Keys beyond the documented core have defaults, so that a file without them still opens.

const sides = <T extends z.ZodType>(value: T): z.ZodObject<{ baseline: T; candidate: T }> =>
  z.object({ baseline: value, candidate: value });

const verdict = z.enum(["slower", "faster", "same", "unsettled"]);

/** Null when there were too few observations for one at the run's confidence. */
const interval = z.tuple([z.number(), z.number()]).nullable();

const spread = z.object({ median: z.number(), mean: z.number(), stddev: z.number(), cov: z.number() });

/** Each round's ratio, in order. Only a measure that regressed or was noticed has them. */
const ratios = z.array(z.number()).optional();

const timed = z.object({
  verdict,
  /** The candidate's value divided by the baseline's. */
  median: z.number(),
  interval,
  pairs: z.number(),
  limit: z.number(),
  /** The ratio above which it is noticed. Null if it is only ever failed or passed. */
  notice: z.number().nullable().default(null),
  across: z.boolean(),
  /**
   * This timing's limit in the check of all benchmarks together. Null means a quarter of the margin that `limit`
   * allows.
   */
  across_limit: z.number().nullable().default(null),
  /** The value for one iteration. Times are in nanoseconds, and anything else is in `unit`. */
  baseline: z.number(),
  candidate: z.number(),
  /** `ns`, a symbol, the plural of a word, or null for a bare number. */
  unit: z.string().nullable().default("ns"),
  /** How much the value varies from round to round. */
  statistics: sides(spread).nullable().default(null),
  /** Set when the verdict rests on the total of many calls and not on the typical one: some calls are far slower. */
  rare: z.boolean().default(false),
  ratios,
});

const counted = z.object({
  /** The total for `n` iterations. */
  baseline: z.number(),
  candidate: z.number(),
  n: z.number().positive(),
  tolerance: z.number(),
  allowance: z.number(),
  limit: z.number().nullable().default(null),
  /** Growth past the tolerance and this ratio is noticed. Null if it is only ever failed or passed. */
  notice: z.number().nullable().default(null),
  /** False where growth of any size is only noticed. */
  fails: z.boolean().default(true),
  unit: z.string().nullable().default(null),
  plural: z.string().nullable().default(null),
  ratios,
});

const cause = z.object({
  /** Relative to the project. */
  file: z.string(),
  line: z.int(),
  text: z.string(),
  /** Whether the change touched this line. */
  changed: z.boolean().default(false),
});

/** A statement, or another part of a measure such as a template, of which the sides have different amounts. */
const statement = z.object({
  text: z.string(),
  /** Its share of the measure in one iteration: how often it was sent, or how many rows it read. */
  baseline: z.number(),
  candidate: z.number(),
  /** The candidate's line that sent it, if that is known. It is a changed line where the stack has one. */
  sender: cause.omit({ text: true }).nullable().default(null),
});

/** A line of the candidate on some call stack, with what it and its callees cost in one iteration. */
const flameFrame = z.object({
  /** Its caller is the nearest frame before it whose depth is one less. */
  depth: z.int().nonnegative(),
  /** Relative to the project. */
  path: z.string(),
  line: z.int(),
  method: z.string().nullable(),
  code: z.string(),
  changed: z.boolean(),
  baseline: z.number(),
  candidate: z.number(),
  /** The standard error of the difference between the sides. */
  error: z.number(),
});

/** Both sides' profiles as one tree, with their totals for one iteration. */
const flameGraph = sides(z.number()).extend({
  unit: z.enum(["ns", "objects", "bytes"]),
  /** Set if the profile is of a request that found the cache empty. */
  empty_cache: z.boolean().optional(),
  frames: z.array(flameFrame),
});

export const response = z.object({
  status: z.int(),
  /** Where it leads, if it is a redirect. */
  redirect: z.string().nullable(),
  /** The size of its body. */
  bytes: z.number(),
});

/** Growth to the limit over several pushes, as a comparison with the commit before them found it. */
const drift = z.object({
  measure: z.string(),
  ratio: z.number(),
  since: z.object({ commit: z.string() }),
  pushes: z.int(),
  /** The pushes that gave the most, each with the ratio that it was measured at. */
  commits: z.array(z.object({ commit: z.string(), subject: z.string(), ratio: z.number() })),
});

const benchmark = z.object({
  name: z.string(),
  /** Relative to the project. Null for a `--command`. */
  file: z.string().nullable(),
  line: z.int().nullable(),
  kind: z.enum([...LANGUAGES, "process", "load", "test"]).default("ruby"),
  /** True for a skipped or a broken benchmark, and for an accepted regression. */
  passed: z.boolean(),
  /** Keys of `timed` and `counted`, and `peak_memory`. */
  regressed: z.array(z.string()),
  /** Measures that grew past `notice` and did not regress: keys of `timed` and `counted`, and `first_call`. */
  noticed: z.array(z.string()).default([]),
  accepted: z.boolean(),
  n: z.number(),
  seconds: z.number(),
  /** The most consecutive calls that one worker made, which bounds how rare a cost could be seen. */
  calls: z.number().default(0),
  /** Whether it ran a changed line. Null where that cannot be known. */
  reached: z.boolean().nullable().default(null),
  /** Whether garbage collection was switched off during samples. */
  collector_held: z.boolean().default(true),
  timed: z.record(z.string(), timed),
  counted: z.record(z.string(), counted),
  memory: sides(z.number()).nullable(),
  /** The nanoseconds of a fresh worker's first call. Null unless that was noticed. */
  first_call: sides(z.number()).nullable().default(null),
  /** What the candidate answered, if the benchmark is a request. */
  response: response.nullable().default(null),
  details: z.record(z.string(), sides(z.string().nullable().default(null))),
  /** For measures that grew, the statements that differ, the largest growth first. */
  statements: z.record(z.string(), z.array(statement)).optional(),
  causes: z.array(cause),
  /** Only a benchmark that was profiled has them. */
  flame_graphs: z.object({ time: flameGraph.optional(), allocations: flameGraph.optional() }).optional(),
  /** How many fresh rounds tested a suspected regression, whether or not they confirmed it. */
  confirmations: z.array(z.object({ measure: z.string(), verdict, median: z.number(), interval, pairs: z.number() })),
  /** Sentences about this benchmark's numbers, such as why it is unsettled. */
  notes: z.array(z.string()).default([]),
  /** For a finding, one measure's cost after each recent push, against its cost before the first of them. */
  past: z.object({ measure: z.string(), ratios: z.array(z.number().positive()).max(1000) }).optional(),
  drift: drift.optional(),
  skipped: z.string().nullable(),
  /** Set with `skipped` if the benchmark is not new in this change, and so should have been compared. */
  dropped: z.boolean().default(false),
  /** What it raises on both sides, if it did so before the change. */
  broken: z.string().nullable().default(null),
  error: z.string().nullable(),
});

const across = z.object({
  median: z.number(),
  interval,
  limit: z.number(),
  notice: z.number().nullable().default(null),
  benchmarks: z.number(),
  verdict,
  /** Confirmed above `notice`, and not above `limit`. */
  noticed: z.boolean().default(false),
  accepted: z.boolean().default(false),
});

/** What the benchmarks ran of one changed file. Lines are the candidate's. */
const changedFile = z.object({
  /** Relative to the project. */
  file: z.string(),
  /** False where its lines cannot be followed, as in C. The lists are then empty. */
  traced: z.boolean(),
  /** Changed lines that ran inside a measured iteration. */
  ran: z.array(z.int()),
  /** Changed lines that could have, and did not. A line that ran only while loading is in neither list. */
  missed: z.array(z.int()),
  /** Lines between missed ones that hold nothing to run, such as a comment or `end`. They do not break a range. */
  blank: z.array(z.int()).default([]),
  /** The methods that hold a missed line. */
  methods: z.array(z.object({ name: z.string(), from: z.int(), to: z.int() })),
});

const fileDiff = z.object({
  /** Relative to the project. */
  path: z.string(),
  /** Each has its first line's number on both sides, and lines as in a unified diff. Null if the file is only named. */
  hunks: z.array(sides(z.int()).extend({ lines: z.array(z.string()) })).nullable(),
});

const reach = z.object({
  changed: z.int(),
  ran: z.int(),
  missed: z.array(z.object({ file: z.string(), from: z.int(), to: z.int() })),
});

/** A side's commit and, by language, the name and version of each toolchain that it used. */
const version = z.object({
  commit: z.string().nullable(),
  ruby: z.string().nullable(),
  node: z.string().optional(),
  go: z.string().optional(),
  python: z.string().optional(),
});

export const resultSchema = z.object({
  schema: z.literal(1),
  status: z.enum(["passed", "failed", "nothing_to_compare", "error"]),
  message: z.string().nullable(),
  /** With the status `error`: the version that could not be prepared, if the fault lies with one alone. */
  unprepared: z.enum(["baseline", "candidate"]).nullable().default(null),
  seconds: z.number(),
  settings: z.looseObject({
    limit: z.number().optional(),
    confidence: z.number().optional(),
    /** The project's folder within its repository; empty at the top. */
    directory: z.string().optional(),
    /** Arguments of `duel`, besides `--base` and `--filter`, that repeat this run. */
    arguments: z.array(z.string()).optional(),
  }),
  plugins: z.array(z.string()),
  baseline: version,
  candidate: version,
  /** Libraries whose versions differ. Null where a side lacks the library. */
  dependencies: z.array(sides(z.string().nullable()).extend({ name: z.string() })).default([]),
  /** Sentences about the run as a whole. */
  warnings: z.array(z.string()).default([]),
  shard: z
    .object({
      index: z.int().positive(),
      count: z.int().positive(),
      /** For each measure, the ratios of each fresh round. A merge uses them to confirm a slowdown across the board. */
      rounds: z.record(z.string(), z.array(z.array(z.number()))),
    })
    .nullable()
    .default(null),
  across: z.record(z.string(), across),
  benchmarks: z.array(benchmark),
  /** The names of the baseline's benchmarks that the change removed. */
  removed: z.array(z.string()).default([]),
  /** Files in which the change edits Duel's own settings, relative to the project. */
  edited_settings: z.array(z.string()).default([]),
  /** How much of the change the benchmarks ran: a summary of `changed_files`. Null where that cannot be known. */
  reach: reach.nullable().default(null),
  /**
   * The changed files of the code under test. Null if nothing was traced. It has no default, so that a report can tell
   * that a file is from a Duel that did not trace.
   */
  changed_files: z.array(changedFile).nullable().optional(),
  /** The change. It is there if something grew, or if the run wrote an HTML report. */
  diff: z.array(fileDiff).optional(),
  /** Every trial of the load benchmarks. */
  trials: z.array(anyTrial).default([]),
});

export type Result = z.output<typeof resultSchema>;
export type BenchmarkResult = z.output<typeof benchmark>;
export type Timed = z.output<typeof timed>;
export type Counted = z.output<typeof counted>;
export type Cause = z.output<typeof cause>;
export type Drift = z.output<typeof drift>;
export type Statement = z.output<typeof statement>;
export type ChangedFile = z.output<typeof changedFile>;
export type FlameFrame = z.output<typeof flameFrame>;
export type FlameGraph = z.output<typeof flameGraph>;
export type AllocationUnit = Exclude<FlameGraph["unit"], "ns">;
export type FileDiff = z.output<typeof fileDiff>;
export type Reach = z.output<typeof reach>;
export type Across = z.output<typeof across>;
