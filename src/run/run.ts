import { dirname } from "node:path";
import { buildCandidate } from "../build/candidate-build.ts";
import type { BuildContext } from "../build/context.ts";
import { CannotCompare } from "../failure.ts";
import type { PrepareWorker, Suite } from "../runners/comparison.ts";
import { type Host, startHost, unpreparedWorker } from "../runners/ruby/host/host.ts";
import type { Bundle } from "../runners/ruby/provision/bundle.ts";
import { configuredGemfile } from "../runners/ruby/provision/bundler-setup.ts";
import { InterpreterFinder } from "../runners/ruby/provision/interpreter-finder.ts";
import type { Options } from "../settings/options.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Settings } from "../settings/settings.ts";
import type { Sides } from "../sides.ts";
import { counterpart } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { matchFiles, noBenchmarks } from "../trees/benchmark-files.ts";
import { inheritedEnvironment } from "../trees/environment.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { lock, stateFolder } from "../trees/state.ts";
import type { Front } from "./front.ts";
import { bareVersion, type Provisioned, usesRuby, withGems, withRuby } from "./provision.ts";
import { readSettings } from "./read-settings.ts";

/** The user's project for the length of one run: its settings, its lock, its Ruby and bundle, and its host. */
export class Run implements BuildContext {
  settings: Settings;
  /** As `Front.baseline` or the settings name it. */
  base?: string;
  host?: Host;
  /** Benchmark files, and then also scripts. */
  files: string[] = [];
  filesAndScripts: string[] = [];
  /** The variables that each side's prepare(:version) blocks gave. */
  readonly variables: Partial<Sides<Environment>> = {};
  readonly rubies: InterpreterFinder;
  private readonly began = performance.now();
  private opened?: { repository: Repository; state: string };
  private provisioned?: Promise<Provisioned>;
  private hosted?: Promise<void>;
  private building?: Promise<Provisioned>;
  private readonly preparing: Partial<Sides<Promise<Provisioned>>> = {};
  private unlock?: () => void;

  constructor(
    readonly options: Options,
    readonly front: Front,
  ) {
    this.settings = resolveSettings(options, {});
    this.rubies = new InterpreterFinder(options.project, inheritedEnvironment(front.env), front);
  }

  /** Learns all of the settings and finds the benchmarks, preparing no more than that takes. */
  async open(): Promise<void> {
    const { options, front } = this;
    if (process.platform === "win32")
      throw new CannotCompare("Duel runs on Linux and macOS, not on Windows. WSL will do.");
    if (!options.config) this.findBenchmarks();
    const state = stateFolder(options.project);
    this.unlock = await lock(state);
    // It answers while git does.
    if (this.files.length > 0) this.rubies.onPath().catch(() => {});
    const early = front.baseline ? undefined : openRepository(options.project, front.gitEnv);
    const { settings, complete } = await readSettings(options, front, this.rubies);
    this.settings = settings;
    if (options.config && complete) this.findBenchmarks();
    this.base = (await front.baseline?.(settings)) ?? settings.base;
    this.opened = { state, repository: await (early ?? openRepository(options.project, front.gitEnv)) };
    await this.adopt(settings);
    if (complete) return;
    await this.readWhole();
    this.findBenchmarks();
  }

  get repository(): Repository {
    if (!this.opened) throw new Error("The project has not been opened.");
    return this.opened.repository;
  }

  get state(): string {
    return this.opened?.state ?? stateFolder(this.options.project);
  }

  get candidate(): BuildContext["candidate"] {
    return { tree: this.repository.top, root: this.options.project, outside: dirname(this.repository.top) };
  }

  get deadline(): number {
    return this.began + this.settings.timeLimit * 1000;
  }

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  /** The candidate with its Ruby and bundle, prepared once. */
  version(): Promise<Provisioned> {
    this.provisioned ??= this.provision();
    return this.provisioned;
  }

