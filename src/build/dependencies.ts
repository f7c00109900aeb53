import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { digest, entryAt, namesIn, remove, textOf, writeWhole } from "../system/files.ts";
import type { Version } from "../trees/version.ts";
import type { BuildContext } from "./context.ts";
import { installationKeys, isTunedInstallation } from "./processor.ts";
import { compilerFlags, platform } from "./toolchain.ts";

/** The folder, in `tmp/duel`, that holds a folder for each set of installed dependencies. */
export const DEPENDENCIES = "dependencies";

/** This file is written when an installation is complete, and again whenever it is used. It holds the cache's key. */
const MARK = ".duel-installed";

/** Enough for both sides of the last two comparisons. */
const KEPT = 4;

export interface Installation {
  /** A word, such as the language's name. */
  name: string;
  /** All that decides what is installed, such as a lockfile's text and the toolchain's version. It holds no tree's path. */
  inputs: unknown[];
  /** Fills an empty folder. Other jobs can read the cache, so it must leave no credentials there. */
  install(folder: string): Promise<void>;
}

/** The installations under way, by folder. */
const underWay = new Map<string, Promise<void>>();

/** The folders that each run has asked for. A project may need more of them than are otherwise kept. */
const usedBy = new WeakMap<BuildContext, Set<string>>();

/**
 * Returns a folder with a side's dependencies. Sides with equal inputs get the same one. It is taken from an earlier run
 * or from the cache if possible.
 */
export async function installDependencies(
  installation: Installation,
  version: Version,
  context: BuildContext,
): Promise<string> {
  const { name, inputs } = installation;
  // Installers write absolute paths into scripts and links, so a folder is of no use in another place.
  const folder = join(context.state, DEPENDENCIES, `${name}-${digest(inputs, platform(), context.state)}`);
  // If the other side's attempt fails, this side makes its own, so that the error names the right side.
  while (underWay.has(folder)) await underWay.get(folder)?.catch(() => {});
  const filling = fill(folder, installation, version, context).finally(() => underWay.delete(folder));
  underWay.set(folder, filling);
  const used = usedBy.get(context) ?? new Set();
  usedBy.set(context, used.add(folder));
  await filling;
  removeUnused(dirname(folder), name, used);
  return folder;
}

async function fill(
  folder: string,
  { install }: Installation,
  version: Version,
  { front }: BuildContext,
): Promise<void> {
  const mark = join(folder, MARK);
  const keys = installationKeys(`${DEPENDENCIES}-${basename(folder)}`);
  const present = keys.find((key) => key === textOf(mark));
  if (present) return writeWhole(mark, present);
  for (const key of keys) {
    remove(folder);
    if (await front.cache?.restore([folder], key)) return writeWhole(mark, key);
  }
  remove(folder);
  mkdirSync(folder, { recursive: true });
  front.progress({ type: "step", text: `Installing the ${version.side}'s dependencies` });
  await install(folder);
  const [portable, tuned] = keys;
  const key = isTunedInstallation(folder, compilerFlags(version.env)) ? tuned : portable;
  // The cached copy has no mark, so a restore that is cut short never looks complete.
  await front.cache?.save([folder], key);
  writeWhole(mark, key);
}

function removeUnused(all: string, name: string, used: Set<string>): void {
  const lastUse = (folder: string): number => entryAt(join(folder, MARK))?.mtimeMs ?? 0;
  const folders = namesIn(all).flatMap((entry) => (entry.startsWith(`${name}-`) ? join(all, entry) : []));
  for (const folder of folders.sort((one, other) => lastUse(other) - lastUse(one)).slice(KEPT)) {
    if (used.has(folder)) continue;
    remove(join(folder, MARK));
    remove(folder);
  }
}
