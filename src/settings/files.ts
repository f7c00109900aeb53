import { relative } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Options } from "./options.ts";
import { readEach } from "./read.ts";
import { itemsOf, resolveSettings } from "./resolve.ts";
import type { Settings } from "./settings.ts";
import { type Key, nameIn, settingOf } from "./table.ts";

/** What was set while `.duel.rb` ran. */
export interface RubySettings {
  settings: Partial<Settings>;
  /** Where the file itself gave each setting, such as `.duel.rb:3`. One that only a plugin gave has no place. */
  places: Partial<Record<Key, string>>;
}

/**
 * Reads `.duel.toml`, and combines it with the options, with what `.duel.rb` set and with the defaults.
 * @throws CannotCompare if `.duel.toml` has a mistake, or if both files give the same setting.
 */
export async function settingsWithFiles(
  options: Options,
  ruby: RubySettings = { settings: {}, places: {} },
): Promise<Settings> {
  if (!options.toml) return resolveSettings(options, ruby.settings);
  const file = relative(options.project, options.toml);
  const toml = (await import("./toml.ts")).readToml(options.toml, file);
  const combined = readEach(Object.keys(toml) as Key[], (key) => {
    if (!ruby.places[key]) return combine(key, toml, ruby.settings);
    throw new CannotCompare(`${nameIn("toml", key)} is set in both ${file} and ${ruby.places[key]}. Remove one.`);
  });
  return resolveSettings(options, { ...ruby.settings, ...combined });
}

/** A value in `.duel.toml` overrides a plugin's, but a list keeps the items that plugins added to it. */
function combine(key: Key, toml: Partial<Settings>, plugins: Partial<Settings>): unknown {
  const { list, default: preset } = settingOf(key);
  if (!list) return toml[key];
  const defaults = [preset].flat();
  const added = itemsOf(plugins, key).filter((item) => !defaults.includes(item));
  return [...new Set([...(list === "adds" ? defaults : []), ...itemsOf(toml, key), ...added])];
}
