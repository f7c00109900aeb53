import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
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

/** A language's interpreter or compiler. */
export interface Toolchain {
  /** The language, as a sentence names it. */
  title: string;
  /** The names that its program may have, the most usual first. */
  programs: string[];
  /** The action that installs it, such as `actions/setup-go`. */
  action: string;
}

/** The path of a toolchain's program. @throws CannotCompare if it is not on the PATH. */
export function requireProgram(env: Environment, { title, programs, action }: Toolchain): string {
  const [path] = programs.flatMap((name) => programsOnPath(name, env));
  if (path) return path;
  throw new CannotCompare(
    `The project has ${title} benchmarks, and there is no ${programs.join(" or ")} on PATH. Install it. ` +
      `In a workflow, add a step that uses ${action} before Duel's.`,
  );
}

/**
 * What `inspect` says of the first program that it can use. One that is installed may still not start: a container
 * gets its host's tool cache, at another path than the programs were built for and with other system libraries.
 */
export async function firstUsable<Found>(
  paths: string[],
  inspect: (path: string) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const path of new Set(paths)) {
    const found = await inspect(path).catch(() => undefined);
    if (found) return found;
  }
  return undefined;
}
