import { dirname, join, normalize } from "node:path";
import { entryAt, textOf, upFrom } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { NEVER_BENCHMARKS } from "./conventions.ts";
import { MANIFEST, manifestIn } from "./manifest.ts";

const CONFIGS = ["vitest", "vite"].flatMap((tool) =>
  ["ts", "mts", "cts", "js", "mjs", "cjs"].map((ending) => `${tool}.config.${ending}`),
);
const NAMED_CONFIG = /\bvitest\b(?=[^&|;]*\bbench\b)[^&|;]*?\s(?:--config|-c)[\s=]+["']?([^\s"']+)/;

/** The absolute path of the config with which `vitest bench` runs in a folder. One that a script names comes first. */
function configIn(folder: string): string | undefined {
  const named = Object.values(manifestIn(folder)?.scripts ?? {}).flatMap(
    (script) => NAMED_CONFIG.exec(script)?.[1] ?? [],
  );
  return [...named, ...CONFIGS].map((name) => join(folder, name)).find(entryAt);
}

/** The absolute path of the config that is nearest to a benchmark file, which is given relative to the project. */
export function vitestConfigOf(root: string, file: string): string | undefined {
  return upFrom(dirname(join(root, file)), root)
    .map(configIn)
    .find(Boolean);
}

/** The files that the configs of a project and of its packages name. Paths are relative to the project. */
export interface ConfiguredFiles {
  /** The folder in which vitest runs. It is empty for the project's own. */
  folder: string;
  include: string[];
  exclude: string[];
}

/**
 * Each `test.benchmark` of a project, the innermost first. Benchmarks are found before anything is installed, so a config
 * cannot be run yet, and only lists of plain strings are understood.
 */
export function configuredFiles(project: string): ConfiguredFiles[] {
  const places = matchFiles(project, [`**/{${[MANIFEST, ...CONFIGS]}}`, ...NEVER_BENCHMARKS]).map(dirname);
  return [...new Set(places)]
    .map((place) => (place === "." ? "" : place))
    .sort((one, other) => other.length - one.length)
    .flatMap((folder) => {
      const config = configIn(join(project, folder));
      const text = ((config && textOf(config)) || "").replace(/^\s*\/\/.*/gm, "");
      const listOf = (key: string): string[] => listedUnder(key, text).map((glob) => normalize(join(folder, glob)));
      const [include, exclude] = [listOf("include"), listOf("exclude")];
      return include.length + exclude.length > 0 ? { folder, include, exclude } : [];
    });
}

const STRING = `"[^"\\n]*"|'[^'\\n]*'|\`[^\`$\\n]*\``;

/** The strings of a list that lies directly in any `benchmark: {…}`. */
function listedUnder(key: string, text: string): string[] {
  const until = (stop: string): string => `(?:${STRING}|[^"'\`${stop}])*`;
  const list = new RegExp(
    `\\bbenchmark["']?\\s*:\\s*\\{${until("}")}?["']?\\b${key}["']?\\s*:\\s*\\[(${until("\\]")})\\]`,
    "g",
  );
  const items = [...text.matchAll(list)].flatMap(([, found = ""]) => found.match(new RegExp(STRING, "g")) ?? []);
  return items.map((item) => item.slice(1, -1));
}
