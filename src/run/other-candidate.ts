import { join, relative } from "node:path";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import { SETTINGS_FILES } from "../settings/settings.ts";
import { copyInto, counterpart, entryAt, isWithin } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import type { CandidateTree } from "../trees/candidate-tree.ts";
import { locatedEnvironment } from "../trees/environment.ts";
import { type LocalFiles, makeScratchFolders } from "../trees/local-files.ts";
import { copiedFiles } from "../trees/overlay.ts";
import type { Repository } from "../trees/repository.ts";
import type { Location } from "../trees/version.ts";

// When the candidate is a commit or a folder, the run takes place in a tree of Duel's as if that were the user's
// checkout. These functions carry over what was said about the real checkout.

/** The options for a run in `to`. A file that was named and that `to` lacks is still read from the checkout. */
export function movedOptions(options: Options, from: Location, to: Location): Options {
  const moved = (path: string): string => [counterpart(path, from.tree, to.tree)].find(entryAt) ?? path;
  const settingsFile = (named: string | undefined, usual: string): string | undefined =>
    named && named !== join(from.root, usual) ? moved(named) : [join(to.root, usual)].find(entryAt);
  const config = settingsFile(options.config, SETTINGS_FILES.config);
  const toml = settingsFile(options.toml, SETTINGS_FILES.toml);
  return { ...options, project: to.root, config, toml, ...(options.gemfile && { gemfile: moved(options.gemfile) }) };
}

/** The environment for a run in `to`. Variables that named a path in the checkout name the same path there. */
export function movedEnvironment(env: Environment, from: Location, to: Location): Environment {
  const moved = Object.entries(locatedEnvironment(env, to, from)).map(([name, value]) => [
    name,
    [counterpart(value, from.tree, to.tree)].find(entryAt) ?? value,
  ]);
  return Object.fromEntries(moved);
}

/** Lends the candidate's tree the local files of the user's checkout that it lacks. */
export async function lendLocalFiles(files: LocalFiles, origin: Repository, tree: string): Promise<void> {
  const lacking = (await files.list(origin)).filter((path) => !entryAt(join(tree, path)));
  files.lend(origin, lacking, tree);
  makeScratchFolders(origin, tree);
}

/** Gives the candidate the files that `c.copy` names and that only the user's checkout has. */
export function copyNamedFiles({ repository: { top, origin } }: CandidateTree, settings: Settings): void {
  if (!origin) return;
  for (const file of copiedFiles({ ...settings, project: join(origin.top, origin.directory) })) {
    const path = relative(origin.top, file);
    if (isWithin(origin.top, file) && !entryAt(join(top, path))) copyInto(top, path, file);
  }
}
