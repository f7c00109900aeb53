import { availableParallelism } from "node:os";
import * as z from "zod";
import type { Lone } from "./protocol.ts";

// A Go benchmark is a function that sets up and then loops b.N times. `go test` makes the loop last a second, which
// drowns the set-up. Duel's samples are far shorter, so it finds out what the set-up costs. It then makes samples long
// enough to drown it too or, where that would take long, subtracts a call with b.N = 1 from each.

/** How a benchmark is sampled, on both sides and for the whole run. */
export interface Pace {
  n: number;
  /** Whether it uses several cores at once. */
  parallel: boolean;
  /** The measures from which its set-up is taken off. */
  subtract: "" | "counts" | "all";
  /** The most iterations in a sample for which the garbage collector can be held. */
  mostHeld: number;
  /** The nanoseconds of an iteration, with any part for which the timer is stopped. */
  each: number;
  /** The nanoseconds of an iteration's timed part, on the baseline if it runs there. Zero if that is not known. */
  timed: number;
  /** The keys of its samples' totals. */
  totals: string[];
}

/** For a benchmark that could not be tried. */
export const UNKNOWN_PACE: Pace = {
  n: 1,
  parallel: false,
  subtract: "",
  mostHeld: 0,
  each: 1e9,
  timed: 0,
  totals: [],
};

/** The usual length of a sample. Goroutines take tens of microseconds to spread over the cores, so theirs is longer. */
const SAMPLE_NS = { serial: 400e3, parallel: 1.5e6 };
/** A sample is grown to be `times` as long as a set-up that the timer includes, if it then takes no more than `ns`. */
const DROWNING = { times: 25, ns: 3e6 };
/** A set-up of under half an iteration cannot be told from noise. These few iterations leave it a tenth at most. */
const FEW = { iterations: 5, times: 10 };
/** A sample from which the set-up is subtracted is this many times as long, so that the set-up's noise matters little. */
const SUBTRACTING_TIMES = 3;
/** Growing a sample for any reason but subtraction ends at the first, and for that at the second. */
const LONGEST_NS = 20e6;
const LONGEST_SUBTRACTING_NS = 500e6;
/** A function whose time has not grown by this b.N is taken to ignore it. */
const MOST_ITERATIONS = 1e8;
const MOST_HELD_BYTES = 64 * 2 ** 20;

/** Other threads must do this share of the work. Each stop of the timer wakes them for a moment too. */
const THREADED = { share: 0.3, leastNs: 150e3, pauseNs: 30e3 };

const probeAnswer = z.object({
  totals: z.looseObject({ cpu: z.number(), wall: z.number(), allocations: z.number(), allocated_bytes: z.number() }),
  elapsed: z.number(),
  /** All the bytes that the call allocated, timed or not. */
  garbage: z.number(),
  /** How often the timer was stopped. */
  pauses: z.number(),
  /** Whether it called RunParallel. */
  parallel: z.boolean(),
  /** The CPU time of all threads but the busiest, while the timer ran. */
  otherThreads: z.number(),
});

type Probe = z.output<typeof probeAnswer>;

/** The least that some calls with one b.N cost. */
interface Cost {
  n: number;
  least(read: (probe: Probe) => number): number;
  probes: Probe[];
}

/** A cost as a straight line: what a call takes in any case, and what each iteration adds. */
interface Line {
  fixed: number;
  each: number;
}

/** Time on the clock is swollen by other programs, so it counts only where the benchmark mostly waits. */
const timeOf = ({ totals: { cpu, wall } }: Probe): number => (wall > 4 * cpu ? wall : cpu);

/** Tries the benchmark that a worker has ready. Undefined if it failed. */
export async function findPace(ask: Lone["ask"]): Promise<Pace | undefined> {
  const single = await costOf(1, ask, 0);
  if (!single) return undefined;
  const [time, elapsed] = [single.least(timeOf), single.least((probe) => probe.elapsed)];
  const telling = Math.max(SAMPLE_NS.serial, time / 2);
  let n = time > LONGEST_NS ? 2 : Math.min(Math.max(4, Math.ceil(telling / time)), 100);
  for (let garbage = n * single.least((probe) => probe.garbage); ; ) {
    const many = await costOf(n, ask, garbage);
    if (!many) return undefined;
    const grown = many.least(timeOf) - time;
    const slowed = many.least((probe) => probe.elapsed) - elapsed;
    if (grown >= telling || slowed >= Math.max(LONGEST_NS, 2 * elapsed)) return paceOf(single, many);
    if (n >= MOST_ITERATIONS) return paceOf(single, single);
    const factor = Math.min(
      100,
      Math.max(2, (1.5 * telling) / Math.max(1, grown)),
      2 + LONGEST_NS / Math.max(1, slowed),
    );
    n = Math.min(Math.ceil(n * factor), MOST_ITERATIONS);
    garbage = factor * many.least((probe) => probe.garbage);
  }
}

