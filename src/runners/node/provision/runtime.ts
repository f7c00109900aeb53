import { join } from "node:path";
import type { Environment } from "../../../system/processes.ts";
import { type Dependency, type Runtime, runtimeIn, type Version } from "../../../trees/version.ts";
import { MANIFEST } from "../manifest.ts";
import type { Node } from "./interpreter.ts";
import type { Libraries } from "./libraries.ts";

/** What a side needs, and has been given. */
export interface Provided {
  libraries: Libraries[];
  /** The repository's packages that the benchmarks import by name. */
  named: string[];
  /** The files that the benchmarks import and a build makes, relative to the tree. */
  outputs: string[];
  /** The folders of the packages that are built, relative to the tree, and the command that does it. */
  built: string[];
  build: string;
  /** Reads what is installed, which takes a while. */
  installed(): Dependency[];
}

const NOTHING: Provided = { libraries: [], named: [], outputs: [], built: [], build: "", installed: () => [] };

/** One side's Node and libraries. */
export class NodeRuntime implements Runtime {
  readonly language = "node";
  private installed?: Dependency[];

  constructor(
    private readonly tree: string,
    readonly node: Node,
    readonly provided = NOTHING,
  ) {}

  get name(): string {
    return `node ${this.node.version}`;
  }

  get dependencies(): Dependency[] {
    this.installed ??= this.provided.installed();
    return this.installed;
  }

  get isUnlocked(): boolean {
    return this.provided.libraries.some(({ workspace, source }) => !workspace.lock && source !== workspace.tree);
  }

  defaultBuild(): { command: string; recipe: string } | undefined {
    const { build, built } = this.provided;
    return build ? { command: build, recipe: join(this.tree, built.at(-1) ?? "", MANIFEST) } : undefined;
  }

  buildInputs(): unknown[] {
    return [this.node.version, this.provided.libraries.map(({ adjustments }) => adjustments)];
  }

  /** A change to a manifest or a lockfile always counts, and installing reads the rest. */
  dependsOn(): boolean {
    return false;
  }

  commandEnvironment(env: Environment): Environment {
    return env;
  }
}

export function runtimeOf(version: Version): NodeRuntime {
  return runtimeIn(version, NodeRuntime);
}

export function nodeOf(version: Version): Node {
  return runtimeOf(version).node;
}
