import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { ifReadable, isFolder } from "./files.ts";
import type { Environment } from "./processes.ts";

/** Every program of that name on the PATH of `env`, in order. */
export function programsOnPath(name: string, env: Environment): string[] {
  const paths = (env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, name));
  return paths.filter(isProgram);
}

export function isProgram(path: string): boolean {
  return ifReadable(() => accessSync(path, constants.X_OK) ?? !isFolder(path)) ?? false;
}
