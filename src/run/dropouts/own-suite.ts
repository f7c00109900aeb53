import { join, relative } from "node:path";
import picomatch from "picomatch";
import { CannotCompare } from "../../failure.ts";
import { filesOf, type Suite } from "../../runners/comparison.ts";
import type { Definition } from "../../runners/definition.ts";
import type { BenchmarkFiles } from "../../runners/language.ts";
import { readPlainSettings } from "../../runners/ruby/host/plain.ts";
import { runtimeOf } from "../../runners/ruby/provision/runtime.ts";
import { settingsWithFiles } from "../../settings/files.ts";
import { isLanguage } from "../../settings/languages.ts";
import { type Settings, settingsPaths } from "../../settings/settings.ts";
import { bySide, type Sides } from "../../sides.ts";
import { copyInto, counterpart, entryAt, isWithin, removeFrom } from "../../system/files.ts";
import { matchingExactly } from "../../text/pattern.ts";
import { type SuiteFiles, suiteFilesOf } from "../../trees/suite-files.ts";
import type { Version } from "../../trees/version.ts";
import { allFiles, type FilesByLanguage, findBenchmarkFiles, suiteOf } from "../benchmark-files.ts";
import type { Prepared } from "../preparation.ts";
import type { Run } from "../run.ts";

/** What the baseline's own benchmark files define there. */
export interface OwnBenchmarks {
  definitions: Definition[];
  /** The files that raised while loading, so that their benchmarks are unknown. */
  unloaded: string[];
  /** The commands that the baseline's own settings give, if those were read. */
  commands?: Settings["commands"];
}

/**
 * The benchmarks as the baseline has them, before the candidate's were laid over them.
 * Paths are relative to the project.
 */
export class OwnSuite {
  /** The baseline's files that the candidate's replaced or removed: benchmarks, helpers, settings and inputs. */
  private readonly replaced: string[];
  /** The benchmark files, helpers and settings that only the candidate has. */
  private readonly added: string[];
  /** The test data that only the candidate has. */
  private readonly addedInputs: string[];
  private readonly baseline: Version;
  private readonly paths: ReturnType<typeof settingsPaths>;
  private settings: Settings;
  private found: FilesByLanguage = {};

  constructor(
    private readonly run: Run,
    private readonly prepared: Prepared,
    private readonly suiteFiles: SuiteFiles,
  ) {
    const { originals, versions, changed, settings } = prepared;
    this.baseline = versions.baseline;
    this.settings = settings;
    this.paths = settingsPaths(settings);
    // Any other file that differs was rewritten by the baseline's build.
    const isLaid = (path: string): boolean => this.isOfSuite(path) || suiteFiles.isInput(path);
    this.replaced = originals.replacedIn(this.baseline.tree).filter(isLaid);
    this.addedInputs = suiteFiles.changedInputs.filter(
      (path) => !originals.has(path) && entryAt(join(settings.project, path))?.isFile(),
    );
    this.added = suiteFiles.files.filter(
      (file) => changed.some((path) => isWithin(path, file)) && !originals.has(file) && this.isOfSuite(file),
    );
  }

  /** Whether the change edits, adds or removes a benchmark file, a script, a helper or the settings. */
  async differs(): Promise<boolean> {
    const { settings, originals } = this.prepared;
    for (const path of originals.paths)
      if (await this.run.lostBenchmarks(path, () => originals.textOf(path))) return true;
    const globs = [...settings.benchmarks, ...settings.scripts].filter((glob) => !glob.startsWith("!"));
    const isBenchmark = picomatch(globs);
    const isDeleted = (path: string): boolean => !entryAt(join(settings.project, path));
    return (
      this.added.length > 0 ||
      this.replaced.some((path) => this.isOfSuite(path)) ||
      originals.paths.some((path) => (isBenchmark(path) || this.isConfig(path)) && isDeleted(path))
    );
  }

  /** Whether the baseline ran with any of the candidate's files in place of its own. */
  get wasOverlaid(): boolean {
    return this.added.length + this.replaced.length + this.addedInputs.length > 0;
  }

  /** Gives the baseline's tree its own files back, and loads them. The next run lays the candidate's over them again. */
  async restore(candidates: Definition[]): Promise<OwnBenchmarks> {
    const { originals, prepareWorker } = this.prepared;
    const { tree, root } = this.baseline;
    this.remove(tree, [...this.added, ...this.addedInputs]);
    for (const path of this.replaced) originals.putInto(tree, path);
    this.settings = await this.ownSettings();
    const { commands } = this.settings;
    const { languages } = this.run.project;
    const pluginsDefineSome = Boolean(this.configIn(this.baseline) && this.run.host?.definesBenchmarks);
    this.found = findBenchmarkFiles(languages, { ...this.settings, project: root }, pluginsDefineSome);

    const suite = this.suiteIn(bySide(() => this.baseline));
    const listing = { version: this.baseline, suite, settings: this.settings, prepareWorker };
    const listOne = async ([name, own]: [string, BenchmarkFiles]): Promise<OwnBenchmarks> => {
      const isLoadable = name === "ruby" || filesOf(suite, name).length > 0;
      const answer = isLoadable ? await languages[name]?.list(listing) : undefined;
      if (answer?.state === "done") {
        return { definitions: answer.definitions, unloaded: answer.failures.map(({ file }) => file) };
      }
      // The files from which a plugin makes benchmarks are known only from the candidate's benchmarks.
      const ofPlugins = candidates.flatMap(({ file, kind }) =>
        file && answer && name === "ruby" && originals.has(file) && (kind === name || !isLanguage(kind)) ? file : [],
      );
      return { definitions: [], unloaded: [...new Set([...own.files, ...own.scripts, ...ofPlugins])] };
    };
    const all = await Promise.all(Object.entries(this.found).map(listOne));
    return { definitions: all.flatMap((it) => it.definitions), unloaded: all.flatMap((it) => it.unloaded), commands };
  }

