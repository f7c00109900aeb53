import type { BenchmarkResult } from "../result/result.ts";
import { bySide, type Sides } from "../sides.ts";

/** The growth that has to be explained. All figures are for one iteration. */
export interface Regression {
  /** The time in nanoseconds, if a timing regressed. */
  time: (Sides<number> & { clock: "cpu" | "wall" }) | null;
  /** The objects allocated, or null if they were not counted. */
  objects: Sides<number> | null;
  /** Whether the number of allocated objects regressed. */
  allocations: boolean;
  /** If memory regressed, the fewest bytes that could explain it. */
  bytes: number | null;
  /** Whether a measure that no profile shows regressed, such as a plugin's. */
  other: boolean;
  /** Whether it is a fresh worker's first call that grew, and nothing else. */
  firstCall: boolean;
}

const CLOCKS = ["cpu", "wall", "instructions"];
const BYTES_THAT_SLOW_THE_COLLECTOR = 4096;

/** Growth that was only noticed is explained in the same way as a regression. */
export function regressionOf(result: BenchmarkResult): Regression {
  const regressed = [...result.regressed, ...result.noticed].filter((measure) => measure !== "first_call");
  const benchmark = { ...result, regressed };
  const { counted, first_call } = benchmark;
  if (regressed.length === 0 && first_call) {
    const time = { ...first_call, clock: "wall" } as const;
    return { time, objects: null, allocations: false, bytes: null, other: false, firstCall: true };
  }
  const objects = counted.allocations;
  return {
    time: regressed.some((measure) => CLOCKS.includes(measure)) ? timeOf(benchmark) : null,
    objects: objects ? bySide((side) => objects[side] / objects.n) : null,
    allocations: regressed.includes("allocations"),
    bytes: bytesOf(benchmark),
    other: regressed.some(
      (measure) => ![...CLOCKS, "allocations", "allocated_bytes", "peak_memory", "cpu_with_gc"].includes(measure),
    ),
    firstCall: false,
  };
}

/** The time of an iteration on both sides, whether or not it grew. Null if the benchmark was not timed. */
export function measuredTime({ timed: { cpu } }: BenchmarkResult): Regression["time"] {
  return cpu ? { clock: "cpu", baseline: cpu.baseline, candidate: cpu.baseline * cpu.median } : null;
}

function bytesOf({ regressed, memory, counted: { allocated_bytes: bytes } }: BenchmarkResult): number | null {
  if (bytes && regressed.includes("allocated_bytes")) return (bytes.candidate - bytes.baseline) / bytes.n;
  if (memory && regressed.includes("peak_memory")) return memory.candidate - memory.baseline;
  return regressed.includes("cpu_with_gc") ? BYTES_THAT_SLOW_THE_COLLECTOR : null;
}

/** CPU time is the steadier clock, so it is used unless most of the growth is waiting. */
function timeOf({ timed, regressed }: BenchmarkResult): Regression["time"] {
  const growth = (measure: string): number => (timed[measure]?.baseline ?? 0) * ((timed[measure]?.median ?? 1) - 1);
  const clock = regressed.includes("wall") && growth("wall") > 2 * growth("cpu") ? "wall" : "cpu";
  const baseline = timed[clock]?.baseline ?? 0;
  return growth(clock) > 0 ? { clock, baseline, candidate: baseline + growth(clock) } : null;
}
