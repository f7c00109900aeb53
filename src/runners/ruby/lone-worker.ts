import type * as z from "zod";
import { within } from "../../system/processes.ts";
import type { Listing } from "../language.ts";
import { launchAlone } from "./launch.ts";
import { loadRequest, randomSeed } from "./loading.ts";
import { type Loaded, loadAnswer, type Request } from "./protocol.ts";
import { rubyOf } from "./provision/runtime.ts";
import type { Answer } from "./worker-process.ts";

/** A worker with no partner, which has been asked to load and describe one side's suite. */
export interface LoneWorker {
  loaded: Answer<Loaded>;
  ask<Body>(request: Request, body: z.ZodType<Body>): Promise<Answer<Body>>;
  stop(): Promise<void>;
}

export async function startLoneWorker(listing: Listing): Promise<LoneWorker> {
  const { version, settings, prepareWorker } = listing;
  const prepared = await prepareWorker(version.side);
  const env = { ...version.env, ...prepared.env };
  const { workers: worker, kill } = launchAlone({ ruby: rubyOf(version), env, rubygems: true, steadyMalloc: true });
  const ask: LoneWorker["ask"] = async (request, body) =>
    (await within(settings.timeout, worker.ask(request, body))) ?? worker.hung(settings.timeout);
  const stop = async (): Promise<void> => {
    await worker.dismiss(settings.timeout);
    await kill();
    await prepared.stop();
  };
  try {
    const loaded = await ask(loadRequest(listing, { env, seed: randomSeed(), describe: true }), loadAnswer);
    return { loaded, ask, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
