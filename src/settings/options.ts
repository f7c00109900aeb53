import { statSync } from "node:fs";
import { resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import { ifReadable, isFolder, truePath } from "../system/files.ts";
import { Given, type RawOptions } from "./given.ts";
import { readEach, readValue } from "./read.ts";
import { type Settings, settingsPaths } from "./settings.ts";
import { keysIn, nameIn } from "./table.ts";

/** What the flags or inputs and the variables say, with the paths of the settings files that the project has. */
export type Options = Partial<Settings> & { project: string };

/**
 * Reads the command's flags or the Action's inputs, and the `DUEL_<NAME>` variable of each one that is absent or empty.
 * @param label Gives the name by which the user knows an option, such as `--limit`.
 * @throws CannotCompare naming every value that cannot be read.
 */
export function parseOptions(
  raw: RawOptions,
  label: (name: string) => string,
  env: NodeJS.ProcessEnv = process.env,
): Options {
  const given = new Given(raw, label, env);
  const { config, ...options } = readEach(keysIn("flag", "input"), (key) => {
    const name = nameIn("flag", key);
    const value = given.find(name);
    return value === undefined ? undefined : readValue(key, value, given.label(name));
  });
  const project = projectOf(options.project ?? ".", given);
  // A path in an option is relative to where the command was started, and Ruby runs in other folders.
  if (typeof options.ruby === "string" && options.ruby.includes("/")) options.ruby = resolve(options.ruby);
  return { ...options, project, ...settingsFilesOf(project, config, given) };
}

function projectOf(folder: string, given: Given): string {
  if (isFolder(folder)) return truePath(folder);
  throw new CannotCompare(`${given.label("candidate")} must be a folder, and ${resolve(folder)} is not one.`);
}

/** A file that the user names replaces the project's file of the same kind. The other one is still read. */
function settingsFilesOf(project: string, named: string | undefined, given: Given): Pick<Options, "config" | "toml"> {
  const own = Object.fromEntries(Object.entries(settingsPaths({ project })).filter(([, path]) => isFile(path)));
  if (named === undefined) return own;
  // A relative path is tried in the project, and then in the current directory.
  const paths = [resolve(project, named), resolve(named)];
  const found = paths.find(isFile);
  if (!found) throw new CannotCompare(`${given.label("config")} must be a file, and ${paths[0]} is not one.`);
  // A link is not followed, as the baseline has its own.
  const path = truePath(found).toLowerCase() === found.toLowerCase() ? truePath(found) : found;
  return { ...own, [/\.toml$/i.test(path) ? "toml" : "config"]: path };
}

function isFile(path: string): boolean {
  return ifReadable(() => statSync(path).isFile()) ?? false;
}
