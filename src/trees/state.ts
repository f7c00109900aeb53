import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CannotCompare, messageOf } from "../failure.ts";
import { ifReadable, namesIn, remove, textOf } from "../system/files.ts";
import { statOf } from "../system/processes.ts";

export const STATE = "tmp/duel";

/** The folder in which each run leaves a file named after its process. */
export const LOCKS = "runs";

/** The names of all that Duel puts in its state folder. `duel clean` deletes nothing else there. */
export const STATE_ENTRY =
  /^(base|baseline-build|bundles|cached|candidate-build|copy|dependencies|gems|go|launcher-\w+|node|passed|python|reports|rubies|runs|submodules|transit)(\.part)?$/;

/** Makes the project's `tmp/duel`, with a `.gitignore` that hides it from git, and returns its path. */
export function stateFolder(project: string): string {
  const folder = join(project, STATE);
  try {
    mkdirSync(folder, { recursive: true });
    if (!textOf(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
    return realpathSync(folder);
  } catch (error) {
    throw new CannotCompare(`Duel keeps its state in ${folder}, and cannot write there (${messageOf(error)}).`);
  }
}

/**
 * Makes this the only process that runs Duel in the project, until the returned function is called or the process ends.
 * Each run writes a file of its own and then looks for another whose process is alive. A dead run's lock is simply
 * ignored, so there is no race to take it over.
 * @throws CannotCompare naming the other run's process.
 */
export async function lock(state: string): Promise<() => void> {
  const folder = join(state, LOCKS);
  const own = join(folder, String(process.pid));
  for (let attempt = 1; ; attempt++) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(own, birthOf(process.pid) ?? "");
    const other = namesIn(folder).find(
      (pid) => Number(pid) !== process.pid && isRunning(join(folder, pid), Number(pid)),
    );
    if (!other) return () => remove(own);
    remove(own);
    if (attempt === 3) {
      throw new CannotCompare(`Another run of Duel (process ${other}) is using this project. Wait for it, or stop it.`);
    }
    // Two runs that began together have each seen the other.
    await sleep(Math.random() * 40);
  }
}

function isRunning(entry: string, pid: number): boolean {
  const birth = birthOf(pid);
  if (birth === undefined) remove(entry);
  return birth !== undefined && textOf(entry) === birth;
}

/** The start time of a live process, which distinguishes it from a later process with the same id. */
function birthOf(pid: number): string | undefined {
  if (existsSync("/proc/self/stat")) {
    const fields = statOf(pid);
    return fields[0] === "Z" ? undefined : fields[19];
  }
  const options = { encoding: "utf8", env: { LC_ALL: "C", TZ: "UTC" } } as const;
  return ifReadable(() => execFileSync("/bin/ps", ["-o", "lstart=", "-p", String(pid)], options));
}
