import { within } from "../../system/processes.ts";
import type { Listed, Listing } from "../language.ts";
import { launchAlone } from "./launch.ts";
import { loadFailure, loadRequest, randomSeed } from "./loading.ts";
import { type Loaded, loadAnswer } from "./protocol.ts";
import { rubyOf, runtimeOf } from "./provision/runtime.ts";
import type { Answer } from "./worker-process.ts";

/** Loads one side's benchmark files in a worker of their own, to see what they define. */
export async function listBenchmarks(listing: Listing): Promise<Listed | undefined> {
  if (!listing.suite.needsRuby || !runtimeOf(listing.version)) return undefined;
  const answer = await loadSuite(listing);
  if (answer.state !== "done") return { state: "failed", error: loadFailure(answer) };
  return { state: "done", definitions: answer.body.suite?.benchmarks ?? [], failures: answer.body.failures };
}

async function loadSuite(listing: Listing): Promise<Answer<Loaded>> {
  const { version, settings, prepareWorker } = listing;
  const prepared = await prepareWorker(version.side);
  const env = { ...version.env, ...prepared.env };
  const { workers: worker, kill } = launchAlone({ ruby: rubyOf(version), env, rubygems: true, steadyMalloc: false });
  try {
    const asked = worker.ask(loadRequest(listing, { env, seed: randomSeed(), describe: true }), loadAnswer);
    return (await within(settings.timeout, asked)) ?? worker.hung(settings.timeout);
  } finally {
    await worker.dismiss(settings.timeout);
    await kill();
    await prepared.stop();
  }
}
