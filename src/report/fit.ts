import { counting } from "../text/units.ts";
import { paragraphs } from "./markdown.ts";

/** A part of a report that can be shortened by leaving items out. */
export interface Part {
  /** The lower it is, the sooner the part is given room. */
  rank: number;
  /** The noun for one item, which is used to say how many were left out. */
  noun: string;
  /** The items as Markdown, most important first. */
  items: string[];
  /** Puts the items that are kept together. It may add two bytes for each, besides its own fixed text. */
  frame: (items: string[]) => string;
}

/** The order in which parts are given room. */
export const RANK = {
  regressions: 0,
  errors: 1,
  context: 2,
  moreRows: 3,
  accepted: 4,
  lost: 5,
  noticed: 6,
  table: 7,
  explanations: 8,
  rest: 9,
  missed: 10,
};

/** A part whose items are blocks, one below the other. Empty ones are left out. */
export function stack(rank: number, noun: string, items: string[]): Part {
  return { rank, noun, items: items.filter(Boolean), frame: (kept) => kept.join("\n\n") };
}

/** The bytes that are reserved for a part's note on what it leaves out. */
const NOTE_BYTES = 140;

/** Every part may take this share before any takes more, so that 2,000 regressions do not hide the one error. */
const FIRST_SHARE = 1 / 25;

function size(text: string): number {
  return Buffer.byteLength(text) + 2;
}

/** Joins the pieces in order, in at most `limit` bytes. Plain strings are always kept, so they must be short. */
export function fit(pieces: (string | Part)[], limit: number): string {
  const parts = pieces.filter((piece) => typeof piece !== "string").filter(({ items }) => items.length > 0);
  const fixed = [...pieces.filter((piece) => typeof piece === "string"), ...parts.map(({ frame }) => frame([]))];
  let room = limit - fixed.reduce((total, text) => total + size(text), parts.length * NOTE_BYTES);
  const kept = new Map(parts.toSorted((one, other) => one.rank - other.rank).map((part) => [part, new Set<number>()]));

  for (const share of [limit * FIRST_SHARE, limit]) {
    for (const [{ items }, indexes] of kept) {
      const floor = Math.max(0, room - share);
      for (const [index, item] of items.entries()) {
        if (indexes.has(index) || size(item) > limit / 2) continue;
        if (room - size(item) < floor) break;
        room -= size(item);
        indexes.add(index);
      }
    }
  }
  const shown = pieces.map((piece) => (typeof piece === "string" ? piece : render(piece, kept.get(piece))));
  return `${paragraphs(...shown)}\n`;
}

function render({ items, frame, noun }: Part, kept: Set<number> | undefined): string {
  if (!kept) return "";
  const left = items.length - kept.size;
  return paragraphs(
    kept.size > 0 && frame(items.filter((_, index) => kept.has(index))),
    left > 0 && `_Left out to fit the size limit: ${counting(left, noun)}. The result file has everything._`,
  );
}
