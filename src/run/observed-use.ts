import { basename, dirname, extname, join, relative } from "node:path";
import { buildCommand } from "../build/build.ts";
import type { Judgement } from "../runners/comparison.ts";
import { entryAt, isFolder, isWithin, textOf, upFrom } from "../system/files.ts";
import { type Environment, temporaryFolder } from "../system/processes.ts";
import { noticeReads } from "../system/reads.ts";
import { STATE } from "../trees/state.ts";
import type { Version } from "../trees/version.ts";
import type { Change } from "./change.ts";
import type { Run } from "./run.ts";

const NOT_OUTPUT = [STATE, "**/node_modules", "**/vendor/bundle", "**/__pycache__", "**/.bundle", "**/.venv", "log"];

/** The changed paths, absolute. */
interface Files {
  present: string[];
  added: string[];
  removed: string[];
  /** The folders whose listings differ. */
  folders: string[];
}

/** Whether the change is used. It is `possible` if that was seen, and wherever it cannot be ruled out. */
type Use = "possible" | "none" | "none before a failure";

/**
 * Finds out whether the candidate's bundle, build or benchmarks use a changed path, by running them once and seeing
 * what they read.
 */
export async function findUse(run: Run, change: Change, tryCandidate: () => Promise<unknown>): Promise<Use> {
  const root = run.settings.project;
  const files = await filesOf(run, change);
  const { present, removed, folders } = files;
  let reads = await noticeReads(present);
  if (reads().length > 0 || isNamedByBenchmark(files, run, change)) return "possible";
  let failed = true;
  try {
    const version = await run.provisioned();
    const isDependency = (file: string): boolean => version.runtimes.some((runtime) => runtime.dependsOn(file));
    if ([...present, ...removed].some(isDependency)) return "possible";
    if (await mayHideUse(files, version, run)) return "possible";
    // Installing and building list folders and evaluate manifests, so reads are counted afresh for each step.
    if (buildCommand(run.settings, version) !== undefined) {
      const isAlwaysRead = (file: string): boolean =>
        run.languages.some(({ conventions }) => conventions.isReadByManifest?.(file, root));
      reads = await noticeReads(present.filter((file) => !isAlwaysRead(file)));
      await run.built(version);
      if (reads().length > 0) return "possible";
    }
    reads = await noticeReads([...present, ...folders]);
    const { env } = await run.ready();
    const tried = (await withVariables(env, withoutCaches(present), tryCandidate)) as Partial<Judgement> | undefined;
    failed = tried?.benchmarks?.some(({ error }) => error !== null) ?? false;
  } catch {
    // If the change caused the failure, the comparison will report it.
  }
  if (reads().length > 0 || (failed && removed.length > 0)) return "possible";
  return failed ? "none before a failure" : "none";
}

async function filesOf({ settings, repository }: Run, { baseline, paths }: Change): Promise<Files> {
  const { top } = repository;
  const before = new Set((await baseline.files()).map((path) => join(top, path)));
  const oldFolders = new Set([...new Set([...before].map(dirname))].flatMap((folder) => upFrom(folder, top)));
  const all = paths.map((path) => join(settings.project, path));
  const present = all.filter(entryAt);
  const removed = all.filter((file) => !entryAt(file));
  const added = present.filter((file) => !before.has(file));
  const folders = [...added, ...removed].flatMap((file) => {
    const around = upFrom(dirname(file), top);
    return around.slice(0, around.findIndex((folder) => oldFolders.has(folder) && isFolder(folder)) + 1);
  });
  // Runtimes list the project's folder, and those above it, for reasons of their own.
  const telling = [...new Set(folders)].filter((folder) => isFolder(folder) && !isWithin(folder, settings.project));
  return { present, added, removed, folders: telling };
}

/**
 * Whether a benchmark's text names an added or removed file. Checking that a file exists cannot be observed as a read,
 * and neither can listing the project's folder.
 */
function isNamedByBenchmark({ added, removed }: Files, { settings, languages }: Run, { suiteFiles }: Change): boolean {
  const { project: root, commands } = settings;
  const names = [...added, ...removed].flatMap((file) => [
    relative(root, file),
    ...[`"${basename(file)}"`, `'${basename(file)}'`],
    ...(dirname(file) === root && extname(file) ? [`*${extname(file)}`] : []),
  ]);
  if (names.length === 0) return false;
  const isSource = (file: string): boolean => languages.some(({ conventions }) => conventions.isSource(file));
  const sources = suiteFiles.files.filter(isSource).map((file) => textOf(join(root, file)));
  const text = [...sources, ...commands.map(({ command }) => command)].join("\n");
  return names.some((name) => text.includes(name));
}

/**
 * Whether a build, or a command that builds, could depend on a changed file without reading it now. Make does not read
 * a source that is older than its output, and no build reads one that is gone.
 */
async function mayHideUse({ present, removed }: Files, version: Version, run: Run): Promise<boolean> {
  const { settings, repository } = run;
  const { build, commands } = settings;
  const defaults = build === undefined ? version.runtimes.flatMap((runtime) => runtime.defaultBuild() ?? []) : [];
  const recipe = defaults.map(({ recipe }) => textOf(recipe)).join("\n");
  const isInRecipe = (file: string): boolean => Boolean(build) || recipe.includes(basename(file));
  if (removed.some(isInRecipe)) return true;
  const sources = present.filter((file) => commands.length > 0 || isInRecipe(file));
  if (sources.length === 0) return false;
  const oldest = sources.reduce((time, file) => Math.min(time, entryAt(file)?.mtimeMs ?? 0), Number.POSITIVE_INFINITY);
  const excluded = NOT_OUTPUT.map((folder) => `:(exclude,glob)${join(repository.directory, folder)}/**`);
  const question = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", repository.directory || "."];
  const outputs = (await repository.git.ask(...question, ...excluded))?.split("\0").filter(Boolean);
  return outputs?.some((path) => (entryAt(join(repository.top, path))?.mtimeMs ?? 0) >= oldest) ?? true;
}

/** Python and Bootsnap load what they compiled earlier without opening its source. */
function withoutCaches(files: string[]): Environment {
  const has = (pattern: RegExp): boolean => files.some((file) => pattern.test(file));
  return {
    ...(has(/\.py$/) && { PYTHONPYCACHEPREFIX: temporaryFolder() }),
    ...(has(/\.(rb|ya?ml|json)$/) && { DISABLE_BOOTSNAP_COMPILE_CACHE: "1" }),
  };
}

/** Adds to `env` for the length of `work` only, as a comparison may follow in the same environment. */
async function withVariables<T>(env: Environment, added: Environment, work: () => Promise<T>): Promise<T> {
  const before = { ...env };
  Object.assign(env, added);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(added)) delete env[name];
    Object.assign(env, before);
  }
}
