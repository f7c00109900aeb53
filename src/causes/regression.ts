import type { BenchmarkResult } from "../result/result.ts";
import { bySide, type Sides } from "../sides.ts";

/** What the verdict says has to be explained. All is per iteration. */
export interface Regression {
  /** Set if a clock regressed. In ns. */
  time: (Sides<number> & { clock: "cpu" | "wall" }) | null;
  /** Null if they were not counted. */
  objects: Sides<number> | null;
  /** Whether their number regressed. */
  allocations: boolean;
  /** If memory regressed, the fewest bytes that could explain it. */
  bytes: number | null;
  /** Whether a measure that no profile shows regressed, such as a plugin's. */
  other: boolean;
}

const CLOCKS = ["cpu", "wall", "instructions"];
const BYTES_THAT_SLOW_THE_COLLECTOR = 4096;

export function regressionOf(benchmark: BenchmarkResult): Regression {
  const { regressed, counted } = benchmark;
  const objects = counted.allocations;
  return {
    time: regressed.some((measure) => CLOCKS.includes(measure)) ? timeOf(benchmark) : null,
    objects: objects ? bySide((side) => objects[side] / objects.n) : null,
    allocations: regressed.includes("allocations"),
    bytes: bytesOf(benchmark),
    other: regressed.some((measure) => ![...CLOCKS, "allocations", "peak_memory", "cpu_with_gc"].includes(measure)),
  };
}

function bytesOf({ regressed, memory }: BenchmarkResult): number | null {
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
