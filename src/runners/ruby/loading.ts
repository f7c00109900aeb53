import { join } from "node:path";
import { escapePath } from "tinyglobby";
import type { Settings } from "../../settings/settings.ts";
import type { Environment } from "../../system/processes.ts";
import { RUN_MARK } from "../../system/reaper.ts";
import type { Version } from "../../trees/version.ts";
import type { Suite } from "../comparison.ts";
import { randomSeed } from "../workers/protocol.ts";
import type { LoadRequest } from "./protocol.ts";
import { bundleOf } from "./provision/runtime.ts";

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
): LoadRequest {
  return {
    op: "load",
    root: version.root,
    env: { ...env, [RUN_MARK]: "1" },
    loadPath: [join(version.root, "lib"), ...(bundleOf(version)?.loadPath ?? [])],
    gems: bundleOf(version)?.gems ?? null,
    config: suite.config?.[version.side] ?? null,
    settings: { library: settings.library },
    files: suite.files.ruby ?? [],
    scripts: [...settings.scripts, ...othersScripts(suite).map((file) => `!${escapePath(file)}`)],
    plugins: suite.plugins ?? null,
    seed,
    padding,
    timeout: settings.timeout,
    describe,
    observe,
    listLoaded: describe || observe,
  };
}

function othersScripts({ scripts }: Suite): string[] {
  return Object.entries(scripts).flatMap(([language, files]) => (language === "ruby" ? [] : files));
}
