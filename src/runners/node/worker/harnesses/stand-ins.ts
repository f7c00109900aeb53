import type { StandIn } from "../loader/modules.ts";
import { Benchmark } from "./benchmark-js.ts";
import { mitata } from "./mitata.ts";
import { tinybench } from "./tinybench.ts";
import { borrowedFromVitest } from "./vitest/assertions.ts";
import { vitest } from "./vitest/suites.ts";

const codspeed = { withCodSpeed: (harness: unknown): unknown => harness, setupInstruments: (): object => ({}) };
const codspeedForVite = (): object => ({ name: "codspeed:vitest" });

/** By the name of the package. Each has that package's interface, and offers its benchmarks to Duel for measuring. */
export const STAND_INS: Record<string, StandIn> = {
  vitest: { exports: () => vitest, borrowed: borrowedFromVitest },
  tinybench: { exports: () => tinybench },
  benchmark: { exports: () => Benchmark },
  mitata: { exports: () => mitata },
  "@codspeed/tinybench-plugin": { exports: () => codspeed },
  "@codspeed/benchmark.js-plugin": { exports: () => codspeed },
  "@codspeed/vitest-plugin": { exports: () => codspeedForVite },
};
