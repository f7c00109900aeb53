import { buildCandidate } from "../build/candidate-build.ts";
import type { BuildContext } from "../build/context.ts";
import { ownOutputFolders } from "../build/toolchain.ts";
import type { Languages } from "../runners/all.ts";
import type { PrepareWorker, Suite } from "../runners/comparison.ts";
import type { Language } from "../runners/language.ts";
import { type Host, startHost, unpreparedWorker } from "../runners/ruby/host/host.ts";
import { runtimeOf } from "../runners/ruby/provision/runtime.ts";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import type { Side, Sides } from "../sides.ts";
import { counterpart } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import type { CandidateTree } from "../trees/candidate-tree.ts";
import { locatedEnvironment } from "../trees/environment.ts";
import { withoutGitLocation } from "../trees/git.ts";
import type { LocalFiles } from "../trees/local-files.ts";
import type { Repository } from "../trees/repository.ts";
import { type SuiteFiles, suiteFilesOf } from "../trees/suite-files.ts";
import type { Location, Version } from "../trees/version.ts";
import { allFiles, type FilesByLanguage, lostBenchmarksTest, NO_FILES, suiteOf } from "./benchmark-files.ts";
import type { Front } from "./front.ts";

/** The facts about a run that stay the same while its settings are being read. */
export interface Project extends CandidateTree {
  options: Options;
  front: Front;
  languages: Languages;
  /** The baseline, as `Front.baseline` or the settings name it. */
  base?: string;
  /** The folder `tmp/duel`. */
  state: string;
  localFiles: LocalFiles;
  /** The `performance.now()` at which the run began. */
  began: number;
}

type Provide = (language: Language, version: Version) => Promise<Version>;

/** One comparison: its settings, and the steps of preparing it that must happen only once. `RunScope` makes it. */
export class Run implements BuildContext {
  readonly front: Front;
  readonly repository: Repository;
  readonly state: string;
  readonly localFiles: LocalFiles;
  readonly candidate: Location;
  readonly deadline: number;
  /** Those whose conventions the run follows: Ruby, which has the settings' defaults, and any other that it needs. */
  readonly languages: Language[];
  /** The benchmark files and scripts of all languages. */
  readonly benchmarkFiles: string[];
  /** The variables that each side's prepare(:version) blocks gave. */
  readonly variables: Partial<Sides<Environment>> = {};
  /** The process that runs the prepare blocks of `.duel.rb`, once it has started. */
  host?: Host;
  /** Whether a changed file held benchmarks by a language's convention, and no longer does. */
  readonly lostBenchmarks: ReturnType<typeof lostBenchmarksTest>;
  private readonly needed: Language[];
  private provisioning?: Promise<Version>;
  private hosting?: Promise<void>;
  private building?: Promise<Version>;
  private readonly preparing: Partial<Sides<Promise<Version>>> = {};

  constructor(
    readonly project: Project,
    readonly settings: Settings,
    readonly found: FilesByLanguage,
  ) {
    this.front = project.front;
    this.repository = project.repository;
    this.state = project.state;
    this.localFiles = project.localFiles;
    this.candidate = project.candidate;
    this.deadline = project.began + settings.timeLimit * 1000;
    this.benchmarkFiles = allFiles(found);
    this.lostBenchmarks = lostBenchmarksTest(project.languages, found, settings);
    this.needed = Object.entries(project.languages).flatMap(([name, language]) => {
      const own = found[name] ?? NO_FILES;
      return own.files.length + own.scripts.length > 0 || language.isNeeded?.(settings, own) ? language : [];
    });
    this.languages = [...new Set([project.languages.ruby, ...this.needed])];
  }

  /** A run with other settings, which takes over this one's provisioned candidate and its host. */
  continuedWith(settings: Settings, found: FilesByLanguage): Run {
    const { provisioning, hosting, host } = this;
    const next = new Run(this.project, settings, found);
    Object.assign(next, { hosting, host });
    const added = next.needed.filter((language) => !this.needed.includes(language));
    next.provisioning = provisioning?.then((version) => inTurn(added, version, (it, own) => it.provision(own, next)));
    // A failure is reported later, when the candidate is asked for.
    next.provisioning?.catch(() => {});
    return next;
  }

