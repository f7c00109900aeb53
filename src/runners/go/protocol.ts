import * as z from "zod";
import type { Environment } from "../../system/processes.ts";
import type { Listing } from "../language.ts";
import { type StartWorker, workerStarter } from "../workers/launch.ts";
import { launchLone, loadLoneAs } from "../workers/lone-worker.ts";
import { loadAnswer, type Request } from "../workers/protocol.ts";
import type { Answer } from "../workers/worker.ts";
import type { Builder } from "./builder.ts";
import type { Pace } from "./pace.ts";
import { toolchainOf } from "./toolchain.ts";

// A test binary with Duel's worker in it speaks the protocol of `workers/protocol.ts`, and answers these requests too.

export type GoRequest =
  | Request
  /** Starts to go through a benchmark function. Both this and `step` answer with the next place where the walk stops. */
  | { op: "walk"; name: string }
  /** `enter` says whether to call the benchmark that is ahead. */
  | { op: "step"; enter: boolean }
  /** Comes before `open`, which calls the sub-benchmarks on its way except for those `passedOver`. */
  | { op: "pace"; pace: Pace; passedOver: string[] }
  /** Calls the benchmark that is ready once, with all cores. */
  | { op: "probe"; n: number; collector: "held" | "on" }
  /** Calls it once more, and tells which blocks of the followed files it has run. */
  | { op: "follow"; n: number };

export const functionsAnswer = loadAnswer.extend({
  functions: z.array(z.object({ name: z.string(), file: z.string(), line: z.int() })),
});

export const stopAnswer = z.object({
  stop: z.object({ state: z.enum(["ahead", "ready", "failed", "end"]), name: z.string() }),
});

export function loadRequest(timeout: number): Request {
  return { op: "load", describe: false, timeout } as Request;
}

export function paceRequest({ pace, passedOver }: { pace: Pace; passedOver: string[] }): GoRequest {
  return { op: "pace", pace, passedOver };
}

/** Starts a test binary in its package's folder, as `go test` does. */
export function workerOf(path: string, { folder, version }: Builder, env: Environment): StartWorker {
  const chosen = toolchainOf(version).flags.filter((flag) => /^--?(short|skip)(=|$)/.test(flag));
  const args = ["-test.run=^$", "-test.bench=.", ...chosen.map((flag) => flag.replace(/^--?/, "-test."))];
  const start = workerStarter([path, ...args], folder, { ...env, PWD: folder });
  // A Go worker has only one mode, and the benchmarks may read their arguments.
  return (_mode, descriptors) => start([], descriptors);
}

/** A test binary with no partner. */
export interface Lone {
  loaded: Answer<z.output<typeof functionsAnswer>>;
  ask<Body>(request: GoRequest, body: z.ZodType<Body>): Promise<Answer<Body>>;
  stop(): Promise<void>;
}

export async function startLone(path: string, builder: Builder, context: Omit<Listing, "version">): Promise<Lone> {
  const { timeout } = context.settings;
  const unloaded = await launchLone({ ...context, version: builder.version }, (env) => ({
    start: workerOf(path, builder, env),
    request: () => loadRequest(timeout),
  }));
  return loadLoneAs(functionsAnswer, unloaded, timeout);
}
