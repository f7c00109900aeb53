import { join } from "node:path";
import type * as z from "zod";
import type { Key, SETTINGS, Setting } from "./table.ts";

type Table = typeof SETTINGS;

type ValueOf<Row extends Setting> =
  | (Row extends { list: string } ? z.output<Row["rule"]>[] : z.output<Row["rule"]>)
  | (Row extends { canBeOff: true } ? null : never);

type Values = { [K in Key]: ValueOf<Table[K]> };

type KeyWithDefault = { [K in Key]: Table[K] extends { default: unknown } ? K : never }[Key];

/**
 * The settings of one run, from flags or inputs, variables, the project's files and the defaults. Each is described in
 * table.ts. One that has no default there is undefined unless the user gave it.
 */
export interface Settings extends Pick<Values, KeyWithDefault>, Partial<Omit<Values, KeyWithDefault>> {
  /** The candidate's folder, absolute and with links resolved. */
  project: string;
  /** The absolute path of `.duel.rb`, or of the file given in its place, if there is one. */
  config?: string;
  /** The absolute path of `.duel.toml`, or of the file given in its place, if there is one. */
  toml?: string;
}

/** The names of the settings files in a project's folder, by the field of `Settings` that holds each one's path. */
export const SETTINGS_FILES = { config: ".duel.rb", toml: ".duel.toml" };

/** Where the project's settings files are, or would be if it had them. */
export function settingsPaths({ project, config, toml }: Pick<Settings, "project" | "config" | "toml">): {
  config: string;
  toml: string;
} {
  return { config: config ?? join(project, SETTINGS_FILES.config), toml: toml ?? join(project, SETTINGS_FILES.toml) };
}