  /** @param changed The paths that differ from the baseline. */
  suiteFiles(changed: string[] = []): SuiteFiles {
    const conventions = this.languages.map((language) => language.conventions);
    return suiteFilesOf(this.settings, conventions, this.benchmarkFiles, changed);
  }

  /** Makes the side at `location`, and has each language that the run needs add to it in turn. */
  provision(side: Side, location: Location & Pick<Version, "commit">, add: Provide): Promise<Version> {
    const clean = (env: Environment, language: Language): Environment => language.cleanEnvironment?.(env) ?? env;
    const inherited = this.languages.reduce(clean, withoutGitLocation(this.front.env));
    const bare = { ...location, side, env: locatedEnvironment(inherited, location, this.candidate), runtimes: [] };
    return inTurn(this.needed, { ...bare, env: ownOutputFolders(bare) }, add);
  }

  /** Provisions the candidate afresh. @param baseline The side whose versions of dependencies it should prefer. */
  provisionCandidate(baseline?: Version): Promise<Version> {
    const location = { ...this.candidate, commit: this.project.commit };
    const other = baseline && (async () => baseline);
    return this.provision("candidate", location, (language, version) => language.provision(version, this, other));
  }

  /** The candidate with its interpreters and dependencies, which are set up on the first call. */
  provisioned(): Promise<Version> {
    this.provisioning ??= this.provisionCandidate();
    return this.provisioning;
  }

  /** Starts the host on the first call, if there is a `.duel.rb`. */
  startHost(): Promise<void> {
    this.hosting ??= (async () => {
      const version = await this.provisioned();
      const { ruby, bundle } = runtimeOf(version) ?? {};
      const { project, config, timeout, timeLimit } = this.settings;
      if (!config || !ruby) return;
      const options = { project, config, stateDir: this.state, cache: this.front.cache, timeout, timeLimit };
      this.host = await startHost({ ...options, ruby: ruby.path, env: version.env, loadPath: bundle?.loadPath ?? [] });
    })();
    return this.hosting;
  }

  /** The candidate after its build, which runs on the first call. */
  built(version: Version): Promise<Version> {
    this.building ??= buildCandidate(version, this).then(() => version);
    return this.building;
  }

  /** `version` after its prepare blocks, which run once for each side. */
  prepared(version: Version): Promise<Version> {
    const prepare = async (): Promise<Version> => {
      await this.startHost();
      this.variables[version.side] = await this.host?.prepareVersion(version);
      return { ...version, env: { ...version.env, ...this.variables[version.side] } };
    };
    const preparing = this.preparing[version.side] ?? prepare();
    this.preparing[version.side] = preparing;
    return preparing;
  }

  /** The candidate, ready to run. */
  async ready(): Promise<Version> {
    return this.prepared(await this.built(await this.provisioned()));
  }

  /** @param sides The sides whose workers the prepare(:worker) blocks are run for. */
  workerPreparer(...sides: Side[]): PrepareWorker {
    return (side) => ((sides.includes(side) && this.host?.prepareWorker) || unpreparedWorker)(side);
  }

  /**
   * @param tree Where the baseline has the candidate's benchmarks.
   * @param copy Where the candidate is, if not in the user's checkout.
   */
  suite(tree: string, copy = this.repository.top): Suite {
    const { config } = this.settings;
    const { top } = this.repository;
    const { files, scripts } = this.found.ruby ?? NO_FILES;
    return {
      ...suiteOf(this.found),
      config: config ? { baseline: counterpart(config, top, tree), candidate: counterpart(config, top, copy) } : null,
      plugins: this.host?.plugins ?? null,
      pluginNames: this.host?.pluginNames ?? [],
      needsRuby: files.length + scripts.length > 0 || Boolean(this.host?.definesBenchmarks),
      isFixed: this.project.suite !== undefined,
    };
  }

  async stopHost(): Promise<void> {
    await this.hosting?.catch(() => {});
    await this.host?.stop();
  }
}

async function inTurn(languages: Language[], bare: Version, add: Provide): Promise<Version> {
  let version = bare;
  for (const language of languages) version = await add(language, version);
  return version;
}
