import { chmodSync, closeSync, lstatSync, opendirSync, openSync, readSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ifReadable } from "./files.ts";

/** Linux stamps files with a clock that ticks every 10 ms at the slowest. */
const TICK_MS = 11;

/**
 * Starts to notice reads of files and listings of folders, by any process, from their access times.
 * @returns A function that gives the paths that have been read since. It also gives those whose reads cannot be
 * seen, such as a link, another user's file, or a file on a disk that keeps no access times.
 */
export async function noticeReads(paths: string[]): Promise<() => string[]> {
  if (paths.length === 0) return () => [];
  const probed = await arm(paths);
  for (const path of probed.keys()) ifReadable(() => read(path));
  const armed = await arm(paths.filter((path) => probed.has(path) && accessTime(path) !== probed.get(path)));
  return () => paths.filter((path) => !armed.has(path) || accessTime(path) !== armed.get(path));
}

/**
 * Under `relatime`, a read is recorded only if the entry has changed since the last one. Giving it the mode that it
 * already has counts as a change, and leaves its content and modification time alone.
 * @returns The access times of the paths for which that worked.
 */
async function arm(paths: string[]): Promise<Map<string, bigint>> {
  const times = new Map<string, bigint>();
  for (const path of paths) {
    ifReadable(() => {
      const stats = lstatSync(path, { bigint: true });
      if (!stats.isFile() && !stats.isDirectory()) return;
      chmodSync(path, Number(stats.mode));
      times.set(path, stats.atimeNs);
    });
  }
  await sleep(TICK_MS);
  return times;
}

function accessTime(path: string): bigint | undefined {
  return ifReadable(() => lstatSync(path, { bigint: true }).atimeNs);
}

function read(path: string): void {
  if (lstatSync(path).isDirectory()) {
    const folder = opendirSync(path);
    folder.readSync();
    folder.closeSync();
  } else {
    const file = openSync(path, "r");
    readSync(file, Buffer.alloc(1));
    closeSync(file);
  }
}
