import type * as z from "zod";
import { type Environment, within } from "../../system/processes.ts";
import type { Listing } from "../language.ts";
import { withoutJit } from "./jit.ts";
import { launchAlone } from "./launch.ts";
import { loadRequest, randomSeed } from "./loading.ts";
import { type Loaded, loadAnswer, type Request } from "./protocol.ts";
import { rubyOf } from "./provision/runtime.ts";
import type { Answer, Worker } from "./worker-process.ts";

/** A worker with no partner, which has been asked to load and describe one side's suite. */
export interface LoneWorker {
  loaded: Answer<Loaded>;
  ask<Body>(request: Request, body: z.ZodType<Body>): Promise<Answer<Body>>;
  stop(): Promise<void>;
}

/** A worker with no partner that has loaded nothing yet, and the environment to load with. */
export interface Unloaded {
  worker: Worker;
  env: Environment;
  stop(): Promise<void>;
}

/** @param jit Whether the user's JIT options apply. */
export async function launchLoneWorker(
  { version, settings, prepareWorker }: Listing,
  { rubygems = true, jit = true } = {},
): Promise<Unloaded> {
  const prepared = await prepareWorker(version.side);
  const env = { ...version.env, ...prepared.env };
  const launch = { ruby: rubyOf(version), env: jit ? env : withoutJit(env), rubygems, steadyMalloc: true };
  const { workers: worker, kill } = launchAlone(launch);
  const stop = async (): Promise<void> => {
    await worker.dismiss(settings.timeout);
    await kill();
    await prepared.stop();
  };
  return { worker, env, stop };
}

export async function startLoneWorker(listing: Listing): Promise<LoneWorker> {
  const { timeout } = listing.settings;
  const { worker, env, stop } = await launchLoneWorker(listing);
  const ask: LoneWorker["ask"] = async (request, body) =>
    (await within(timeout, worker.ask(request, body))) ?? worker.hung(timeout);
  try {
    const loaded = await ask(loadRequest(listing, { env, seed: randomSeed(), describe: true }), loadAnswer);
    return { loaded, ask, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
