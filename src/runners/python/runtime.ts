import { delimiter } from "node:path";
import { isWithin, truePath } from "../../system/files.ts";
import type { Environment } from "../../system/processes.ts";
import type { Dependency, Location, Runtime } from "../../trees/version.ts";
import type { PythonEnvironment } from "./environment.ts";
import { type Distribution, installedIn, modulePathsOf } from "./installed.ts";
import { declaresRequirements } from "./requirements.ts";

/** One side's view of the user's Python. */
export class PythonRuntime implements Runtime {
  readonly language = "python";

  constructor(
    private readonly location: Location,
    readonly environment: PythonEnvironment,
    /** The folder in which Duel keeps what it has for Python. */
    readonly state: string,
    /** The folder with the packages of which this side needs other versions than the environment has, if any. */
    readonly ownPackages?: string,
  ) {}

  get name(): string {
    return `python ${this.environment.python.version}`;
  }

  /** What comes before the environment's own search path. It is read anew each time, as a build may add to it. */
  get searchPath(): string[] {
    return [...this.environment.sourceFolders(this.location), ...(this.ownPackages ? [this.ownPackages] : [])];
  }

  get dependencies(): Dependency[] {
    return this.distributions.map(({ name, version, dir }) => ({ name, version, dir, isInstalled: true }));
  }

  /** A package whose installer left no list of its modules may have been loaded. */
  isLoaded(name: string, files: string[]): boolean {
    const distribution = this.distributions.find((it) => it.name === name);
    if (!distribution) return false;
    const places = modulePathsOf({ ...distribution, dir: truePath(distribution.dir) });
    return places.length === 0 || files.some((file) => places.some((place) => isWithin(place, file)));
  }

  /** An installer builds in an environment of its own, so the user's seldom has what a build needs. */
  defaultBuild(): undefined {
    return undefined;
  }

  buildInputs(): unknown[] {
    return [this.environment.python.path, this.name];
  }

  dependsOn(file: string): boolean {
    return declaresRequirements(file);
  }

  commandEnvironment(env: Environment): Environment {
    return { ...env, PYTHONPATH: [...this.searchPath, env.PYTHONPATH].filter(Boolean).join(delimiter) };
  }

  private get distributions(): Distribution[] {
    const own = installedIn(this.ownPackages ? [this.ownPackages] : []);
    return [...own, ...this.environment.installed.filter(({ name }) => !own.some((it) => it.name === name))];
  }
}
