import { join } from "node:path";
import { onCore } from "../../system/cores.ts";
import { DUEL_HOME } from "../../system/installation.ts";
import { STATE } from "../../trees/state.ts";
import type { Listing } from "../language.ts";
import { STEADY_MALLOC, workerStarter } from "../workers/launch.ts";
import { type LoneWorker, launchLone, loadLone, type Unloaded } from "../workers/lone-worker.ts";
import { randomSeed } from "../workers/protocol.ts";
import { nodeOf } from "./provision/runtime.ts";
import type { Project } from "./worker/protocol.ts";

const WORKER = join(DUEL_HOME, "dist/node-worker.cjs");

const FLAGS = [
  // With compiling and collecting on the benchmark's own thread, equal calls bring both sides to the same state.
  "--single-threaded",
  "--no-flush-bytecode",
  // Marking would slow down every sample on one side for as long as it lasts.
  "--no-incremental-marking",
  // In megabytes. Otherwise the young generation's size depends on what survived while the file loaded.
  "--min-semi-space-size=16",
  "--max-semi-space-size=16",
  "--expose-gc",
  // The worker links the project's modules itself.
  "--experimental-vm-modules",
  "--experimental-import-meta-resolve",
  "--no-warnings",
];

export interface Launch {
  /** What the project's vitest configurations say, by benchmark file. */
  vitest: Project["vitest"];
  /** For `Math.random` and for hashing. */
  seed?: number;
  /** The core to run on, or null for any. */
  core?: number | null;
  /** Further flags for Node. */
  flags?: string[];
}

/** Starts a worker for one of a side's benchmark files. The first request that names a file chooses it. */
export function launchNode(listing: Listing, launch: Launch): Promise<Unloaded> {
  const { version, settings } = listing;
  const { vitest, seed = randomSeed(), core = null, flags = [] } = launch;
  const conditions = new Set(Object.values(vitest).flatMap((it) => it.conditions));
  const command = onCore(core, [
    nodeOf(version).path,
    ...[...FLAGS, `--random-seed=${seed}`, ...[...conditions].map((name) => `--conditions=${name}`), ...flags],
    WORKER,
  ]);
  const project: Project = { root: version.root, cache: join(settings.project, STATE, "node/compiled"), vitest };
  return launchLone(listing, (env) => ({
    start: workerStarter(command, version.root, { ...STEADY_MALLOC, ...env }),
    request: (describe) => ({ op: "load", describe, ...project }),
  }));
}

export async function startNode(listing: Listing, launch: Launch): Promise<LoneWorker> {
  return loadLone(await launchNode(listing, launch), listing.settings.timeout);
}
