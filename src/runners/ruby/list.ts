import { CannotCompare } from "../../failure.ts";
import { within } from "../../system/processes.ts";
import type { Version } from "../../trees/version.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import { launchAlone } from "./launch.ts";
import { candidateLoaded, loadRequest, randomSeed, rubyOf } from "./loading.ts";
import { type Loaded, loadAnswer } from "./protocol.ts";
import type { Answer } from "./worker-process.ts";

type Listing = { version: Version } & Pick<Comparison, "suite" | "settings" | "prepareWorker">;

/** The benchmarks that one version's files define. */
export async function definedInRuby(listing: Listing): Promise<Definition[]> {
  if (!listing.suite.needsRuby) return [];
  const { suite, failures } = candidateLoaded(await loadSuite(listing));
  if (failures[0]) throw new CannotCompare(`${failures[0].file} did not load. ${failures[0].error}`);
  return suite?.benchmarks ?? [];
}

/** What a worker of one version says once it has loaded the suite. */
export async function loadSuite(listing: Listing): Promise<Answer<Loaded>> {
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
