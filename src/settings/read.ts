import { CannotCompare } from "../failure.ts";
import type { Settings } from "./settings.ts";
import { type Key, settingOf } from "./table.ts";
import { check } from "./values.ts";

/**
 * Checks a setting's value against its rule, wherever it was given, and returns it in the form that `Settings` has.
 * A list may be an array, or text with an item on each line.
 * @param label Says where the user gave the value, such as `--limit`.
 * @throws CannotCompare
 */
export function readValue(key: Key, value: unknown, label: string): unknown {
  const { rule, list, words } = settingOf(key);
  if (!list) return check(rule, value, label);
  const lines = typeof value === "string" && value.trim() !== "" ? value.split(/[\r\n]/) : undefined;
  const split = (item: unknown): unknown =>
    words && typeof item === "string" ? (item.match(/[^\s,]+/g) ?? item) : item;
  const items = (lines?.filter((line) => line.trim()) ?? [value].flat())
    .flatMap(split)
    .map((item) => check(rule, item, label));
  if (key === "commands") checkNamesDiffer(items as Settings["commands"], label);
  return items;
}

/**
 * Reads all of `keys` before it throws, so that the user learns of every mistake at once.
 * @param read Returns undefined for a setting that was not given, which is then left out.
 */
export function readEach<Name extends string>(keys: Name[], read: (key: Name) => unknown): Partial<Settings> {
  const values: Record<string, unknown> = {};
  const mistakes: string[] = [];
  for (const key of keys) {
    try {
      const value = read(key);
      if (value !== undefined) values[key] = value;
    } catch (error) {
      if (!(error instanceof CannotCompare)) throw error;
      mistakes.push(error.message);
    }
  }
  if (mistakes.length > 0) throw new CannotCompare(mistakes.join("\n"));
  return values;
}

function checkNamesDiffer(commands: Settings["commands"], label: string): void {
  const names = new Set<string>();
  for (const { name } of commands) {
    if (names.has(name)) throw new CannotCompare(`${label} names ${JSON.stringify(name)} twice.`);
    names.add(name);
  }
}
