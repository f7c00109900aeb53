import { amount } from "./units.ts";

/** Duel's own files are 7 deep. */
const DEEPEST = 32;

/**
 * Why `json` is too much to parse, to follow a file's name in a sentence; undefined if it is not. Parsing a file of
 * brackets takes gigabytes, so this comes first. It stops at the first limit passed.
 */
export function excessOf(json: string, mostValues: number): string | undefined {
  let depth = 0;
  let values = 0;
  let quoted = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') quoted = !quoted;
    else if (character === "\\") index++;
    else if (quoted) continue;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== "," && ++depth > DEEPEST) return `is nested more than ${DEEPEST} deep.`;
      if (++values > mostValues) return `has more than the limit of ${amount(mostValues)} values.`;
    }
  }
  return undefined;
}
