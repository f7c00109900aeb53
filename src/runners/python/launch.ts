import { delimiter, join, resolve } from "node:path";
import { PYTHON_WORKER } from "../../system/installation.ts";
import { type Environment, temporaryFolder } from "../../system/processes.ts";
import { RUN_MARK } from "../../system/reaper.ts";
import { runtimeIn, type Version } from "../../trees/version.ts";
import { filesOf } from "../comparison.ts";
import type { Listing } from "../language.ts";
import { STEADY_MALLOC, workerStarter } from "../workers/launch.ts";
import { launchLone, type Unloaded } from "../workers/lone-worker.ts";
import { type ForkingProgram, startAlike } from "../workers/parents.ts";
import { type Request, randomSeed } from "../workers/protocol.ts";
import { VERSION_FILE } from "./own-code.ts";
import { PythonRuntime } from "./runtime.ts";

/** How to start a process. A worker is given its whole environment later, as it loads. */
export interface Launch {
  python: string;
  env: Environment;
}

/** What `worker/duel_worker/imports.py` needs to give a side its own code. */
interface Places {
  tree: string;
  root: string;
  otherTree: string;
  checkouts: string[];
  libraries: string[];
  copies: string[];
  searchPath: string[];
  versionFile: string;
}

/** Variables that only a starting Python or one of pytest's plugins reads. */
const READ_AT_START = /^((DUEL_)?PYTHON.*|PYTEST_DISABLE_.*|TZ)$/;

export const pythonProgram: ForkingProgram<Launch> = {
  starter: ({ python, env }) =>
    workerStarter([python, join(PYTHON_WORKER, "main.py")], "/", { ...STEADY_MALLOC, ...env }),
  canBeTwins: (one, other) => startAlike(one.env, other.env, READ_AT_START),
};

/** @param env The worker's whole environment. */
export function placesOf(version: Version, env: Environment, other: Version): Places {
  const { environment, searchPath, ownPackages } = runtimeIn(version, PythonRuntime);
  const { checkouts, libraries, copies } = environment;
  const given = pathOf(version, env).filter((folder) => !libraries.includes(folder));
  return {
    ...{ tree: version.tree, root: version.root, otherTree: other.tree, checkouts, copies },
    libraries: [...libraries, PYTHON_WORKER, ...(ownPackages ? [ownPackages] : [])],
    searchPath: [...new Set([...searchPath, ...given])],
    versionFile: VERSION_FILE.source,
  };
}

/** @param sides The places of the sides that the process may serve, of which it must import nothing beforehand. */
export function launchOf(version: Version, env: Environment, sides: Places[] = []): Launch {
  const { python, libraries } = runtimeIn(version, PythonRuntime).environment;
  const PYTHONPATH = pathOf(version, env)
    .filter((folder) => libraries.includes(folder))
    .join(delimiter);
  return { python: python.path, env: { ...env, PYTHONPATH, DUEL_PYTHON_SIDES: JSON.stringify(sides) } };
}

/** The folder for the temporary files of pytest and of the tests, in which each worker makes its own. */
let scratch: string | undefined;

export function loadRequest(
  { version, suite, settings }: Listing,
  env: Environment,
  places: Places,
  describe: boolean,
): Request {
  const runtime = runtimeIn(version, PythonRuntime);
  scratch ??= temporaryFolder();
  const own = {
    root: version.root,
    // A Python that a benchmark starts then imports this side's code too.
    env: { ...runtime.commandEnvironment(env), [RUN_MARK]: "1" },
    places,
    files: filesOf(suite, "python"),
    bytecode: join(runtime.state, "bytecode"),
    scratch,
    padding: randomSeed(),
    timeout: settings.timeout,
  };
  return { op: "load", describe, listLoaded: describe, ...own };
}

/** @param other The other side, if it is known. */
export function launchLonePython(listing: Listing, other = listing.version): Promise<Unloaded> {
  const { version } = listing;
  return launchLone(listing, (env) => ({
    start: pythonProgram.starter(launchOf(version, env)),
    request: (describe) => loadRequest(listing, env, placesOf(version, env, other), describe),
  }));
}

function pathOf({ root }: Version, env: Environment): string[] {
  return env.PYTHONPATH ? env.PYTHONPATH.split(delimiter).map((folder) => resolve(root, folder)) : [];
}
