import type { Outcome } from "./findings.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, cyan: 36, bold: 1, dim: 2 };

export type Colour = keyof typeof COLOURS;
export type Paint = (colour: Colour, text: string) => string;

export const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  regressed: "red",
  error: "red",
  accepted: "yellow",
  noticed: "cyan",
  broken: "yellow",
  dropped: "yellow",
  improved: "green",
  unsettled: "yellow",
  skipped: "dim",
  same: "dim",
};

export function painter(color: boolean): Paint {
  return (colour, text) => (color ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
}
