import { join } from "node:path";
import * as z from "zod";
import { textOf } from "../../system/files.ts";
import { filesOf } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { FileFailure, Listing } from "../language.ts";
import type { LoneWorker, Unloaded } from "../workers/lone-worker.ts";
import type { Answer } from "../workers/worker.ts";
import { importsIn } from "./imports.ts";
import { type Launch, launchNode, startNode } from "./launch.ts";
import { vitestConfigOf } from "./vitest-config.ts";
import type { VitestSettings } from "./worker/protocol.ts";

/** `apart` tells the tracer that a worker runs only one file. */
export type Bench = DefinitionOf<"node"> & { apart?: true };

export interface FileList {
  definitions: Bench[];
  failures: FileFailure[];
}

const settingsAnswer = z.object({ settings: z.custom<VitestSettings>() });

const listAnswer = z.object({
  benchmarks: z.array(z.object({ name: z.string(), line: z.int().nullable() })),
  failure: z.string().optional(),
});

/** Starts the workers of one side. */
export class NodeSide {
  /** By the path of a configuration, or undefined for none. */
  private readonly settings = new Map<string | undefined, Promise<VitestSettings | undefined>>();
  private readonly vitest = new Map<string, Promise<VitestSettings | undefined>>();

  /** @param check Sees the files that a worker loaded, and may stop the run by throwing. */
  constructor(
    private readonly listing: Listing,
    private readonly check: (loaded: string[]) => void = () => {},
  ) {}

  get files(): string[] {
    return filesOf(this.listing.suite, "node");
  }

  /** A worker for one file, whose answers are checked. */
  async start(file: string, launch: Omit<Launch, "vitest"> = {}): Promise<LoneWorker> {
    const worker = await startNode(this.listing, { ...launch, vitest: await this.vitestFor([file]) });
    const checked = <Body>(answer: Answer<Body>): Answer<Body> => {
      if (answer.state !== "lost" && answer.loaded.length > 0) this.check(answer.loaded);
      return answer;
    };
    return { ...worker, ask: async (request, body) => checked(await worker.ask(request, body)) };
  }

  /** A worker that may be given any one of the files. */
  async launch(launch: Omit<Launch, "vitest"> = {}): Promise<Unloaded> {
    return launchNode(this.listing, { ...launch, vitest: await this.vitestFor(this.files) });
  }

  /** What one file defines. It may fail after it has defined some benchmarks, and those can still be run. */
  async list(file: string): Promise<FileList> {
    const worker = await this.start(file);
    const answer = await worker.ask({ op: "list", file, listLoaded: true }, listAnswer).finally(worker.stop);
    const { benchmarks, failure } = answer.state === "done" ? answer.body : { benchmarks: [], failure: answer.error };
    return {
      definitions: benchmarks.map((found) => ({ ...found, kind: "node", file, limit: null, apart: true })),
      failures: failure === undefined ? [] : [{ file, error: failure }],
    };
  }

  private async vitestFor(files: string[]): Promise<Launch["vitest"]> {
    const found: Launch["vitest"] = {};
    for (const file of files) {
      if (!this.vitest.has(file)) this.vitest.set(file, this.settingsOf(file));
      const settings = await this.vitest.get(file);
      if (settings) found[file] = settings;
    }
    return found;
  }

  private async settingsOf(file: string): Promise<VitestSettings | undefined> {
    const { root } = this.listing.version;
    if (!isForVitest(file, textOf(join(root, file)) ?? "")) return undefined;
    const config = vitestConfigOf(root, file);
    if (!this.settings.has(config)) this.settings.set(config, this.read(config));
    return this.settings.get(config);
  }

  private async read(config: string | undefined): Promise<VitestSettings | undefined> {
    const worker = await startNode(this.listing, { vitest: {} });
    const answer = await worker.ask({ op: "settings", config }, settingsAnswer).finally(worker.stop);
    if (answer.state === "done") return answer.body.settings;
    const defaults = config === undefined ? undefined : await this.read(undefined);
    return defaults && { ...defaults, unread: answer.error };
  }
}

/** A file that imports no harness has vitest's from a helper or as globals, if it is named as vitest's files are. */
function isForVitest(file: string, text: string): boolean {
  const imports = importsIn(text);
  const isScript = imports.some((name) => ["tinybench", "benchmark", "mitata"].includes(name));
  return imports.includes("vitest") || (!isScript && /\.(bench|benchmark)\.\w+$/.test(file));
}
