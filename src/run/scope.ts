import { basename, delimiter, join } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Progress } from "../progress.ts";
import { stoppedResult } from "../result/stopped.ts";
import { type Languages, languagesFor } from "../runners/all.ts";
import { settingsWithFiles } from "../settings/files.ts";
import type { Options } from "../settings/options.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Settings } from "../settings/settings.ts";
import { commitOrFolder } from "../trees/baseline.ts";
import {
  type CandidateSource,
  type CandidateTree,
  checkoutAsCandidate,
  writeCandidate,
} from "../trees/candidate-tree.ts";
import { LocalFiles } from "../trees/local-files.ts";
import { claimCandidateTree } from "../trees/owned-trees.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { lock, stateFolder } from "../trees/state.ts";
import type { Location } from "../trees/version.ts";
import { allFiles, type FilesByLanguage, findBenchmarkFiles, lostBenchmarksTest, NO_FILES } from "./benchmark-files.ts";
import type { Front } from "./front.ts";
import { formerBenchmarks, noBenchmarks } from "./no-benchmarks.ts";
import { copyNamedFiles, lendLocalFiles, movedEnvironment, movedOptions } from "./other-candidate.ts";
import { readSettings } from "./read-settings.ts";
import { type Project, Run } from "./run.ts";

/** Where the run takes place. `written` is left out if that is the user's checkout. */
interface Placed {
  options: Options;
  front: Front;
  written?: CandidateTree;
}

/** Opens a run, and afterwards releases all that it held, even if opening failed halfway. */
export class RunScope {
  /** The run, once there is one. */
  run?: Run;
  /** The candidate's tree, if that is not the user's checkout. */
  written?: CandidateTree;
  readonly localFiles = new LocalFiles();
  private plain?: Settings;
  private readonly began = performance.now();
  private readonly locks: (() => void)[] = [];

  constructor(
    private readonly options: Options,
    private readonly front: Front,
    /** A commit or a folder to use in place of the user's checkout. */
    private readonly candidate?: string | CandidateSource,
  ) {}

  /** The run's settings, or as much of them as was read before it failed. */
  get settings(): Settings {
    return this.run?.settings ?? this.plain ?? resolveSettings(this.options, {});
  }

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  /** Locks the project, reads all of the settings and finds the benchmarks. It prepares no more than that takes. */
  async open(): Promise<Run> {
    if (process.platform === "win32")
      throw new CannotCompare("Duel runs on Linux and macOS, not on Windows. WSL will do.");
    await this.localFiles.learnSecrets(this.options.project, this.front.gitEnv);
    return this.openAt(await this.placeCandidate());
  }

  private async openAt({ options, front, written }: Placed): Promise<Run> {
    const languages = languagesFor(options.project, front);
    const sources = { languages, front, repository: written?.repository };
    // A folder with nothing to run is refused before Duel writes its state there.
    const hasSettingsFile = Boolean(options.config ?? options.toml);
    let found = hasSettingsFile ? {} : await findBenchmarks(sources, resolveSettings(options, {}));
    const state = stateFolder(options.project);
    this.locks.push(await lock(state));
    for (const [name, { files }] of Object.entries(found)) if (files.length > 0) languages[name]?.startEarly?.();
    const early = front.baseline || written ? undefined : openRepository(options.project, front.gitEnv);
    const { settings, complete } = await readSettings(options, front, languages.ruby.interpreters);
    this.plain = settings;
    if (hasSettingsFile && complete) found = await findBenchmarks(sources, settings);

    const base = (await front.baseline?.(settings)) ?? settings.base;
    const tree =
      written ?? checkoutAsCandidate(await (early ?? openRepository(options.project, front.gitEnv)), options.project);
    const stale = written ? undefined : await staleFolder(languages, settings, found, tree.candidate);
    // PATH, GEM_PATH and PYTHONPATH cannot name a folder that has a colon in its path.
    if (stale || (!written && tree.repository.top.includes(delimiter))) {
      const why = stale ? `Your ${stale} is out of date` : "The project's path has a colon in it";
      front.progress({ type: "step", text: `${why}, so Duel works in a copy of the project` });
      const local = await this.localFiles.list(tree.repository);
      const without = (path: string): boolean => basename(path) === stale || local.includes(path);
      const copy = await this.moved({ folder: tree.repository.top, without }, tree.repository);
      const baseline = copy.front.baseline && (async () => base);
      return this.openAt({
        ...copy,
        front: { ...copy.front, baseline },
        written: { ...copy.written, commit: tree.commit },
      });
    }
    copyNamedFiles(tree, settings);
    const { localFiles, began } = this;
    // A benchmark's error is told at once, before the result is cleaned.
    const progress: Progress = (event) => front.progress(event.type === "failure" ? localFiles.redact(event) : event);
    const project = { ...tree, options, front: { ...front, progress }, languages, base, state, localFiles, began };
    this.run = new Run(project, await completed(settings, found, project), found);
    if (!complete) this.run = await this.withPlugins(this.run);
    return this.run;
  }

