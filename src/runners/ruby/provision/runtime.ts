import { basename, delimiter, join } from "node:path";
import { isFolder, isWithin, namesIn, textOf, walk } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import type { Dependency, Runtime, Version } from "../../../trees/version.ts";
import type { Bundle } from "./bundle.ts";
import type { Ruby } from "./interpreter.ts";
import { variablesIn } from "./resolution.ts";

const LEFT_BY_MKMF = /(\.(o|so|bundle|time)|Makefile|mkmf\.log|extconf\.h)$/;
const RECIPE = /\/(extconf\.rb|rakefile(\.rb)?)$/i;
const PARTS_OF_GEM = ["lib", "ext", "app"];

/** One side's interpreter and bundle. */
export class RubyRuntime implements Runtime {
  readonly language = "ruby";

  constructor(
    private readonly root: string,
    readonly ruby: Ruby,
    /** It is resolved once, so that no worker runs Bundler. Undefined without a Gemfile. */
    readonly bundle?: Bundle,
  ) {}

  get name(): string {
    return `${this.ruby.engine} ${this.ruby.version}`;
  }

  get dependencies(): Dependency[] {
    return this.bundle?.gems.map(({ spec, ...gem }) => ({ ...gem, isInstalled: spec !== null })) ?? [];
  }

  get isUnlocked(): boolean {
    return this.bundle?.isLocked === false;
  }

  isLoaded(name: string, files: string[]): boolean {
    const gem = this.bundle?.gems.find((it) => it.name === name);
    if (!gem) return false;
    // The files of a gem that comes with Ruby are among the standard library's.
    if (gem.spec?.includes("/specifications/default/"))
      return files.some((file) => file.endsWith(`/${name.replaceAll("-", "/")}.rb`));
    // An installed gem's extension is in another folder of the same name, and either may be reached through a link.
    return files.some((file) => isWithin(gem.dir, file) || file.includes(`/${basename(gem.dir)}/`));
  }

  defaultBuild(): { command: string; recipe: string } | undefined {
    const ext = join(this.root, "ext");
    const hasRakefile = namesIn(this.root).some((name) => /^rakefile(\.rb)?$/i.test(name));
    // A change that removes an extension leaves its folder behind, with what was last built in it.
    const hasExtension = walk(ext).some((path) => !LEFT_BY_MKMF.test(path) && !isFolder(join(ext, path)));
    if (!hasRakefile || !hasExtension) return undefined;
    return { command: this.bundle ? "bundle exec rake compile" : "rake compile", recipe: join(this.root, "Rakefile") };
  }

  buildInputs(files: string[], { env, tree }: Version): unknown[] {
    const recipes = files.filter((path) => RECIPE.test(path)).sort();
    const names = recipes.flatMap((path) => variablesIn(textOf(path)));
    return [this.ruby.description, this.ruby.path, names.map((name) => env[name]?.replaceAll(tree, ""))];
  }

  dependsOn(file: string): boolean {
    const folders = this.dependencies
      .filter(({ isInstalled, dir }) => !isInstalled && dir !== this.root)
      // A gem whose folder holds the whole project is only its code folders.
      .flatMap(({ dir }) => (isWithin(dir, this.root) ? PARTS_OF_GEM.map((part) => join(dir, part)) : dir));
    return this.bundle?.inputs.includes(file) || folders.some((folder) => isWithin(folder, file));
  }

  /** RUBYLIB gives any Ruby that a command starts this side's gems, without the time that Bundler takes. */
  commandEnvironment(env: Environment): Environment {
    if (!this.bundle) return env;
    return { ...env, RUBYLIB: [...this.bundle.loadPath, env.RUBYLIB].filter(Boolean).join(delimiter) };
  }

  commandFor(code: string): string[] {
    // Code given with -e is read in the locale's encoding, but the file that it came from was UTF-8.
    const encoding = /\P{ASCII}/u.test(code) ? ["-e", "# encoding: utf-8"] : [];
    return [this.ruby.path, "-I", join(this.root, "lib"), ...encoding, "-e", code];
  }
}

/** Undefined if the run needs no Ruby. */
export function runtimeOf({ runtimes }: Version): RubyRuntime | undefined {
  return runtimes.find((runtime) => runtime instanceof RubyRuntime);
}

export function rubyOf(version: Version): Ruby {
  const runtime = runtimeOf(version);
  if (!runtime) throw new Error(`The ${version.side} was prepared without a Ruby.`);
  return runtime.ruby;
}

export function bundleOf(version: Version): Bundle | undefined {
  return runtimeOf(version)?.bundle;
}
