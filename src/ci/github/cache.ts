import { isAbsolute, relative } from "node:path";
import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import { digest } from "../../system/files.ts";
import type { Job } from "../job.ts";
import type { JobCache } from "../step.ts";

/** Returns undefined if the runner offers no cache. The library is large, so it is loaded on first use. */
export function openCache(job: Job): JobCache | undefined {
  if (!process.env.ACTIONS_CACHE_URL && !process.env.ACTIONS_RESULTS_URL) return undefined;

  const restore = (paths: string[], key: string, prefixes?: string[]): Promise<string | undefined> =>
    withLibrary((library) => library.restoreCache(patterns(job, paths), key, prefixes));
  const save = async (paths: string[], key: string): Promise<void> => {
    // No later run can read what a merge queue's branch saves.
    if (job.trigger.kind !== "merge-queue")
      await withLibrary((library) => library.saveCache(patterns(job, paths), key));
  };
  // The service also accepts a key that is only a prefix of an entry's. Digests have one length, so that cannot happen.
  const entry = (key: string): string => `duel-${digest(key)}`;
  const prefix = (series: string): string => `duel-latest-${digest(series)}-`;

  return {
    restore: async (paths, key) => (await restore(paths, entry(key))) === entry(key),
    save: (paths, key) => save(paths, entry(key)),
    restoreLatest: async (paths, series) => (await restore(paths, prefix(series), [prefix(series)])) !== undefined,
    saveLatest: (paths, series) => save(paths, `${prefix(series)}${Date.now()}`),
  };
}

async function withLibrary<T>(use: (library: typeof import("@actions/cache")) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await import("@actions/cache"));
  } catch (error) {
    core.warning(`The cache could not be used: ${messageOf(error)}`);
    return undefined;
  }
}

/**
 * An entry is found only by the very patterns that saved it, and the workspace may move between runs. A step starts in
 * the workspace, so patterns inside it are relative.
 */
function patterns({ workspace }: Job, paths: string[]): string[] {
  return paths.map((path) => {
    const inside = isAbsolute(path) ? relative(workspace, path) : path;
    return (inside.startsWith("../") ? path : `./${inside}`).replace(/[\\[*?]/g, "\\$&");
  });
}
