import * as z from "zod";
import { CannotCompare } from "../../../failure.ts";
import type { RubySettings } from "../../../settings/files.ts";
import { readEach, readValue } from "../../../settings/read.ts";
import { type Key, keysIn, nameIn, settingOf } from "../../../settings/table.ts";
import { BadValue } from "../../../settings/values.ts";
import type { HostRequest } from "./connection.ts";

const assignment = z.object({
  /** A value that JSON cannot express is an object, which no rule accepts. */
  value: z.unknown(),
  /** The value as Ruby would print it. */
  shown: z.string(),
  callable: z.boolean(),
  /** The file and line that gave the value. */
  place: z.string(),
  /** The last place outside any plugin that gave it a value, if there is one. */
  ownPlace: z.string().nullable(),
});

type Assignment = z.output<typeof assignment>;

/** What `.duel.rb` set, by the settings' names in Ruby. Ruby has not checked the values. */
export const assignments = z.record(z.string(), assignment);

interface Reading {
  /** Seconds that a lambda for `c.ruby` may take. */
  timeout: number;
  /** Sends a request to a process that has read the file. */
  ask(request: HostRequest<string>): Promise<string>;
  /** Whether plugins were left out. A value that came from one is then only a placeholder, so bad values are skipped. */
  partial?: boolean;
}

/** Checks what `.duel.rb` set. @throws CannotCompare naming the line of every mistake. */
export function checkAssignments(given: Record<string, Assignment>, { timeout, ask, partial }: Reading): RubySettings {
  const chooseRuby = (root: string): Promise<string> =>
    ask({ message: { do: "choose_ruby", root }, answer: z.string(), doing: "The lambda of c.ruby", seconds: timeout });
  const places: RubySettings["places"] = {};
  // `scripts` is an option of the :benchmark plugin in Ruby.
  const keys: Key[] = [...keysIn("ruby"), "scripts"];
  // Workers read `library` from the file themselves, as each side's may be different.
  const { library: _, ...settings } = readEach(keys, (key) => {
    const assigned = given[nameIn("ruby", key)];
    if (!assigned) return undefined;
    if (assigned.ownPlace) places[key] = assigned.ownPlace;
    try {
      return key === "ruby" && assigned.callable ? chooseRuby : readAssigned(key, assigned.value);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      if (partial) return undefined;
      const { place, shown } = assigned;
      throw new CannotCompare(`${place}: c.${nameIn("ruby", key)} must be ${inRuby(error.wanted)}, not ${shown}.`);
    }
  });
  return { settings, places };
}

function readAssigned(key: Key, value: unknown): unknown {
  if (value === null && settingOf(key).canBeOff) return null;
  if (value === null && defaultInRuby(key) === undefined) return undefined;
  return readValue(key, value, key);
}

/** Writes the choices that a rule lists as Ruby's symbols. */
function inRuby(wanted: string): string {
  return wanted.replace(/(?<=^one of (.*, )?)[a-z-]+|version-file/g, (choice) => `:${choice.replaceAll("-", "_")}`);
}

/** What `.duel.rb` reads from a setting before it is given. Undefined, for nil, if that depends on the machine or tree. */
export function defaultInRuby(key: Key): unknown {
  const setting = settingOf(key);
  return setting.unset ? undefined : (setting.usual ?? setting.default);
}
