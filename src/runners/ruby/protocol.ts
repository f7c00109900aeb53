import * as z from "zod";
import { measureSettings } from "../../engine/method.ts";
import type { Batch } from "../../engine/runner.ts";
import { response } from "../../result/result.ts";
import type { Environment } from "../../system/processes.ts";
import { definition } from "../definition.ts";
import type { BundledGem } from "./provision/resolution.ts";

// What the engine asks of a worker: one JSON object a line, each answered by one. The worker ends when the engine
// hangs up. It decides nothing: sizes, order and seeds all come from the engine.

interface Turns {
  /** For each turn of the pair, whether it is this worker's. It takes one sample in each of its own. */
  turns: boolean[];
  collector: Batch["collector"];
}

export type Request = { listLoaded?: boolean } & (
  | {
      op: "load";
      root: string;
      env: Environment;
      loadPath: string[];
      /** The version's bundle, or null without one. */
      gems: BundledGem[] | null;
      config: string | null;
      /** The settings of `.duel.toml` that a worker needs. */
      settings: { library?: string | null };
      files: string[];
      scripts: string[];
      plugins: unknown;
      /** Equal within a pair, as `padding` seldom is. */
      seed: number;
      padding: number;
      /** Seconds to wait for the other worker's turn. */
      timeout: number;
      describe: boolean;
      /** Whether to note the steps in which the project loads its dependencies. It needs `listLoaded`. */
      observe?: boolean;
    }
  /** Sums up what loading left in the worker, apart from these environment variables. */
  | { op: "state"; variables: string[] }
  /** Sets a benchmark up and makes its first call; with `peak`, measuring that call's memory. Without turns, it makes none. */
  | ({ op: "open"; name: string; file: string | null; seed: number; peak: boolean } & Turns)
  | ({
      op: "sample";
      n: number;
      discarded: number;
      exact: Batch["exact"];
      emptyCache?: boolean;
      core: number | null;
    } & Turns)
  | { op: "profile" | "trace" | "test"; request: object }
  | { op: "close" }
);

/** Part of every answer. One with an `error` has nothing more. */
export const envelope = z.object({
  error: z.string().optional(),
  /**
   * `misuse` is a mistake in how Duel was called, `code` what the project raised, and `duel` what Duel could not do.
   * `objection` is as in `Reply`.
   */
  fault: z.enum(["misuse", "code", "duel", "objection"]).optional(),
  /** Whether the other worker overran the timeout in its turn. */
  stalled: z.boolean(),
  /** With `listLoaded`, the files that the request loaded. */
  loaded: z.array(z.string()),
  rubygems: z.boolean(),
});

/** Environment variables that were set, or with null, removed. */
const changes = z.record(z.string(), z.string().nullable());

/** A call with which the project loaded a dependency. */
const step = z.object({
  /** Kernel#require, or Bundler.require. */
  call: z.union([z.object({ require: z.string() }), z.object({ groups: z.array(z.string()) })]),
  /** What the call loaded, in order. */
  files: z.array(z.string()),
  seconds: z.number(),
  /** The project's files that ran before it, up to a line or to their end. */
  ran: z.array(z.object({ file: z.string(), line: z.number().nullable() })),
  /** What the project did to the environment since the last step, and what this one did. */
  given: changes,
  sets: changes,
});

export type Step = z.output<typeof step>;

/** What a parent is asked before it forks any pair. */
export interface Preload {
  steps: Step[];
  /** An empty folder to work in, and the sides' own. */
  folder: string;
  roots: string[];
  loadPath: string[];
  gems: BundledGem[] | null;
  /** The environment variables that are not the same in every worker. */
  variables: string[];
}

export const preloadAnswer = z.object({ taken: z.number() });

export const stateAnswer = z.object({ digest: z.string() });

export const loadAnswer = z.object({
  suite: z.object({ benchmarks: z.array(definition), measures: z.record(z.string(), measureSettings) }).nullable(),
  /** Benchmark files that raised. */
  failures: z.array(z.object({ file: z.string(), error: z.string() })),
  liveObjects: z.number(),
  steps: z.array(step).nullable(),
});

export const samplesAnswer = z.object({
  samples: z.array(
    z.object({
      totals: z.record(z.string(), z.number().nullable()),
      elapsed: z.number(),
      outcome: z.string().nullish(),
      response: response.nullish(),
      cached: z.boolean().nullish(),
      collecting: z.number().optional(),
      details: z.record(z.string(), z.string()),
    }),
  ),
  runtime: z.object({
    collections: z.number(),
    collectedForMalloc: z.boolean(),
    objects: z.number(),
    mallocBytes: z.number(),
    otherThreads: z.number(),
    waits: z.number().nullable(),
    compiling: z.number(),
    jitThreshold: z.number(),
  }),
});

export const profileAnswer = z.object({ profile: z.unknown() });

export const emptyAnswer = z.object({});

export type Loaded = z.output<typeof loadAnswer>;