  /** An error that is safe to print, for a command that ends without a result. */
  withoutSecrets(error: unknown): CannotCompare {
    return new CannotCompare(this.localFiles.redact(stoppedResult(error).message ?? ""));
  }

  async close(): Promise<void> {
    await this.run?.stopHost();
    this.localFiles.takeBack();
    for (const unlock of this.locks.splice(0)) unlock();
  }

  private async placeCandidate(): Promise<Placed> {
    const { options, front, candidate: name } = this;
    if (name === undefined) return { options, front };
    const origin = await openRepository(options.project, front.gitEnv);
    if (typeof name !== "string") return this.moved(name, origin);
    return this.moved(await commitOrFolder(name, origin, `The candidate ${JSON.stringify(name)}`), origin);
  }

  /** Writes a candidate that is not the checkout into a tree of Duel's, and points the options and variables at it. */
  private async moved(source: CandidateSource, origin: Repository): Promise<Required<Placed>> {
    const { options, front } = this;
    const tree = claimCandidateTree(origin.top, options.project);
    this.locks.push(await lock(join(tree, ".git")));
    const written = await writeCandidate(source, origin, tree);
    this.written = written;
    await lendLocalFiles(this.localFiles, origin, tree);
    const from = checkoutAsCandidate(origin, options.project).candidate;
    return {
      options: movedOptions(options, from, written.candidate),
      front: { ...front, env: movedEnvironment(front.env, from, written.candidate) },
      written,
    };
  }

  /** Reads `.duel.rb` again under the candidate's bundle, where its plugins can load and add their settings. */
  private async withPlugins(first: Run): Promise<Run> {
    const { project } = first;
    const read = async (run: Run): Promise<Settings> => {
      await run.startHost();
      return completed(await settingsWithFiles(project.options, run.host), {}, project);
    };
    let reader = first;
    let settings = await read(first);
    if (!isSameRuby(settings.ruby, first.settings.ruby)) {
      // The reading without a bundle stopped before the line that chooses the Ruby.
      this.run = reader = new Run(project, settings, {});
      settings = await read(reader).finally(() => first.stopHost());
    }
    this.run = reader.continuedWith(settings, {});
    return reader.continuedWith(settings, await findBenchmarks(project, settings, reader.host?.definesBenchmarks));
  }
}

/** @throws CannotCompare if there is nothing to run, unless the change may have removed it. */
async function findBenchmarks(
  { languages, front, repository }: { languages: Languages; front: Front; repository?: Repository },
  settings: Settings,
  pluginsDefineSome = false,
): Promise<FilesByLanguage> {
  const found = findBenchmarkFiles(languages, settings, pluginsDefineSome);
  if (allFiles(found).length + settings.commands.length + settings.tests.length > 0 || pluginsDefineSome) return found;
  const former = await formerBenchmarks(settings, lostBenchmarksTest(languages, found, settings), front, repository);
  if (!former) throw noBenchmarks(settings, languages);
  // Ruby is provisioned to name the benchmarks that were removed. Those of other languages are listed by their files.
  return { ...found, ruby: { ...NO_FILES, mayBeRemoved: former.some(languages.ruby.conventions.isSource) } };
}

/** The name of a folder of libraries that some language would have to replace in the user's checkout. */
async function staleFolder(
  languages: Languages,
  settings: Settings,
  found: FilesByLanguage,
  checkout: Location,
): Promise<string | undefined> {
  const used = Object.entries(found).filter(([, own]) => allFiles({ own }).length > 0);
  const names = await Promise.all(used.map(([name, own]) => languages[name]?.staleFolder?.(settings, own, checkout)));
  return names.find(Boolean);
}

/** The settings with each language's defaults filled in. */
async function completed(given: Settings, found: FilesByLanguage, project: Project): Promise<Settings> {
  let settings = given;
  for (const [name, language] of Object.entries(project.languages)) {
    settings = (await language.completeSettings?.(settings, found[name] ?? NO_FILES, project.candidate)) ?? settings;
  }
  return settings;
}

/** Each reading makes a new function of the same lambda, so any two functions count as the same choice. */
function isSameRuby(one: Settings["ruby"], other: Settings["ruby"]): boolean {
  return one === other || (typeof one === "function" && typeof other === "function");
}
