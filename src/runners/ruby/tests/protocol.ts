import * as z from "zod";
import type { Environment } from "../../../system/processes.ts";
import type { FollowedFile } from "../../workers/reach/protocol.ts";

// The steps of a `test` request, which worker/duel/tests/server.rb answers. A step gives a series of events. The worker
// waits for a reply after each, and the last one is `loaded`, `done` or `reach`.

export type Step =
  /** `foreign` lists folders whose lines are not the application's. */
  | { step: "load"; files: string[]; foreign: string[]; followed: FollowedFile[] }
  /** Each test is its index among those that loaded, and a seed for `rand`. With `loops`, `records` is filled in. */
  | { step: "run"; tests: [number, number][]; loops: boolean }
  /** Stops following lines. */
  | { step: "reach" }
  /** The reply to an event. That to `database` has the variables that name an empty one. */
  | { step: "go on"; env?: Environment };

/** The `failure` of a test that skipped itself. */
export const SKIPPED = "It is skipped.";

/** One statement, as a request sent it through one stack of the application's lines. */
const sent = z.object({
  text: z.string(),
  /** From the innermost. */
  stack: z.array(z.tuple([z.string(), z.number()])),
  count: z.int(),
  /** How many of those the query cache answered. */
  cached: z.int(),
  /** How many different sets of values it had. */
  variants: z.int(),
  /** The length of the longest list of records that was being iterated as it was sent, or 0. */
  records: z.int(),
  table: z.string().nullable(),
  /** The tables that it loaded ahead of their use, as `includes` does. */
  preloads: z.array(z.string()),
  /** Whether it was sent while a record was saved or destroyed, which includes its validations and callbacks. */
  saving: z.boolean(),
});

const request = z.object({
  /** Such as `OrdersController#index`. */
  action: z.string(),
  /** Null if the action raised. */
  status: z.int().nullable(),
  allocations: z.int(),
  /** Whether it ran a changed line. */
  reached: z.boolean(),
  statements: z.array(sent),
});

/** Paths are absolute. */
const test = z.object({
  name: z.string(),
  /** The file that runs it. */
  file: z.string().nullable(),
  source: z.object({ file: z.string(), from: z.int(), to: z.int() }).nullable(),
});

const lines = z.array(z.int());

export const event = z.discriminatedUnion("event", [
  z.object({ event: z.literal("step") }),
  z.object({ event: z.literal("database"), adapter: z.string() }),
  /** Comes before the schema loads, which may take as long as a build. */
  z.object({ event: z.literal("schema") }),
  z.object({
    event: z.literal("loaded"),
    tests: z.array(test),
    failures: z.array(z.object({ file: z.string(), error: z.string() })),
  }),
  z.object({ event: z.literal("started"), index: z.int() }),
  z.object({
    event: z.literal("finished"),
    index: z.int(),
    failure: z.string().nullable(),
    requests: z.array(request),
    /** For each followed file, the lines that this test was the first to run. */
    ran: z.array(lines),
  }),
  z.object({ event: z.literal("done") }),
  /** A list is null if that file's lines could not be followed. */
  z.object({ event: z.literal("reach"), missed: z.array(lines.nullable()) }),
]);

export type Event = z.output<typeof event>;
export type Sent = z.output<typeof sent>;
export type Request = z.output<typeof request>;
export type Test = z.output<typeof test>;
export type LoadedTests = Omit<Extract<Event, { event: "loaded" }>, "event">;
export type TestRun = Pick<Extract<Event, { event: "finished" }>, "failure" | "requests" | "ran">;
