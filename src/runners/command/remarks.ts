import type { Sample } from "../../engine/runner.ts";
import { bySide, type Sides } from "../../sides.ts";

/** The samples with notes for the report, and perhaps the reason that they understate the candidate's cost. */
export function withRemarks(samples: Sides<Sample[]>, notes: string[], doubt?: string): Sides<Sample[]> {
  const remarks = { ...(notes.length > 0 && { notes }), ...(doubt && { doubt }) };
  return bySide((side) => samples[side].map((sample) => ({ ...sample, ...remarks })));
}
