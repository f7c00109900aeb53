import type { Listed, Listing } from "../language.ts";
import { loadFailure } from "./loading.ts";
import { startLoneWorker } from "./lone-worker.ts";
import { runtimeOf } from "./provision/runtime.ts";

/** Loads one side's benchmark files in a worker of their own, to see what they define. */
export async function listBenchmarks(listing: Listing): Promise<Listed | undefined> {
  if (!listing.suite.needsRuby || !runtimeOf(listing.version)) return undefined;
  const { loaded, stop } = await startLoneWorker(listing);
  await stop();
  if (loaded.state !== "done") return { state: "failed", error: loadFailure(loaded) };
  return { state: "done", definitions: loaded.body.suite?.benchmarks ?? [], failures: loaded.body.failures };
}
