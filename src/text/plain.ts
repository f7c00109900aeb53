// Users' text, made harmless for a terminal and kept to a size. Markdown needs report/markdown.ts as well.

/** Control characters, halves of surrogate pairs, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;

const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one
const COLOUR = /\x1b\[[\d;]*m/g;

function spelled(character: string): string {
  return NAMED[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Puts text on one line. Characters that cannot be printed are escaped as in a string literal. */
export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, spelled);
}

/** The lines of a message or a log, without its colours. Tabs are kept. */
export function linesOf(text: string): string[] {
  const lines = text
    .replace(COLOUR, "")
    .trimEnd()
    .split(/\r\n|[\r\n]/);
  return lines.map((line) => line.split("\t").map(oneLine).join("\t"));
}

/**
 * Shortens text to `most` characters by cutting out the middle, since names differ at either end and logs end with the
 * cause.
 */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.floor((most - 3) / 2);
  const start = text.slice(0, half).replace(/\p{Cs}$/u, "");
  const end = text.slice(-half).replace(/^\p{Cs}/u, "");
  return `${start} … ${end}`;
}

/** Joins phrases with commas, on as many lines as it takes to stay within `width`. No phrase is split. */
export function flowed(phrases: string[], width: number): string[] {
  const lines: string[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const text = index < phrases.length - 1 ? `${phrase},` : phrase;
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + text.length <= width) lines[lines.length - 1] = `${last} ${text}`;
    else lines.push(text);
  }
  return lines;
}
