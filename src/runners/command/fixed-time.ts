import type { Usage } from "./launcher.ts";

// A command that is paused again and again needs as much CPU time as before, and ends later. One that works until a
// deadline does less instead. Pausing it throughout also finds deadlines that follow a start-up or one another.

/** A command that takes less time than this is too short to be paused. */
const SHORTEST_NS = 10e6;
/** A command that has a core for less of its time than this is waiting, even if the machine is crowded. */
const LEAST_CPU_SHARE = 0.1;
/** A command is busy if it runs for BUSY_CPU_SHARE of its time, or runs or waits for a core for BUSY_SHARE. */
const BUSY_CPU_SHARE = 0.5;
const BUSY_SHARE = 0.7;

/** The share of its work that a command must do against a deadline, and the share that is worth a second look. */
const FIXED_SHARE = 0.3;
const SUSPICIOUS_SHARE = 0.15;
/** A deadline is confirmed if HITS pairs of runs show it before MISSES pairs fail to. */
const HITS = 4;
const MISSES = 2;
/** If the time of plain runs varies by more than this factor, a short paused run may be chance. */
const STEADY = 1.5;

/** Pauses add up to three times a command's length if that fits in this time, and never less than its length. */
const AFFORDABLE_NS = 0.5e9;

/**
 * Whether a command keeps busy until some time has passed, however much it got done.
 * @param usual One ordinary run.
 * @param run Runs it once with the launcher's `pause`. Undefined if that fails.
 */
export async function runsForFixedTime(
  usual: Pick<Usage, "cpu" | "wall">,
  run: (pause: number) => Promise<Usage | undefined>,
): Promise<boolean> {
  if (usual.wall < SHORTEST_NS || usual.cpu < LEAST_CPU_SHARE * usual.wall) return false;
  if ((await fixedShare(usual, run)) < SUSPICIOUS_SHARE) return false;
  const walls: number[] = [];
  for (let misses = 0; walls.length < HITS; ) {
    const plain = await run(0);
    if (!plain) return false;
    const isBusy = plain.cpu > BUSY_CPU_SHARE * plain.wall || plain.busy > BUSY_SHARE;
    if (isBusy && (await fixedShare(plain, run)) > FIXED_SHARE) walls.push(plain.wall);
    else if (++misses === MISSES) return false;
  }
  return Math.max(...walls) < STEADY * Math.min(...walls);
}

/** Estimates from one paused run what share of a plain run's CPU time is spent against a deadline. */
async function fixedShare(
  { cpu, wall }: Pick<Usage, "cpu" | "wall">,
  run: (pause: number) => Promise<Usage | undefined>,
): Promise<number> {
  const added = Math.min(Math.max(AFFORDABLE_NS / wall, 1), 3);
  // On a crowded machine the command gets only part of a core anyway, and the pauses must leave it less than that.
  const crowded = (1 + added) * Math.max(wall / cpu, 1) - 1;
  const pause = Math.min(crowded, Math.max(added, (8 * AFFORDABLE_NS) / wall));
  const paused = await run(pause);
  return paused ? (1 - paused.cpu / cpu) * ((1 + pause) / pause) : 0;
}
