import { existsSync, readFileSync, realpathSync } from "node:fs";
import { SourceMap } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { post } from "./inspector.ts";

/** A place in a file. Both numbers count from 0. */
export interface Position {
  path: string;
  line: number;
  column: number;
}

interface Origin {
  entries: SourceMap;
  /** The real path of each source that the map names. */
  paths: Map<string, string>;
  /** Whether the file was compiled as it was loaded, so that it has other lines on disk. */
  isInMemory: boolean;
}

const MAP_COMMENT = /\/\/[#@] sourceMappingURL=(\S+)\s*$/;

/** One of the project's files as V8 got it, which a compiler or a bundler may have made from others. */
export class Script {
  readonly rows: string[];
  private readonly map?: Origin;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.rows = text.split("\n");
    try {
      this.map = mapOf(path, text);
    } catch {
      // A map that is missing or damaged leaves the script as its own source.
    }
  }

  /** The files that it was made from, directly or in several steps. */
  get sources(): string[] {
    const direct = [...(this.map?.paths.values() ?? [])];
    return direct.flatMap((path) => [path, ...(this.madeFrom(path)?.sources ?? [])]);
  }

  /** The places in files that a place in the script stands for. The last is in the original source. */
  origins(line: number, column: number): Position[] {
    const own = { path: this.path, line, column };
    if (!this.map) return [own];
    const written = this.map.isInMemory ? [] : [own];
    const entry = this.map.entries.findEntry(line, column);
    const path = "originalSource" in entry && entry.generatedLine === line && this.map.paths.get(entry.originalSource);
    if (!path) return written;
    const source = { path, line: entry.originalLine, column: entry.originalColumn };
    return [...written, ...(this.madeFrom(path)?.origins(source.line, source.column) ?? [source])];
  }

  /** A source that is itself a build's output, as when a bundler takes what tsc wrote. */
  private madeFrom(path: string): Script | undefined {
    if (path === this.path || !/\.[cm]?js$/.test(path)) return undefined;
    if (!onDisk.has(path)) onDisk.set(path, new Script(path, read(path)));
    return onDisk.get(path);
  }
}

const onDisk = new Map<string, Script>();
const loaded = new Map<string, Script | undefined>();

/** The project's scripts among those that V8 names, by id. Libraries and Duel's own code are left out. */
export function scriptsOf(named: { scriptId: string; url: string }[]): Map<string, Script | undefined> {
  const fresh = named.flatMap(({ scriptId, url }) => {
    if (loaded.has(scriptId)) return [];
    loaded.set(scriptId, undefined);
    const path = pathOf(url);
    return isAbsolute(path) && !path.includes("/node_modules/") && path !== __filename ? { scriptId, path } : [];
  });
  if (fresh.length === 0) return loaded;
  post("Debugger.enable");
  for (const { scriptId, path } of fresh) {
    try {
      const { scriptSource } = post<{ scriptSource: string }>("Debugger.getScriptSource", { scriptId });
      loaded.set(scriptId, new Script(path, scriptSource));
    } catch {
      // V8 has already collected a module that left nothing behind.
    }
  }
  post("Debugger.disable");
  return loaded;
}

function mapOf(path: string, text: string): Origin | undefined {
  const [, url] = MAP_COMMENT.exec(text.slice(Math.max(0, text.lastIndexOf("sourceMappingURL=") - 4))) ?? [];
  if (!url) return undefined;
  const isInline = url.startsWith("data:");
  const file = isInline ? path : resolve(dirname(path), decodeURIComponent(url));
  const payload = JSON.parse(isInline ? Buffer.from(url.slice(url.indexOf(",")), "base64").toString() : read(file));
  const place = (source: string): string =>
    realPath(
      resolve(dirname(file), pathOf(payload.sourceRoot ?? ""), pathOf(source).replace(/^webpack:\/\/[^/]*\//, "../")),
    );
  const paths = new Map<string, string>(payload.sources.map((source: string) => [source, place(source)]));
  return { entries: new SourceMap(payload), paths, isInMemory: [...paths.values()].includes(path) };
}

function pathOf(url: string): string {
  return url.startsWith("file:") ? fileURLToPath(url) : url;
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function read(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}
