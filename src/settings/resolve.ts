import type { Options } from "./options.ts";
import type { Settings } from "./settings.ts";
import { KEYS, type Key, settingOf } from "./table.ts";

const DEFAULTS = Object.fromEntries(
  KEYS.map((key) => [key, settingOf(key).default]).filter(([, value]) => value !== undefined),
) as Omit<Settings, "project">;

/** Options override the files, which override the defaults. Lists such as `watch` add up instead. */
export function resolveSettings(options: Options, files: Partial<Settings>): Settings {
  const configured = { ...DEFAULTS, ...files };
  const added = KEYS.filter((key) => settingOf(key).list === "adds").map((key) => [
    key,
    [...itemsOf(configured, key), ...itemsOf(options, key)],
  ]);
  return { ...configured, ...options, ...Object.fromEntries(added) };
}

/** The items of a setting that is a list. There are none if it was not given. */
export function itemsOf(settings: Partial<Settings>, key: Key): unknown[] {
  return [settings[key] ?? []].flat();
}
