import { createRequire } from "node:module";

/** The paths of the files that were imported. Node itself keeps those that were required. */
export const imported = new Set<string>();

const required = createRequire(__filename).cache;

const reported = new Set<string>();

/** The project's files and its dependencies' entry points that have loaded since this was last called. */
export function newlyLoaded(): string[] {
  const isNew = (path: string): boolean => !reported.has(path) && !path.startsWith(`${__dirname}/node-`);
  const fresh = [...new Set([...imported, ...Object.keys(required)])].filter(isNew);
  for (const path of fresh) reported.add(path);
  return fresh;
}
