import { join, relative, resolve } from "node:path";
import { isCompiled } from "../build/stale-output.ts";
import { CannotCompare } from "../failure.ts";
import type { Result } from "../result/result.ts";
import { languagesFor } from "../runners/all.ts";
import { settingsFiles } from "../runners/ruby/host/configuring-files.ts";
import type { Options } from "../settings/options.ts";
import { SETTINGS_FILES, settingsPaths } from "../settings/settings.ts";
import { entryAt, isWithin } from "../system/files.ts";
import { pathsIn } from "../text/shell.ts";
import { FixedSuite } from "../trees/fixed-suite.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { baseOf, isForMeasuring } from "../trees/suite-files.ts";
import { allFiles, findBenchmarkFiles } from "./benchmark-files.ts";
import { compare } from "./compare.ts";
import type { Front } from "./front.ts";
import type { Run } from "./run.ts";
import { RunScope } from "./scope.ts";

/** Compares two commits with today's benchmarks and settings. It never throws. @param more Overrides the options. */
export type ComparePast = (baseline: string, candidate: string, more?: Partial<Options>) => Promise<Result>;

/** The project's repository. @throws CannotCompare if it has no history. */
export async function repositoryWithHistory({ project }: Options, front: Front): Promise<Repository> {
  const repository = await openRepository(project, front.gitEnv);
  if (!repository.head) throw new CannotCompare(`${repository.problem}`);
  return repository;
}

/**
 * Takes the benchmarks and settings as they now are in the checkout, committed or not. They are read in a copy, as
 * loading a plugin may install gems.
 * @throws CannotCompare if there are none, or if they cannot be read.
 */
export async function openPast(options: Options, front: Front, checkout: Repository): Promise<ComparePast> {
  const { top } = checkout;
  const without = await leftOutOfCopy(options, front, checkout);
  const scope = new RunScope({ ...options, base: "HEAD" }, front, { folder: top, without });
  try {
    const suite = await suiteOf(await scope.open(), checkout);
    return async (base, commit, more) =>
      (await compare({ ...options, ...more, base, shard: undefined }, front, { commit, suite })).result;
  } catch (error) {
    const { message } = scope.withoutSecrets(error);
    const copy = scope.written?.repository.top;
    throw new CannotCompare(copy ? message.replaceAll(copy, top) : message);
  } finally {
    await scope.close();
  }
}

/**
 * Tests for the git-ignored files and folders that can be no part of the suite, such as logs and installed libraries.
 * A maintainer who is only trying Duel may well have told git to ignore the benchmarks and their Gemfile.
 */
async function leftOutOfCopy(options: Options, front: Front, checkout: Repository): Promise<(path: string) => boolean> {
  const { git, top, directory } = checkout;
  const listed = await git.list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");
  const ignored = new Set(listed.map((path) => path.replace(/\/$/, "")));
  const named = [...Object.values(settingsPaths(options)), options.gemfile ?? [], (options.scripts ?? []).map(baseOf)]
    .flat()
    .map((path) => resolve(options.project, path));
  const conventions = Object.values(languagesFor(options.project, front)).map((language) => language.conventions);
  // A settings file or a variable may name any of these. An ignored lockfile fits only today's code.
  const mayBeNamed = (path: string): boolean =>
    !path.endsWith(".lock") && conventions.some((it) => it.isSource(path) || it.isManifest(path));
  const isNeeded = (path: string): boolean =>
    isForMeasuring(relative(directory, path)) ||
    mayBeNamed(path) ||
    named.some((file) => isWithin(join(top, path), file));
  return (path) => ignored.has(path) && !isNeeded(path);
}

async function suiteOf(run: Run, checkout: Repository): Promise<FixedSuite> {
  const { settings, host, project } = run;
  const { top, directory } = run.repository;
  const inProject = (path: string): string => relative(settings.project, join(top, path));
  // Sharing what was compiled from today's code would hide a regression.
  const isShared = (path: string): boolean =>
    !isWithin("..", path) && entryAt(join(top, path))?.isDirectory() === false && !isCompiled(top, path);
  const fromTop = (paths: string[]): string[] => paths.map((path) => join(directory, path)).filter(isShared);

  const { files, isInput, isReserved } = run.suiteFiles();
  const known = await checkout.git.list("ls-files", "-z", "--cached", "--others", "--exclude-standard");
  const named = new Set(settings.commands.flatMap(({ command }) => pathsIn(command)).filter(isForMeasuring));
  // Where tests are the only benchmarks, each commit runs its own, and they need their own data.
  const sharesInputs = settings.tests.length === 0 || run.benchmarkFiles.length > 0;
  const inputs = known.map(inProject).filter((path) => named.has(path) || (sharesInputs && isInput(path)));
  // Each commit keeps its own dependencies, even if their manifest lies among the benchmarks.
  const manifests = run.languages
    .map((language) => language.manifests(run))
    .flatMap(({ paths, isNamed }) => (isNamed ? paths.map((path) => relative(settings.project, path)) : []));
  const own = fromTop([...files, ...inputs].filter((path) => !manifests.includes(path)));
  const needed = fromTop([...manifests, ...settingsFiles(settings, host?.pluginNames ?? [])]);
  const definesSome = host?.definesBenchmarks;
  return new FixedSuite(top, {
    directory,
    files: own,
    spares: needed.filter((path) => !own.includes(path)),
    isReserved: (path) => isReserved(inProject(path)) || Object.values(SETTINGS_FILES).includes(inProject(path)),
    benchmarksIn(tree) {
      const found = findBenchmarkFiles(project.languages, { ...settings, project: join(tree, directory) }, definesSome);
      return allFiles(found).map((path) => join(directory, path));
    },
  });
}
