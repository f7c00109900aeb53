import { setTimeout as sleep } from "node:timers/promises";
import { simpleGit } from "simple-git";
import { CannotCompare, messageOf } from "../failure.ts";
import type { Environment } from "../system/processes.ts";
import { RUN_MARK } from "../system/reaper.ts";
import { SETTINGS, withoutGitLocation } from "../trees/git.ts";

const ATTEMPTS = 3;

/** Git reports its progress every second, so one that is silent for this long has lost the server. */
const SILENT_SECONDS = 120;

/** Runs `git fetch` in `dir`, and tries again if it fails or stalls. @throws CannotCompare with `advice` in it. */
export async function fetchInto(dir: string, gitEnv: Environment, args: string[], advice: string): Promise<void> {
  const env = { ...withoutGitLocation(process.env), ...gitEnv, GIT_TERMINAL_PROMPT: "0", [RUN_MARK]: "1" };
  const git = simpleGit({
    baseDir: dir,
    config: SETTINGS,
    timeout: { block: SILENT_SECONDS * 1000 },
    // The workflow's own settings of git, such as a proxy or an SSH command, must apply as they did to the checkout.
    allowEnvironment: Object.keys(env),
    allowConfig: ["*"],
    unsafe: { allowUnsafeConfigEnvCount: true },
    // Left to itself, the library takes a silent failure for a success.
    errors: (error, { exitCode }) =>
      error ?? (exitCode ? Buffer.from(`git exited with status ${exitCode}.`) : undefined),
  }).env(env);
  for (let attempt = 1; ; attempt++) {
    try {
      await git.raw("fetch", "--progress", "--no-tags", "--no-recurse-submodules", ...args);
      return;
    } catch (error) {
      if (attempt === ATTEMPTS) throw cannotFetch(error, advice);
      await sleep(attempt * 500);
    }
  }
}

function cannotFetch(error: unknown, advice: string): CannotCompare {
  const said = messageOf(error)
    .trim()
    .split(/[\r\n]+/)
    .slice(-5);
  return new CannotCompare(`The history could not be fetched. ${advice}\n${said.join("\n")}`);
}
