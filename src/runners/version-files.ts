import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import * as z from "zod";
import { CannotCompare, messageOf } from "../failure.ts";
import { entryAt, namesIn, textOf } from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { isProgram } from "../system/programs.ts";

// The files in which a project names the version of a runtime, and the folders in which version managers keep those.

const LARGEST_BYTES = 1 << 20;

/** By a file's name, what gives the version that its text names, if it names one. In one folder, the first wins. */
export type Readers = Record<string, (text: string) => string | undefined>;

export interface VersionFile {
  path: string;
  /** What it says, in lower case. */
  name: string;
}

const tool = z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]);

/** @param folders Where to look, nearest first. @throws CannotCompare if a file cannot be read. */
export function nearestVersion(folders: string[], readers: Readers): VersionFile | undefined {
  for (const folder of folders) {
    for (const [file, reader] of Object.entries(readers)) {
      const path = join(folder, file);
      const name = nameIn(path, reader);
      if (name !== undefined) return { path, name };
    }
  }
  return undefined;
}

export function firstLine(text: string): string | undefined {
  return lines(text)[0];
}

/** The readers of asdf's and mise's files. @param names What they call the runtime. */
export function managerReaders(title: string, names: string[], example: string): Readers {
  const fromMise = (text: string): string | undefined => {
    const tools = z.record(z.string(), z.unknown()).safeParse(parseToml(text).tools).data;
    const [first] = names.flatMap((name) => tools?.[name] ?? tools?.[`core:${name}`] ?? []);
    if (first === undefined) return undefined;
    const version = tool.safeParse(first).data;
    if (version === undefined)
      throw new Error(`its ${title} must be a version in quotes, as in ${names[0]} = "${example}".`);
    return version.trim().replace(/^prefix:/, "");
  };
  return {
    ".tool-versions": (text) =>
      lines(text)
        .map((line) => line.split(/\s+/))
        .find(([name = ""]) => names.includes(name.toLowerCase()))?.[1],
    "mise.toml": fromMise,
    ".mise.toml": fromMise,
  };
}

/** Where mise and asdf keep the versions of a runtime. */
export function managedFolders(name: string, env: Environment): string[] {
  const home = env.HOME || homedir();
  const mise = env.MISE_DATA_DIR || join(env.XDG_DATA_HOME || join(home, ".local/share"), "mise");
  return [
    join(env.MISE_INSTALLS_DIR || join(mise, "installs"), name),
    join(env.ASDF_DATA_DIR || join(home, ".asdf"), "installs", name),
  ];
}

/** One version of a runtime on this machine. */
export interface Installed {
  /** The name of its folder. */
  version: string;
  prefix: string;
}

/** The versions in version managers' folders. */
export function versionsIn(folders: string[]): Installed[] {
  return folders.flatMap((folder) => namesIn(folder).map((version) => ({ version, prefix: join(folder, version) })));
}

/** The programs of some versions, newest first, with previews last. @param places Where one may be in its prefix. */
export function newestPrograms(installed: Installed[], places: string[]): string[] {
  const numberOf = ({ version }: Installed): string => version.replace(/^v/, "");
  const isStable = (it: Installed): number => Number(/^[\d.]+$/.test(numberOf(it)));
  return installed
    .toSorted((a, b) => isStable(b) - isStable(a) || numberOf(b).localeCompare(numberOf(a), "en", { numeric: true }))
    .flatMap(({ prefix }) => places.map((place) => join(prefix, place)))
    .filter(isProgram);
}

/** An entry counts only with its marker, which is written when the archive has been unpacked to its end. */
export function inToolCache(name: string, env: Environment): Installed[] {
  return [env.RUNNER_TOOL_CACHE, "/opt/hostedtoolcache", "/Users/runner/hostedtoolcache"]
    .flatMap((cache) => (cache ? join(cache, name) : []))
    .flatMap((folder) => namesIn(folder).map((version) => ({ version, prefix: join(folder, version, process.arch) })))
    .filter(({ prefix }) => entryAt(`${prefix}.complete`));
}

function nameIn(path: string, reader: Readers[string]): string | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    if (size > LARGEST_BYTES) throw new Error("it is larger than 1 MiB.");
    const text = textOf(path) ?? "";
    if (text.includes("\0")) throw new Error("it is not UTF-8 text.");
    return reader(text)?.toLowerCase();
  } catch (error) {
    throw new CannotCompare(`${path} cannot be read: ${messageOf(error)}`);
  }
}

function lines(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean);
}
