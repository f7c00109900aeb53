import { CannotCompare, messageOf } from "../failure.ts";
import { oneLine } from "./plain.ts";
import { amount } from "./units.ts";

/** The deepest nesting that is allowed. Duel's own files are 7 levels deep. */
const DEEPEST = 32;

/** Parses the text of a file that may come from a stranger. @throws CannotCompare naming `file` */
export function parseJson(file: string, json: string, mostValues: number): unknown {
  const excess = excessOf(json, mostValues);
  if (excess) throw new CannotCompare(oneLine(`${file} ${excess}`));
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new CannotCompare(oneLine(`${file} is not JSON in UTF-8: ${messageOf(error)}.`));
  }
}

/**
 * Says why `json` is too large to parse, in words that follow a file's name, or returns undefined if it is not. This is
 * checked first, because parsing a file of nothing but brackets takes gigabytes.
 */
function excessOf(json: string, mostValues: number): string | undefined {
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
