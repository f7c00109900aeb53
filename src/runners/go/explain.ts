import { NO_PROFILE } from "../../causes/stack-tree.ts";
import type { Judged } from "../../engine/judge.ts";
import { bySide, type Sides } from "../../sides.ts";
import { secondsSince } from "../../system/clock.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import { explainFindings } from "../workers/explain.ts";
import type { GoBenchmark } from "./discovery.ts";
import type { GoPair } from "./pair.ts";

/** A profile of time is made in about this many calls. With more, the function's set-up would take a larger share. */
const CALLS = 4;

interface Pass {
  pass: string;
  n: number;
  seconds?: number;
  foreign: string[];
}

/** Fills in causes from pprof's profiles of time and of allocations. */
export async function explain(
  judged: Judged<GoBenchmark>[],
  newPair: () => GoPair,
  comparison: Comparison,
): Promise<void> {
  const startPair: Parameters<typeof explainFindings>[1] = async () => {
    const pair = newPair();
    let each = Number.POSITIVE_INFINITY;
    return {
      open(benchmark: Definition) {
        each = (benchmark as GoBenchmark).pace.each / 1e9;
        return pair.open(benchmark as GoBenchmark);
      },
      profile: (request) => profile(pair, request as Pass, each, comparison),
      close: () => pair.close(),
      stop: () => pair.stop(),
    };
  };
  await explainFindings(judged, startPair, comparison);
}

/** @param each The seconds of an iteration. */
async function profile(pair: GoPair, request: Pass, each: number, { versions }: Comparison): Promise<Sides<unknown>> {
  const { pass, seconds = 0, foreign } = request;
  // Go cannot count the lines that a benchmark runs without a build of its own.
  if (pass !== "time" && pass !== "census") return bySide(() => NO_PROFILE);
  const { profileAnswer } = await import("./profiles.ts");
  const began = performance.now();
  // A census is exact in few iterations, and recording an allocation takes a hundred times as long as making it.
  const n = pass === "time" ? Math.max(request.n, Math.floor(seconds / CALLS / each)) : request.n;
  const raw = await pair.profile({ pass, seconds, n });
  const taken = secondsSince(began);
  return bySide((side) => ({
    ...profileAnswer(pass, raw[side], { root: versions[side].root, foreign }),
    seconds: taken,
  }));
}
