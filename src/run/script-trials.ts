import { basename, join, relative } from "node:path";
import { escapePath } from "tinyglobby";
import { messageOf } from "../failure.ts";
import type { CheckedBenchmark } from "../result/checked.ts";
import type { Options } from "../settings/options.ts";
import { remove, stampOf, walk } from "../system/files.ts";
import { emptyTree } from "../trees/owned-trees.ts";
import type { Repository } from "../trees/repository.ts";
import { listCheckout } from "../trees/repository-copy.ts";
import { lock, STATE, stateFolder } from "../trees/state.ts";
import { checkAll } from "./check.ts";
import type { Front } from "./front.ts";
import { prepareAlone } from "./preparation.ts";
import type { Run } from "./run.ts";
import { RunScope } from "./scope.ts";

/** What became of a script when its benchmarks were run once. Paths are relative to the project. */
export interface ScriptTrial {
  script: string;
  benchmarks: Pick<CheckedBenchmark, "name" | "error">[];
  /** The tracked files that it changed or removed. */
  overwritten: string[];
  /** The files that it left, and that git does not ignore. */
  left: string[];
}

/**
 * Runs each script alone in a copy of the checkout, which is then removed. Only the installed gems are kept.
 * @param top The folder of the checkout.
 * @throws CannotCompare if the project cannot be prepared.
 */
export async function tryScripts(
  scripts: string[],
  top: string,
  options: Options,
  front: Front,
): Promise<ScriptTrial[]> {
  const installsIn = stateFolder(options.project);
  const unlock = await lock(installsIn);
  const source = { folder: top, without: (path: string) => basename(path) === "node_modules" };
  const given = { ...options, scripts: scripts.map(escapePath), commands: [], tests: [] };
  const trials: ScriptTrial[] = [];
  try {
    while (trials.length < scripts.length) {
      const scope = new RunScope(given, { ...front, installsIn }, source);
      try {
        for await (const trial of untilSpoilt(await scope.open(), scripts.slice(trials.length))) {
          trials.push(scope.localFiles.redact(trial));
        }
      } catch (error) {
        throw scope.withoutSecrets(error);
      } finally {
        await scope.close();
        const tree = scope.written?.candidate.tree;
        if (tree) {
          emptyTree(tree);
          remove(tree);
        }
      }
    }
  } finally {
    unlock();
  }
  return trials;
}

/** Stops after a script that changed the project's files, as the next one needs a new copy. */
async function* untilSpoilt(run: Run, scripts: string[]): AsyncGenerator<ScriptTrial> {
  run.front.progress({ type: "step", text: "Preparing a copy of the project, to try its scripts in" });
  const comparison = await prepareAlone(run);
  const { repository, settings } = run;
  const shown = (path: string): string => relative(settings.project, join(repository.top, path));
  for (const script of scripts) {
    const changesSince = await watchFiles(repository);
    const benchmarks: CheckedBenchmark[] = [];
    const alone = { ...comparison, settings: { ...settings, filter: undefined, scripts: [escapePath(script)] } };
    const failure = await checkAll(run, alone, benchmarks).then(
      () => [],
      (error: unknown) => [{ name: script, error: messageOf(error) }],
    );
    const { overwritten, left } = await changesSince();
    yield {
      script,
      benchmarks: [...benchmarks, ...failure],
      overwritten: overwritten.map(shown),
      left: left.map(shown),
    };
    if (overwritten.length > 0) return;
  }
}

/** Returns a function that tells what has changed since this call. Outside git, every file counts as tracked. */
async function watchFiles(repository: Repository): Promise<() => Promise<Pick<ScriptTrial, "overwritten" | "left">>> {
  const { top, head } = repository;
  const list = async (): Promise<{ tracked: Set<string>; untracked: Set<string> }> => {
    if (head) return listCheckout(repository);
    return { tracked: new Set(walk(top, (path) => `/${path}`.endsWith(`/${STATE}`))), untracked: new Set() };
  };
  const stampsOf = ({ tracked, untracked }: Awaited<ReturnType<typeof list>>): Map<string, string | undefined> =>
    new Map([...tracked, ...untracked].map((path) => [path, stampOf(join(top, path))]));
  const listed = await list();
  const before = stampsOf(listed);
  return async () => {
    const after = stampsOf(await list());
    return {
      overwritten: [...before.keys()].filter((path) => before.get(path) !== after.get(path)),
      left: [...after.keys()].filter((path) => !before.has(path)),
    };
  };
}
