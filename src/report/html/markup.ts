import { clip, linesOf, oneLine } from "../../text/plain.ts";
import { counting } from "../../text/units.ts";
import { LONGEST_BLOCK, LONGEST_NAME, LONGEST_SENTENCE, QUOTED } from "../markdown.ts";

/** HTML in which all text has been escaped. Only this file makes it. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

/** A string is text, and never markup. False, null and undefined leave nothing. */
export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? "");
}

/**
 * A template that escapes its values. They are safe between tags and in attributes with double quotes. The template's
 * own line breaks and indentation are dropped.
 */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n\s*/g, "") + sourceOf(values[index])).join(""));
}

/** @param css Duel's own text, which is not escaped. */
export function styleSheet(css: string): Markup {
  return new Markup(`<style>${css}</style>`);
}

/** Shortens a name, and spells out what cannot be printed. */
export function short(text: string): string {
  return oneLine(clip(text, LONGEST_NAME));
}

export function code(text: string): Markup {
  return html`<code>${short(text)}</code>`;
}

/** Sentences, in which `backticks` around whole words mark code. */
export function prose(text: string): Markup {
  const parts = linesOf(clip(text, LONGEST_SENTENCE)).join(" ").split(QUOTED);
  return html`${parts.map((part, index) => (index % 2 === 1 ? code(part) : part))}`;
}

export function paragraph(text: string): Content {
  return text !== "" && html`<p>${prose(text)}</p>`;
}

export function block(text: string): Markup {
  return html`<pre>${linesOf(clip(text, LONGEST_BLOCK)).join("\n")}</pre>`;
}

export function folded(summary: Content, content: Content): Markup {
  return html`<details><summary>${summary}</summary>${content}</details>`;
}

/** Renders the items that fit in `bytes`, and says how many did not. */
export function within<T>(bytes: number, noun: string, items: T[], render: (item: T) => Content): Markup {
  let room = bytes;
  const shown = items.flatMap((item) => {
    if (room <= 0) return [];
    const markup = html`${render(item)}`;
    room -= Buffer.byteLength(markup.source);
    return room < 0 ? [] : markup;
  });
  const left = items.length - shown.length;
  return html`${shown}${left > 0 && html`<p class="soft">This page has no room for ${counting(left, `more ${noun}`)}.</p>`}`;
}

/** A share from 0 to 1, as a length in CSS or SVG. */
export function length(share: number): string {
  return `${Number((100 * Math.min(1, Math.max(0, share || 0))).toFixed(2))}%`;
}
