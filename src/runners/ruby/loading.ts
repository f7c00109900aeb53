import { randomInt } from "node:crypto";
import { join } from "node:path";
import { CannotCompare } from "../../failure.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Environment } from "../../system/processes.ts";
import { RUN_MARK } from "../../system/reaper.ts";
import type { Ruby, Version } from "../../trees/version.ts";
import type { Suite } from "../comparison.ts";
import type { Loaded, Request } from "./protocol.ts";
import type { Answer } from "./worker-process.ts";

/** Always nine digits, so that both sides read requests of one length. */
export function randomSeed(): number {
  return randomInt(1e8, 1e9);
}

export function rubyOf({ ruby, side }: Version): Ruby {
  if (!ruby) throw new Error(`The ${side} was prepared without a Ruby.`);
  return ruby;
}

export function loadRequest(
  { version, suite, settings }: { version: Version; suite: Suite; settings: Settings },
  { env, seed, describe }: { env: Environment; seed: number; describe: boolean },
): Request {
  return {
    op: "load",
    root: version.root,
    env: { ...env, [RUN_MARK]: "1" },
    loadPath: [join(version.root, "lib"), ...(version.bundle?.loadPath ?? [])],
    gems: version.bundle?.gems ?? null,
    config: suite.config?.[version.side] ?? null,
    files: suite.files,
    scripts: settings.scripts,
    plugins: suite.plugins ?? null,
    seed,
    padding: randomSeed(),
    timeout: settings.timeout,
    describe,
    listLoaded: describe,
  };
}

/** Without the candidate there is nothing to judge. */
export function candidateLoaded(answer: Answer<Loaded>): Loaded {
  if (answer.state === "done") return answer.body;
  if (answer.state === "failed" && answer.fault === "misuse") throw new CannotCompare(answer.error, "candidate");
  throw new CannotCompare(`The candidate did not load. ${answer.error}`, "candidate");
}
