import type * as z from "zod";
import { type Environment, within } from "../../system/processes.ts";
import type { Listed, Listing } from "../language.ts";
import { launchAlone, type StartWorker } from "./launch.ts";
import { loadFailure } from "./loading.ts";
import { type Loaded, loadAnswer, type Request } from "./protocol.ts";
import type { Answer, Worker } from "./worker.ts";

/** A worker with no partner, which has been asked to load and describe one side's suite. */
export interface LoneWorker<Own = Loaded> {
  loaded: Answer<Own>;
  ask<Body>(request: object, body: z.ZodType<Body>): Promise<Answer<Body>>;
  stop(): Promise<void>;
}

/** A worker with no partner that has loaded nothing yet. */
export interface Unloaded {
  worker: Pick<Worker, "ask" | "hung">;
  /** The request that makes it load. */
  request(describe: boolean): Request;
  stop(): Promise<void>;
}

/** @param plan Is given the worker's whole environment. */
export async function launchLone(
  { version, settings, prepareWorker }: Listing,
  plan: (env: Environment) => { start: StartWorker } & Pick<Unloaded, "request">,
): Promise<Unloaded> {
  const prepared = await prepareWorker(version.side);
  const { start, request } = plan({ ...version.env, ...prepared.env });
  const { workers: worker, kill } = launchAlone(start);
  const stop = async (): Promise<void> => {
    await worker.dismiss(settings.timeout);
    await kill();
    await prepared.stop();
  };
  return { worker, request, stop };
}

export function loadLone(unloaded: Unloaded, timeout: number): Promise<LoneWorker> {
  return loadLoneAs(loadAnswer, unloaded, timeout);
}

/** The same for a worker that says more as it loads than the protocol asks. */
export async function loadLoneAs<Own extends Loaded>(
  answer: z.ZodType<Own>,
  { worker, request, stop }: Unloaded,
  timeout: number,
): Promise<LoneWorker<Own>> {
  const ask: LoneWorker["ask"] = async (request, body) =>
    (await within(timeout, worker.ask(request, body))) ?? worker.hung(timeout);
  try {
    return { loaded: await ask(request(true), answer), ask, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Loads one side's benchmark files to see what they define, and stops the worker. */
export async function listWith(unloaded: Unloaded, { settings }: Listing): Promise<Listed> {
  const { loaded, stop } = await loadLone(unloaded, settings.timeout);
  await stop();
  if (loaded.state !== "done") return { state: "failed", error: loadFailure(loaded) };
  return { state: "done", definitions: loaded.body.suite?.benchmarks ?? [], failures: loaded.body.failures };
}
