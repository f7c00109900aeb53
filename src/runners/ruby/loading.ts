import { randomInt } from "node:crypto";
import { join } from "node:path";
import { CannotCompare } from "../../failure.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Environment } from "../../system/processes.ts";
import { RUN_MARK } from "../../system/reaper.ts";
import type { Version } from "../../trees/version.ts";
import type { Suite } from "../comparison.ts";
import type { Loaded, Request } from "./protocol.ts";
import { bundleOf } from "./provision/runtime.ts";
import type { Answer } from "./worker-process.ts";

/** Always nine digits, so that both sides read requests of one length. */
export function randomSeed(): number {
  return randomInt(1e8, 1e9);
}

interface LoadOptions {
  env: Environment;
  seed: number;
  describe: boolean;
  observe?: boolean;
  padding?: number;
}

export function loadRequest(
  { version, suite, settings }: { version: Version; suite: Suite; settings: Settings },
  { env, seed, describe, observe = false, padding = randomSeed() }: LoadOptions,
): Request {
  return {
    op: "load",
    root: version.root,
    env: { ...env, [RUN_MARK]: "1" },
    loadPath: [join(version.root, "lib"), ...(bundleOf(version)?.loadPath ?? [])],
    gems: bundleOf(version)?.gems ?? null,
    config: suite.config?.[version.side] ?? null,
    settings: { library: settings.library },
    files: suite.files.ruby ?? [],
    scripts: settings.scripts,
    plugins: suite.plugins ?? null,
    seed,
    padding,
    timeout: settings.timeout,
    describe,
    observe,
    listLoaded: describe || observe,
  };
}

/** @throws CannotCompare if the candidate did not load, as there is then nothing to judge. */
export function candidateLoaded(answer: Answer<Loaded>): Loaded {
  if (answer.state === "done") return answer.body;
  throw loadFailure(answer);
}

/** The error to report if it is the candidate that gave this answer. */
export function loadFailure(answer: Exclude<Answer<Loaded>, { state: "done" }>): CannotCompare {
  const isMisuse = answer.state === "failed" && answer.fault === "misuse";
  return new CannotCompare(isMisuse ? answer.error : `The candidate did not load. ${answer.error}`, "candidate");
}
