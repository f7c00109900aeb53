import { change, counting } from "../text/units.ts";
import type { Trends } from "./trends.ts";

const LABEL = "performance";

/** The pixels of an average character at 11 px. `textLength` makes any font fit that. */
const CHARACTER = 6.4;
const PADDING = 6;

/** Each has a contrast of at least 4.5 with white. */
const COLOURS = { steady: "#19763a", drifted: "#b35400", empty: "#6e7781" };

/** An SVG image that gives the largest open drift. It holds no text of the user's. */
export function badgeOf({ commits, trends }: Trends): string {
  const worst = trends
    .flatMap(({ drifts }) => drifts.filter(({ open }) => open))
    .reduce((most, { ratio }) => Math.max(most, ratio), 1);
  if (trends.length === 0) return badge("no history", COLOURS.empty);
  if (worst > 1) return badge(`drift ${change(worst)}`, COLOURS.drifted);
  return badge(`no drift in ${counting(commits.length, "push", "pushes")}`, COLOURS.steady);
}

function badge(message: string, colour: string): string {
  const widthOf = (text: string): number => Math.round(text.length * CHARACTER) + 2 * PADDING;
  const part = (text: string, x: number, fill: string): string =>
    `<rect x="${x}" width="${widthOf(text)}" height="20" fill="${fill}"/>` +
    `<text x="${x + PADDING}" y="14" fill="#fff" textLength="${widthOf(text) - 2 * PADDING}">${text}</text>`;
  const size = `width="${widthOf(LABEL) + widthOf(message)}" height="20"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" aria-label="${LABEL}: ${message}">`,
    `<clipPath id="corners"><rect ${size} rx="3"/></clipPath>`,
    '<g clip-path="url(#corners)" font-family="Verdana, DejaVu Sans, sans-serif" font-size="11">',
    part(LABEL, 0, "#555"),
    part(message, widthOf(LABEL), colour),
    "</g></svg>",
  ].join("\n");
}
