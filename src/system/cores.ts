import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { textOf } from "./files.ts";
import { programsOnPath } from "./programs.ts";

const CORES = availableParallelism();

/** Chosen by chance, so that several runs on one machine do not all take the same cores. */
const FIRST = randomInt(CORES);

/**
 * The core on which both sides of a lane take their samples, as an index among those that this process may use. Cores
 * differ in speed from moment to moment, on a virtual machine by tens of percent, so the sides must share one.
 */
export function coreOfLane(lane: number, lanes: number): number {
  return (FIRST + lane * Math.max(1, Math.floor(CORES / lanes))) % CORES;
}

/**
 * A command that runs `argv` on one core, where the system has a way to say so.
 * @param core As from `coreOfLane`, or null for any.
 */
export function onCore(core: number | null, argv: [string, ...string[]]): [string, ...string[]] {
  if (core === null) return argv;
  pinning ??= { taskset: programsOnPath("taskset", { PATH: "/usr/bin:/bin" })[0], allowed: allowedCores() };
  const id = pinning.allowed[core];
  return pinning.taskset && id !== undefined ? [pinning.taskset, "--cpu-list", String(id), ...argv] : argv;
}

let pinning: { taskset: string | undefined; allowed: number[] } | undefined;

/** Linux gives them as ranges, such as `0-3,8`. */
function allowedCores(): number[] {
  const ranges = /^Cpus_allowed_list:\s*(\S+)/m.exec(textOf("/proc/self/status") ?? "")?.[1]?.split(",") ?? [];
  return ranges.flatMap((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}
