import type { Sample } from "../engine/pair.ts";
import { bySide, type Sides } from "../sides.ts";
import { median } from "../stats/spread.ts";

/** The default limit for timings. */
const SLOWER = 1.05;

export function withNotes(samples: Sides<Sample[]>, notes: string[]): Sides<Sample[]> {
  return notes.length > 0 ? withFields(samples, { notes }) : samples;
}

/**
 * For samples that understate the candidate's cost. They cannot show that it is harmless, but they can still show that
 * it is slower, and a benchmark under doubt never fails.
 */
export function doubtUnlessSlower(samples: Sides<Sample[]>, doubt: string): Sides<Sample[]> {
  const isSlower = (measure: string): boolean => {
    const { baseline, candidate } = bySide((side) => median(samples[side].map(({ totals }) => totals[measure] ?? 0)));
    return candidate > baseline * SLOWER;
  };
  return Object.keys(samples.candidate[0]?.totals ?? {}).some(isSlower) ? samples : withFields(samples, { doubt });
}

function withFields(samples: Sides<Sample[]>, fields: Partial<Sample>): Sides<Sample[]> {
  return bySide((side) => samples[side].map((sample) => ({ ...sample, ...fields })));
}
