import { join } from "node:path";
import type { BuildContext, BuildServices } from "../../build/context.ts";
import type { Settings } from "../../settings/settings.ts";
import { entryAt, isFolder } from "../../system/files.ts";
import type { Environment } from "../../system/processes.ts";
import { programsOnPath } from "../../system/programs.ts";
import { blameBaseline } from "../../trees/baseline.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { without } from "../../trees/environment.ts";
import type { Manifests } from "../../trees/overlay.ts";
import { type Location, type Version, withRuntime } from "../../trees/version.ts";
import type { BenchmarkFiles, Language } from "../language.ts";
import { rubyConventions } from "./conventions.ts";
import { listBenchmarks } from "./lone-worker.ts";
import { type Bundle, copiedBundle, prepareBundle } from "./provision/bundle.ts";
import { configuredGemfile } from "./provision/bundler-setup.ts";
import { changedGems } from "./provision/changed-gems.ts";
import { inheritedEnvironment, rubyEnvironment } from "./provision/environment.ts";
import { unbuiltExtension } from "./provision/extensions.ts";
import { gemfileOf, lockfileOf } from "./provision/gemfile.ts";
import type { Ruby } from "./provision/interpreter.ts";
import { InterpreterFinder, type RubyServices } from "./provision/interpreter-finder.ts";
import { bundleOf, RubyRuntime, rubyOf } from "./provision/runtime.ts";
import { findScripts } from "./scripts.ts";

const SCRIPTS_SHOWN = 10;

/** Git ignores a Rails application's built stylesheets and scripts, and without them every page would fail its test. */
const BUILT_ASSETS = "app/assets/builds";

/** Gives each side a Ruby and its bundle. */
export class RubyLanguage implements Language {
  readonly conventions = rubyConventions;
  readonly changedDependencies = changedGems;
  readonly list = listBenchmarks;
  readonly missingBuild = unbuiltExtension;
  readonly interpreters: InterpreterFinder;

  constructor(
    project: string,
    private readonly services: BuildServices & RubyServices,
  ) {
    this.interpreters = new InterpreterFinder(project, inheritedEnvironment(services.env), services);
  }

  findBenchmarks({ project, benchmarks }: Settings): string[] {
    return matchFiles(project, benchmarks);
  }

  howToBegin(project: string): string[] {
    const advice = ['Run "duel init", or write duel/first_duel.rb:', '  duel "sort" do\n    [3, 1, 2].sort\n  end'];
    const scripts = findScripts(project).slice(0, SCRIPTS_SHOWN);
    if (scripts.length === 0) return advice;
    const shown = scripts.map((file) => `  ${file}`).join("\n");
    return [...advice, "These scripts can run as they are, with --scripts GLOB:", shown];
  }

  startEarly(): void {
    // A failure is reported later, when the Ruby is asked for.
    this.interpreters.onPath().catch(() => {});
  }

  /** Commands alone need no Ruby, unless they seem to run the project's bundle. */
  isNeeded(settings: Settings, { files, scripts, mayBeRemoved }: BenchmarkFiles): boolean {
    const { project, config, ruby, gemfile, commands, build, tests } = settings;
    if (files.length + scripts.length + tests.length > 0 || mayBeRemoved || config || ruby || gemfile) return true;
    if (commands.length === 0) return false;
    const shell = [...commands.map(({ command }) => command), build].join(" ");
    const hasBundle = entryAt(join(project, "Gemfile")) && programsOnPath("ruby", this.services.env).length > 0;
    return Boolean(hasBundle) && /\b(ruby|bundle|rake|rails|rb|exe)\b/.test(shell);
  }

  async completeSettings(given: Settings, found: BenchmarkFiles, candidate: Location): Promise<Settings> {
    const gemfile = given.gemfile ?? configuredGemfile(inheritedEnvironment(this.services.env), candidate);
    const copy = given.tests.length > 0 ? [...new Set([...given.copy, BUILT_ASSETS])] : given.copy;
    const settings = { ...given, gemfile, copy };
    if (settings.ruby !== undefined || !this.isNeeded(settings, found)) return settings;
    const ruby = await this.services.defaultRuby?.(settings.project, gemfileOf(gemfile, candidate, candidate));
    return { ...settings, ruby };
  }

  manifests({ settings, candidate }: BuildContext): Manifests {
    const gemfile = gemfileOf(settings.gemfile, candidate, candidate);
    return { paths: gemfile ? [gemfile, lockfileOf(gemfile)] : [], isNamed: Boolean(settings.gemfile) };
  }

  cleanEnvironment(env: Environment): Environment {
    return without(inheritedEnvironment(env), /^BUNDLE_(GEMFILE|LOCKFILE)$/);
  }

  async provision(version: Version, context: BuildContext, other?: () => Promise<Version>): Promise<Version> {
    const { settings, candidate } = context;
    const choosing = this.interpreters.choose(settings.ruby, version, gemfileOf(settings.gemfile, version, candidate));
    const ruby = await (version.side === "baseline" ? choosing.catch(blameBaseline) : choosing);
    const ready = await this.withInterpreter(version, ruby, context);
    return withRuby(ready, ruby, await prepareBundle(ready, ruby, context, other && (() => other().then(bundleOf))));
  }

  async provisionEmpty(version: Version, context: BuildContext, candidate: Version): Promise<Version> {
    const ruby = rubyOf(candidate);
    return withRuby(await this.withInterpreter(version, ruby, context), ruby);
  }

  async provisionCopy(copy: Version, context: BuildContext, original: Version): Promise<Version> {
    const ruby = rubyOf(original);
    const bundle = bundleOf(original);
    const ready = await this.withInterpreter(copy, ruby, context);
    return withRuby(ready, ruby, bundle && copiedBundle(bundle, ready, context));
  }

  isWorthCaching(context: BuildContext): boolean {
    return this.manifests(context).paths.length > 0 || isFolder(join(context.settings.project, "ext"));
  }

  private async withInterpreter(version: Version, ruby: Ruby, { state }: BuildContext): Promise<Version> {
    const usual = await this.interpreters.onPath().catch(() => undefined);
    return { ...version, env: rubyEnvironment(version.env, ruby, usual, state) };
  }
}

function withRuby(version: Version, ruby: Ruby, bundle?: Bundle): Version {
  return withRuntime(version, new RubyRuntime(version.root, ruby, bundle), bundle?.env);
}
