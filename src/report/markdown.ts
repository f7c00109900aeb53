import { markdownTable } from "markdown-table";
import { clip, linesOf, oneLine } from "../text/plain.ts";

// Text from outside enters Markdown only through `code`, `prose` and `block`.

export const LONGEST_NAME = 300;
export const LONGEST_SENTENCE = 1500;
export const LONGEST_BLOCK = 6000;

const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/**
 * Matches text that GitHub or GitLab turns into a mention, reference, link, emoji or formula. Only code formatting
 * prevents that.
 */
const LIVE = /[@$]|[#!%]\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i;

export const QUOTED = /(?<=^|[ (])`([^`]+)`(?=$|[ .,;:)])/;

function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

function htmlCode(text: string): string {
  return `<code>${oneLine(clip(text, LONGEST_NAME)).replace(PUNCTUATION, entity)}</code>`;
}

/** Formats a name as code. The result is safe in a paragraph, a heading, a link and a table's cell. */
export function code(text: string): string {
  // Parsers disagree on what a backslash before a pipe means in a table, so no pipe is ever written.
  if (text.includes("|") || text.trim() === "") return htmlCode(text);
  const shown = oneLine(clip(text, LONGEST_NAME));
  const fence = fenceFor(shown, 1);
  const padding = /^[ `]|[ `]$/.test(shown) ? " " : "";
  return fence + padding + shown + padding + fence;
}

function word(text: string): string {
  return LIVE.test(text) ? htmlCode(text) : text.replace(/[\\`*_[\]<>&~#]/g, "\\$&").replaceAll("|", entity);
}

/**
 * Escapes sentences and puts them on one line, so that they are safe wherever `code` is. The only markup that they keep
 * is `backticks` around whole words.
 */
export function prose(text: string): string {
  return linesOf(clip(text, LONGEST_SENTENCE))
    .join(" ")
    .trim()
    .split(QUOTED)
    .map((part, index) => (index % 2 === 1 ? code(part) : part.replace(/\S+/g, word)))
    .join("")
    .replace(/^(\d*)([-+=.:)])(?!\d)/, "$1\\$2");
}

/** A fenced block. Give `most` as Infinity for text that is of no use unless whole. */
export function block(text: string, language = "text", most = LONGEST_BLOCK): string {
  const shown = linesOf(clip(text, most)).join("\n");
  const fence = fenceFor(shown, 3);
  return `${fence}${language}\n${shown}\n${fence}`;
}

/** The first row is the header, and cells are Markdown already. `align` has an `l`, `c` or `r` for each column. */
export function table(rows: string[][], align: string): string {
  return markdownTable(rows, { align: [...align], alignDelimiters: false });
}

/** Blocks of Markdown, a blank line apart. Empty ones are left out. */
export function paragraphs(...blocks: (string | false | null | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