  /** @param other The baseline's bundle, to take versions from. */
  async provision(other?: Bundle): Promise<Provisioned> {
    const bare = bareVersion("candidate", this.candidate, this.repository.head?.commit ?? null, this);
    if (!usesRuby(this, this.filesAndScripts)) return bare;
    const ruby = await this.rubies.choose(this.settings.ruby, bare);
    return withGems(await withRuby(bare, ruby, this.rubies, this), this, other);
  }

  /** Starts the process that runs the prepare blocks, once, if there is a `.duel.rb`. */
  startHost(): Promise<void> {
    this.hosted ??= (async () => {
      const { ruby, env, bundle } = await this.version();
      const { project, config, timeout, timeLimit } = this.settings;
      if (!config || !ruby) return;
      const place = { project, config, stateDir: this.state, cache: this.front.cache, timeout, timeLimit };
      this.host = await startHost({ ...place, ruby: ruby.path, env, loadPath: bundle?.loadPath ?? [] });
    })();
    return this.hosted;
  }

  /** The candidate after its build, which runs once. */
  built(version: Provisioned): Promise<Provisioned> {
    this.building ??= buildCandidate(version, this).then(() => version);
    return this.building;
  }

  /** `version` after its prepare blocks, which run once for each side. */
  prepared(version: Provisioned): Promise<Provisioned> {
    const prepare = async (): Promise<Provisioned> => {
      await this.startHost();
      this.variables[version.side] = await this.host?.prepareVersion(version);
      return { ...version, env: { ...version.env, ...this.variables[version.side] } };
    };
    const preparing = this.preparing[version.side] ?? prepare();
    this.preparing[version.side] = preparing;
    return preparing;
  }

  /** The candidate, ready to run. */
  async ready(): Promise<Provisioned> {
    return this.prepared(await this.built(await this.version()));
  }

  readonly prepareWorker: PrepareWorker = (side) => (this.host?.prepareWorker ?? unpreparedWorker)(side);

  /**
   * @param tree Where the baseline has the candidate's benchmarks.
   * @param copy Where the candidate is, if not in the user's checkout.
   */
  suite(tree: string, copy = this.repository.top): Suite {
    const { config } = this.settings;
    const { top } = this.repository;
    return {
      files: this.files,
      config: config ? { baseline: counterpart(config, top, tree), candidate: counterpart(config, top, copy) } : null,
      plugins: this.host?.plugins ?? null,
      needsRuby: this.filesAndScripts.length > 0 || Boolean(this.host?.definesBenchmarks),
    };
  }

  async close(): Promise<void> {
    await this.hosted?.catch(() => {});
    await this.host?.stop();
    this.unlock?.();
  }

  private async readWhole(): Promise<void> {
    const plain = this.settings;
    await this.startHost();
    await this.adopt(resolveSettings(this.options, this.host?.settings ?? {}));
    const { ruby } = this.settings;
    if (typeof ruby === typeof plain.ruby && (typeof ruby === "function" || ruby === plain.ruby)) return;
    // The first reading had stopped short of the line that chooses the Ruby.
    const first = this.host;
    this.provisioned = this.hosted = undefined;
    await this.startHost().finally(() => first?.stop());
    await this.adopt(resolveSettings(this.options, this.host?.settings ?? {}));
  }

  private async adopt(settings: Settings): Promise<void> {
    const gemfile = settings.gemfile ?? configuredGemfile(inheritedEnvironment(this.front.env), this.candidate);
    this.settings = { ...settings, gemfile };
    if (settings.ruby === undefined && usesRuby(this, this.filesAndScripts)) {
      this.settings.ruby = await this.front.defaultRuby?.(settings.project);
    }
  }

  private findBenchmarks(): void {
    const { project, benchmarks, scripts, commands } = this.settings;
    this.files = matchFiles(project, benchmarks);
    this.filesAndScripts = [...this.files, ...matchFiles(project, scripts)];
    if (this.filesAndScripts.length + commands.length === 0 && !this.host?.definesBenchmarks)
      throw noBenchmarks(this.settings);
  }
}
