import { openSync, readSync } from "node:fs";
import { GCProfiler, getHeapSpaceStatistics } from "node:v8";
import { cpuNow } from "./stopwatch.ts";

// What a whole sample used besides time, its hooks included. A meter starts when it is made.

export interface HeapUse {
  collections: number;
  /** Nanoseconds that those took. */
  collecting: number;
  /** The bytes of new objects. */
  allocated: number;
  /** The bytes of old objects, when the meter started. */
  kept: number;
}

export interface ProcessUse {
  /** The nanoseconds that the sample would have taken with a core to itself. */
  spent: number;
  /** As in the engine's `RuntimeReport`. */
  otherThreads: number;
  waits: number;
}

/** The old generation is left out of allocations. It has the compiler's own objects, and is counted only in large blocks. */
const isYoung = (space: string): boolean => space.startsWith("new_");

export class HeapMeter {
  private readonly profiler = new GCProfiler();
  private readonly before: { young: number; old: number };

  constructor() {
    this.profiler.start();
    this.before = heapNow();
  }

  stop(): HeapUse {
    let allocated = heapNow().young - this.before.young;
    const { statistics } = this.profiler.stop();
    let collecting = 0;
    for (const { beforeGC, afterGC, cost } of statistics) {
      for (const space of beforeGC.heapSpaceStatistics) if (isYoung(space.spaceName)) allocated += space.spaceUsedSize;
      for (const space of afterGC.heapSpaceStatistics) if (isYoung(space.spaceName)) allocated -= space.spaceUsedSize;
      collecting += cost * 1000;
    }
    return { collections: statistics.length, collecting, allocated: Math.max(0, allocated), kept: this.before.old };
  }
}

function heapNow(): { young: number; old: number } {
  const bytes = { young: 0, old: 0 };
  for (const space of getHeapSpaceStatistics())
    bytes[isYoung(space.space_name) ? "young" : "old"] += space.space_used_size;
  return bytes;
}

const { resourceUsage } = process;

export class ProcessMeter {
  private readonly threads = otherThreads();
  private readonly waits = resourceUsage().voluntaryContextSwitches;
  private readonly cpu = cpuNow();

  stop(elapsed: number): ProcessUse {
    const cpu = cpuNow() - this.cpu;
    const waits = resourceUsage().voluntaryContextSwitches - this.waits;
    return {
      spent: waits > 0 ? elapsed : Math.min(cpu, elapsed),
      otherThreads: Math.max(0, otherThreads() - this.threads),
      waits,
    };
  }
}

/** Only Linux gives a thread's own time, and only there are workers pinned to a core. */
const schedule = process.platform === "linux" ? openSchedule() : undefined;
const text = Buffer.alloc(64);

function openSchedule(): number | undefined {
  try {
    return openSync("/proc/thread-self/schedstat", "r");
  } catch {
    // Some kernels and sandboxes lack it.
    return undefined;
  }
}

/** The CPU nanoseconds of all threads but this one. */
function otherThreads(): number {
  if (schedule === undefined) return 0;
  // Asking for the process's time also brings the thread's own figure up to date.
  const all = cpuNow();
  return all - Number.parseInt(text.toString("latin1", 0, readSync(schedule, text, 0, text.length, 0)), 10);
}
