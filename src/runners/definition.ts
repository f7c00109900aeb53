import * as z from "zod";

const common = {
  name: z.string(),
  /** Relative to the project. */
  file: z.string().nullable(),
  line: z.int().nullable(),
  limit: z.number().nullable(),
  notice: z.number().nullish(),
  /** What its runner finds to be the narrowest default limit that is fair to it. */
  leastLimit: z.number().optional(),
};

/** A benchmark that was written for another tool. Its runner may add fields of its own, which come back to it. */
function adopted<Kind extends string>(kind: Kind): z.ZodObject<typeof common & { kind: z.ZodLiteral<Kind> }> {
  return z.looseObject({ ...common, kind: z.literal(kind) });
}

export const definition = z.discriminatedUnion("kind", [
  z.object({
    ...common,
    kind: z.literal("ruby"),
    only: z.enum(["count", "timing"]).nullable(),
    peakMemory: z.boolean(),
    /** Whether its file needs workers to itself, which go through its benchmarks in order. */
    apart: z.boolean().optional(),
    /** Whether it shares its workers with no other benchmark. */
    alone: z.boolean().optional(),
  }),
  z.object({
    ...common,
    kind: z.literal("process"),
    /** Null with `code`. A command that needs a shell has been given one: `["/bin/sh", "-c", …]`. */
    argv: z.array(z.string()).nullable(),
    code: z.string().nullable(),
    env: z.record(z.string(), z.string().nullable()),
    /** Processes per sample. */
    runs: z.int().positive().nullable(),
  }),
  z.object({
    ...common,
    kind: z.literal("load"),
    server: z.string(),
    method: z.string(),
    path: z.string(),
    headers: z.record(z.string(), z.string()),
    body: z.string().nullable(),
    /** Inclusive ranges of good statuses. */
    statuses: z.array(z.tuple([z.int(), z.int()])),
    concurrency: z.int().positive(),
  }),
  adopted("node"),
  adopted("go"),
  adopted("python"),
]);

/** A benchmark as its author described it. */
export type Definition = z.output<typeof definition>;

export type DefinitionOf<Kind extends Definition["kind"]> = Extract<Definition, { kind: Kind }>;
