import { statSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import * as z from "zod";
import { CannotCompare, messageOf } from "../../../failure.ts";
import { textOf, upFrom } from "../../../system/files.ts";
import { parseRubyName } from "./version-name.ts";

const LARGEST_BYTES = 1 << 20;

const tool = z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]);
const miseTools = z.object({ "core:ruby": z.unknown().optional(), ruby: z.unknown().optional() });

/** Each gives the Ruby that a file's text names, if it names one. In one folder, the first that does wins. */
const READERS: Record<string, (text: string) => string | undefined> = {
  ".ruby-version": (text) =>
    lines(text)[0]
      ?.replace(/^([a-z]+)\s+(?=\d)/i, "$1-")
      .replace(/@.*/, ""),
  ".tool-versions": (text) =>
    lines(text)
      .map((line) => line.split(/\s+/))
      .find(([name]) => name?.toLowerCase() === "ruby")?.[1],
  "mise.toml": fromMise,
  ".mise.toml": fromMise,
};

export const VERSION_FILES = Object.keys(READERS);

export interface VersionFile {
  path: string;
  /** Such as `3.4`, `ruby-3.4.1` or `jruby-10.0`. */
  name: string;
}

/**
 * The nearest version file that names a Ruby, in `root` or above it. One that says `system` ends the search with none.
 * @param folders Where to look, nearest first.
 * @throws CannotCompare if that file cannot be understood.
 */
export function readVersionFile(root: string, folders = upFrom(root)): VersionFile | undefined {
  for (const folder of folders) {
    for (const [file, reader] of Object.entries(READERS)) {
      const path = join(folder, file);
      const name = nameIn(path, reader)?.toLowerCase();
      if (name === undefined) continue;
      if (name === "system") return undefined;
      if (parseRubyName(name)) return { path, name };
      const shown = JSON.stringify(name.slice(0, 80));
      throw new CannotCompare(`${path} says ${shown}, which is not a Ruby such as 3.4, ruby-3.4.1 or jruby-10.0.`);
    }
  }
  return undefined;
}

function nameIn(path: string, reader: (text: string) => string | undefined): string | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    if (size > LARGEST_BYTES) throw new Error("it is larger than 1 MiB.");
    const text = textOf(path) ?? "";
    if (text.includes("\0")) throw new Error("it is not UTF-8 text.");
    return reader(text);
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

function fromMise(text: string): string | undefined {
  const tools = miseTools.safeParse(parseToml(text).tools).data;
  const [first] = [tools?.ruby ?? tools?.["core:ruby"]].flat();
  if (first === undefined) return undefined;
  const version = tool.safeParse(first).data;
  if (version === undefined) throw new Error('its Ruby must be a version in quotes, as in ruby = "3.4".');
  return version.trim().replace(/^prefix:/, "");
}