  /** After `restore`: lays the baseline's benchmarks over a copy of the candidate. Both get the candidate's inputs. */
  layOver(copy: Version): void {
    const { originals, settings } = this.prepared;
    const { tree, root } = this.baseline;
    const config = this.configIn(this.baseline);
    const toml = this.configIn(this.baseline, "toml");
    const conventions = this.run.languages.map((language) => language.conventions);
    const own = suiteFilesOf({ ...this.settings, project: root, config, toml }, conventions, allFiles(this.found));
    const isOwn = (path: string): boolean => this.isOfSuite(path) || this.isOfSuite(path, own);
    this.remove(copy.tree, this.added);
    for (const path of originals.paths.filter(isOwn)) originals.putInto(copy.tree, path);
    for (const path of [...this.replaced.filter((path) => !isOwn(path)), ...this.addedInputs]) {
      const input = join(settings.project, path);
      if (entryAt(input)) copyInto(tree, relative(tree, join(root, path)), input);
      // The baseline's benchmarks may still need an input that the change deletes.
      else originals.putInto(copy.tree, path);
    }
  }

  /**
   * The suite and settings that run only these benchmarks, in trees with the baseline's files. Call `restore` first.
   */
  selection(names: string[], versions: Sides<Version>): { suite: Suite; settings: Settings } {
    const { settings } = this.prepared;
    const commands = this.settings.commands.filter(({ name }) => names.includes(name));
    const suite = this.suiteIn(versions);
    const { benchmarks, scripts, library } = this.settings;
    return {
      suite: commands.length < names.length ? suite : { ...suite, ...suiteOf({}), needsRuby: false },
      settings: {
        ...settings,
        benchmarks,
        scripts,
        library,
        commands,
        filter: matchingExactly(names),
        shard: undefined,
      },
    };
  }

  private isOfSuite(path: string, suiteFiles = this.suiteFiles): boolean {
    // The dependencies are already installed, so the files that declare them stay as they are.
    const isManifest = this.run.languages.some(({ conventions }) => conventions.isManifest(path));
    return !isManifest && (suiteFiles.files.includes(path) || suiteFiles.isReserved(path));
  }

  private isConfig(path: string): boolean {
    return Object.values(this.paths).includes(join(this.prepared.settings.project, path));
  }

  private remove(tree: string, files: string[]): void {
    const paths = files.map((path) => join(this.run.repository.directory, path));
    for (const path of paths) if (!isWithin("..", path)) removeFrom(tree, path);
  }

  private suiteIn(versions: Sides<Version>): Suite {
    const { needsRuby, ...plugins } = this.prepared.suite;
    const config = this.configIn(this.baseline) ? bySide((side) => this.configIn(versions[side]) ?? "") : null;
    // A language that only the baseline has benchmarks in was not provisioned, so its files cannot be loaded.
    const runnable = Object.entries(this.found).filter(([name]) =>
      this.baseline.runtimes.some(({ language }) => language === name),
    );
    const suite = { ...plugins, ...suiteOf(Object.fromEntries(runnable)), config, needsRuby };
    return { ...suite, needsRuby: filesOf(suite, "ruby").length > 0 || (needsRuby && config !== null) };
  }

  private configIn({ tree }: Version, kind: "config" | "toml" = "config"): string | undefined {
    return [counterpart(this.paths[kind], this.run.repository.top, tree)].find(entryAt);
  }

  /** The candidate's settings, with the benchmarks that the baseline's settings files name, if those can be read. */
  private async ownSettings(): Promise<Settings> {
    const { settings, changed } = this.prepared;
    const { root, env } = this.baseline;
    const ruby = runtimeOf(this.baseline)?.ruby;
    if (!changed.some((path) => this.isConfig(path)) && (!settings.config || !(await this.differs()))) return settings;
    const config = this.configIn(this.baseline);
    try {
      const { timeout } = settings;
      const read =
        config && ruby && (await readPlainSettings({ ruby: ruby.path, project: root, config, env, timeout }));
      const options = { ...this.run.project.options, toml: this.configIn(this.baseline, "toml") };
      const { benchmarks, runners, scripts, commands, library, watch } = await settingsWithFiles(
        options,
        read || undefined,
      );
      return { ...settings, benchmarks, runners, scripts, commands, library, watch };
    } catch (error) {
      if (error instanceof CannotCompare) return settings;
      throw error;
    }
  }
}