/** @param garbage About how many bytes a call will allocate. */
async function costOf(n: number, ask: Lone["ask"], garbage: number): Promise<Cost | undefined> {
  const probes: Probe[] = [];
  // Of a few calls, one is likely to be undisturbed.
  for (let spent = 0; probes.length < 3 && spent < (probes.length < 2 ? 5 : 0.1) * LONGEST_NS; ) {
    // Until a call has shown how much it allocates, the collector must run.
    const collector = (probes[0]?.garbage ?? (garbage || Number.NaN)) <= MOST_HELD_BYTES ? "held" : "on";
    const answer = await ask({ op: "probe", n, collector }, probeAnswer);
    if (answer.state !== "done") return undefined;
    probes.push(answer.body);
    spent += answer.body.elapsed;
  }
  return { n, probes, least: (read) => Math.min(...probes.map(read)) };
}

function paceOf(single: Cost, many: Cost): Pace {
  const lineOf = (read: (probe: Probe) => number): Line => {
    const each = Math.max(0, many.least(read) - single.least(read)) / Math.max(1, many.n - 1);
    return { fixed: Math.max(0, single.least(read) - each), each };
  };
  const [time, elapsed, garbage] = [lineOf(timeOf), lineOf((it) => it.elapsed), lineOf((it) => it.garbage)];
  const parallel = many.probes.some(isParallel);
  const { n, subtracts } = time.each > 0 ? sizeOf(time, elapsed, parallel) : { n: 1, subtracts: false };
  const shows = (line: Line, negligible: number): boolean => line.fixed > n * Math.max(negligible, line.each / 50);
  const [allocations, bytes] = [lineOf((it) => it.totals.allocations), lineOf((it) => it.totals.allocated_bytes)];
  const countsShow = time.each > 0 && (shows(allocations, 0.01) || shows(bytes, 0.5));
  const subtract = subtracts ? "all" : countsShow ? "counts" : "";
  return {
    n: subtract ? Math.max(2, n) : n,
    parallel,
    subtract,
    mostHeld: (MOST_HELD_BYTES - garbage.fixed) / Math.max(garbage.each, 1 / MOST_ITERATIONS),
    each: Math.max(time.each, elapsed.each) || elapsed.fixed,
    timed: time.each,
    totals: [...new Set(many.probes.flatMap(({ totals }) => Object.keys(totals)))],
  };
}

function sizeOf(time: Line, elapsed: Line, parallel: boolean): { n: number; subtracts: boolean } {
  const cores = parallel ? availableParallelism() : 1;
  const usual = cores * SAMPLE_NS[parallel ? "parallel" : "serial"];
  const drowning = Math.min(DROWNING.times * time.fixed, Math.max(DROWNING.ns, usual));
  const few = FEW.times * time.fixed;
  const subtracts = few > Math.max(drowning, FEW.iterations * time.each);
  // A set-up that is not timed costs as much in a short sample as in a long one.
  const matching = Math.min((elapsed.fixed - time.fixed) / 2, LONGEST_NS);
  const length = Math.max(usual, drowning, matching, subtracts ? SUBTRACTING_TIMES * time.fixed : few);
  const longest = Math.max(subtracts ? LONGEST_SUBTRACTING_NS : LONGEST_NS, few);
  const n = Math.min(length / time.each, longest / Math.max(elapsed.each, 1e-3));
  return { n: cores * Math.max(1, Math.round(n / cores)), subtracts };
}

function isParallel({ parallel, otherThreads, pauses, totals }: Probe): boolean {
  const { share, leastNs, pauseNs } = THREADED;
  return parallel || otherThreads - pauses * pauseNs > Math.max(leastNs, totals.cpu * share);
}

export function collectorFor({ mostHeld }: Pace, n: number): "held" | "on" {
  return n <= mostHeld ? "held" : "on";
}

/** A pace that suits both sides. */
export function commonPace(candidate: Pace, baseline = candidate): Pace {
  const both = [candidate, baseline];
  const subtract = (["all", "counts"] as const).find((it) => both.some((pace) => pace.subtract === it)) ?? "";
  const each = Math.max(candidate.each, baseline.each);
  // The side with the dearer set-up needs more iterations, but those must not take the slower side too long.
  const [fewer, more] = [Math.min(candidate.n, baseline.n), Math.max(candidate.n, baseline.n)];
  return {
    n: Math.max(subtract ? 2 : 1, fewer, Math.min(more, Math.floor(DROWNING.ns / each))),
    parallel: both.some((pace) => pace.parallel),
    subtract,
    mostHeld: Math.min(candidate.mostHeld, baseline.mostHeld),
    each,
    timed: baseline.timed,
    totals: candidate.totals,
  };
}
