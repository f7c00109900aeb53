import type { Sample } from "../../engine/runner.ts";
import { bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import type { Usage } from "./launcher.ts";
import { withRemarks } from "./remarks.ts";

/** Work that continues after the command exits gets a note only if it is at least this share of the time. */
const NOTABLE_SHARE = 0.1;

const UNFINISHED =
  "The candidate leaves work unfinished that the baseline does not, so its time is not its whole cost.";

/** The samples of these runs, with what there is to say about the processes that they left running. */
export function samplesOf(runs: Sides<(Usage & { elapsed: number })[]>, notes: string[]): Sides<Sample[]> {
  const sidesThat = (did: (usage: Usage) => boolean): Side[] => SIDES.filter((side) => runs[side].some(did));
  const killed = sidesThat((usage) => usage.killed !== "none");
  const awaited = sidesThat(({ lingered, wall }) => lingered > NOTABLE_SHARE * wall);
  return withRemarks(
    bySide((side) =>
      runs[side].map(({ cpu, wall, peak, elapsed }) => ({ totals: { cpu, wall, peak_memory: peak }, elapsed })),
    ),
    [
      ...notes,
      ...awaited.map(
        (side) => `On the ${side}, processes were left running and busy. Duel waited, and counted their time.`,
      ),
      ...killed.map(
        (side) =>
          `On the ${side}, processes were left running and were killed. What they had yet to do is not counted.`,
      ),
    ],
    killed.includes("candidate") && !killed.includes("baseline") ? UNFINISHED : undefined,
  );
}
