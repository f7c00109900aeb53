import { randomInt } from "node:crypto";
import * as z from "zod";
import { measureSettings } from "../../engine/method.ts";
import type { Batch } from "../../engine/runner.ts";
import { response } from "../../result/result.ts";
import { definition } from "../definition.ts";

// What the engine asks of a worker: one JSON object a line, each answered by one. The worker ends when the engine
// hangs up. It decides nothing: sizes, order and seeds all come from the engine.

interface Turns {
  /** For each turn of the pair, whether it is this worker's. It takes one sample in each of its own. */
  turns: boolean[];
  collector: Batch["collector"];
}

export type Request = {
  listLoaded?: boolean;
} /** Loads one side's benchmark files. Each language adds what its worker needs to know. */ & (
  | { op: "load"; describe: boolean }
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
  | { op: "profile" | "trace"; request: object }
  | { op: "close" }
);

/** Always nine digits, so that both sides read requests of one length. */
export function randomSeed(): number {
  return randomInt(1e8, 1e9);
}

/** Part of every answer. One with an `error` has nothing more. */
export const envelope = z.object({
  error: z.string().optional(),
  /**
   * `misuse` is a mistake in how Duel was called, `code` what the project raised, and `duel` what Duel could not do.
   * `objection` is as in `Reply`.
   */
  fault: z.enum(["misuse", "code", "duel", "objection"]).optional(),
  /** Whether the other worker overran the timeout in its turn. */
  stalled: z.boolean().default(false),
  /** With `listLoaded`, the files that the request loaded. */
  loaded: z.array(z.string()).default([]),
});

export const loadAnswer = z.object({
  suite: z
    .object({ benchmarks: z.array(definition), measures: z.record(z.string(), measureSettings).default({}) })
    .nullable(),
  /** Benchmark files that raised. */
  failures: z.array(z.object({ file: z.string(), error: z.string() })),
  liveObjects: z.number().default(0),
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
      details: z.record(z.string(), z.string()).optional(),
      doubt: z.string().optional(),
      notes: z.array(z.string()).optional(),
    }),
  ),
  runtime: z
    .object({
      collections: z.number(),
      collectedForMalloc: z.boolean(),
      objects: z.number(),
      mallocBytes: z.number(),
      otherThreads: z.number(),
      waits: z.number().nullable(),
      compiling: z.number(),
      jitThreshold: z.number(),
    })
    .optional(),
});

export const profileAnswer = z.object({ profile: z.unknown() });

export const emptyAnswer = z.object({});

export type Loaded = z.output<typeof loadAnswer>;
