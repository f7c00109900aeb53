import { dirname, resolve } from "node:path";
import type { TsConfigResult } from "get-tsconfig";

const cache = new Map<string, unknown>();
const byFolder = new Map<string, TsConfigResult[]>();

/** Loaded on demand, as a project in plain JavaScript seldom needs it. */
const library = (): typeof import("get-tsconfig") => require("get-tsconfig");

/** The nearest tsconfig.json, or the one among its references that includes the file. */
export function tsconfigOf(file: string): TsConfigResult | undefined {
  const folder = dirname(file);
  const configs = byFolder.get(folder) ?? configsFrom(folder);
  byFolder.set(folder, configs);
  return (configs.length > 1 && configs.find((it) => library().createFilesMatcher(it)(file))) || configs[0];
}

/** Where `paths` and `baseUrl` say that an import may be. */
export function mappedPaths(specifier: string, importer: string): string[] {
  const config = tsconfigOf(importer);
  return (config && library().createPathsMatcher(config)?.(specifier)) ?? [];
}

function configsFrom(folder: string): TsConfigResult[] {
  const { getTsconfig, parseTsconfig } = library();
  const nearest = getTsconfig(folder, "tsconfig.json", cache);
  if (!nearest) return [];
  const referenced = (nearest.config.references ?? []).flatMap((reference) => {
    const path = resolve(dirname(nearest.path), reference.path);
    // A reference to a folder is another package, whose files have a nearer tsconfig.json.
    return path.endsWith(".json") ? { path, config: parseTsconfig(path) } : [];
  });
  return [nearest, ...referenced];
}
