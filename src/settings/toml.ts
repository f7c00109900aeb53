import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import { CannotCompare, reasonOf } from "../failure.ts";
import { nearestName } from "../text/nearest.ts";
import { readEach, readValue } from "./read.ts";
import type { Settings } from "./settings.ts";
import { KEYS, type Key, keysIn, nameIn, settingOf } from "./table.ts";
import { quoted } from "./values.ts";

const MOST_BYTES = 1_000_000;

/** A file with more unknown keys than this was probably written for another tool, so the rest are not listed. */
const MOST_UNKNOWN_KEYS = 10;

const KEY_BY_NAME = new Map(keysIn("toml").map((key) => [nameIn("toml", key), key]));

/**
 * The settings that a `.duel.toml` gives.
 * @param file What messages call the file.
 * @throws CannotCompare naming every mistake in it.
 */
export function readToml(path: string, file: string): Partial<Settings> {
  const table = parseToml(readText(path, file), file);
  const unknown = Object.keys(table).filter((name) => !KEY_BY_NAME.has(name));
  if (unknown.length > 0) {
    const mistakes = unknown.slice(0, MOST_UNKNOWN_KEYS).map((name) => `${file}: ${whyUnknown(name)}`);
    throw new CannotCompare(mistakes.join("\n"));
  }
  return readEach(keysIn("toml"), (key) => {
    const name = nameIn("toml", key);
    return table[name] === undefined ? undefined : readSetting(key, table[name], `${file}: ${name}`);
  });
}

function readText(path: string, file: string): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= MOST_BYTES) bytes = readFileSync(path);
  } catch (error) {
    throw new CannotCompare(`Cannot read ${file} (${reasonOf(error)}).`);
  }
  if (!bytes) throw new CannotCompare(`${file} is larger than 1 MB, which is too large for a file of settings.`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new CannotCompare(`${file} is not UTF-8 text. Save it as UTF-8.`);
  // The decoder drops a byte order mark. TOML would keep the carriage returns inside a command of several lines.
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

function parseToml(text: string, file: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which could be a link to a private one.
    const reason = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new CannotCompare(`${file}:${error.line}: this is not valid TOML (${reason}, at column ${error.column}).`);
  }
}

function whyUnknown(name: string): string {
  if (KEYS.some((key) => nameIn("toml", key) === name)) {
    return `${name} describes a single run, so it cannot be set in a file. Give it as a flag or an input.`;
  }
  const names = [...KEY_BY_NAME.keys()];
  const nearest = nearestName(name, names);
  const advice = nearest ? `Did you mean ${nearest}?` : `The settings are ${names.join(", ")}.`;
  return `there is no setting ${quoted(name)}. ${advice}`;
}

function readSetting(key: Key, value: unknown, label: string): unknown {
  if (value === false && settingOf(key).canBeOff) return null;
  return readValue(key, key === "commands" && isTable(value) ? commandsIn(value, label) : value, label);
}

function isTable(value: unknown): value is object {
  return typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);
}

function commandsIn(table: object, label: string): Settings["commands"] {
  return Object.entries(table).map(([name, command]) => {
    if (typeof command === "string") return { name, command };
    const advice = KEY_BY_NAME.has(name)
      ? ` To set ${name}, move its line above [commands].`
      : " A name that has a dot needs quotes too.";
    throw new CannotCompare(`${label}: ${quoted(name)} must be a shell command in quotes.${advice}`);
  });
}
