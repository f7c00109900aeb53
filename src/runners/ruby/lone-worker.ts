import type { Listed, Listing } from "../language.ts";
import { launchLone, listWith, type Unloaded } from "../workers/lone-worker.ts";
import { randomSeed } from "../workers/protocol.ts";
import { withoutJit } from "./jit.ts";
import { rubyStarter } from "./launch.ts";
import { loadRequest } from "./loading.ts";
import { rubyOf, runtimeOf } from "./provision/runtime.ts";

/** @param jit Whether the user's JIT options apply. */
export function launchLoneRuby(listing: Listing, { rubygems = true, jit = true } = {}): Promise<Unloaded> {
  return launchLone(listing, (env) => ({
    start: rubyStarter({
      ruby: rubyOf(listing.version),
      env: jit ? env : withoutJit(env),
      rubygems,
      steadyMalloc: true,
    }),
    request: (describe) => loadRequest(listing, { env, seed: randomSeed(), describe }),
  }));
}

/** Loads one side's benchmark files in a worker of their own, to see what they define. */
export async function listBenchmarks(listing: Listing): Promise<Listed | undefined> {
  if (!listing.suite.needsRuby || !runtimeOf(listing.version)) return undefined;
  return listWith(await launchLoneRuby(listing), listing);
}
