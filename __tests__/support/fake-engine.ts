import { benchmarkResult } from "../../src/engine/benchmark-result.ts";
import { Contest } from "../../src/engine/contest.ts";
import { Ledger } from "../../src/engine/ledger.ts";
import { measuresOf } from "../../src/engine/measures.ts";
import { playStages } from "../../src/engine/stages.ts";
import { statusOf } from "../../src/result/status.ts";
import { bySide } from "../../src/sides.ts";
import { MACHINES, seeded } from "./noise.ts";

const RUNTIME = {
  ...{ collections: 0, collectedForMalloc: false, objects: 0, mallocBytes: 0, otherThreads: 0, waits: 0 },
  ...{ compiled: null, jitThreshold: 0, liveObjects: 0 },
};

/**
 * A pair that runs nothing. A benchmark is `cost({ side, call, n, round, collector, place, earlier })`, which gives
 * the totals of `n` calls from the `call`th of that worker, and may have `runtime(same)`. `place` is "checkout", "copy"
 * or a layout's number, and `earlier` names what the worker has run before. Throwing fails that side, and an error with
 * `lost` loses its worker.
 */
class FakePair {
  constructor(world, place) {
    this.place = place;
    this.opened = [];
    this.world = world;
    this.round = world.pairs.push(this) - 1;
    this.log = [];
  }

  open(benchmark) {
    const { machine, random } = this.world;
    this.earlier = [...this.opened];
    this.opened.push(benchmark.name);
    this.calls = bySide(() => 0);
    this.luck = bySide(() => machine.worker(random));
    return this.sample(benchmark, { n: 1, turns: ["baseline", "candidate"], collector: "on" });
  }

  async sample({ name }, { n, turns, collector, discarded = 0 }) {
    const { machine, random, costs } = this.world;
    this.log.push({ name, n, turns, collector });
    const outcomes = bySide(() => ({ state: "done", samples: [] }));
    for (const side of turns) {
      if (outcomes[side].state !== "done") continue;
      this.calls[side] += n * discarded;
      const call = {
        side,
        call: this.calls[side],
        n,
        round: this.round,
        collector,
        place: this.place,
        earlier: this.earlier,
      };
      try {
        const totals = costs[name](call);
        const slowness = this.luck[side] * machine.sample(random, this.world.time++);
        const [cpu, wall] = [totals.cpu * slowness, (totals.wall ?? totals.cpu) * slowness];
        outcomes[side].samples.push({ totals: { ...totals, cpu, wall }, elapsed: wall, doubt: totals.doubt });
        outcomes[side].runtime = { ...RUNTIME, ...costs[name].runtime?.(call) };
      } catch (error) {
        outcomes[side] = { state: error.lost ? "lost" : "failed", error: error.message, raised: error.raised };
      }
      this.calls[side] += n;
    }
    return outcomes;
  }

  async close() {
    return bySide(() => ({ state: "done", samples: [] }));
  }

  async stop() {
    this.stopped = true;
  }
}

/** A benchmark of `ns` a call, which the candidate takes `ratio` times. */
export const costing =
  (ratio, ns = 10_000) =>
  ({ side, n }) => ({ cpu: n * ns * (side === "candidate" ? ratio : 1) });

/** `count` benchmarks with one cost. */
export const many = (count, cost) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`b${index}`, cost]));

/**
 * Runs the real stages over fake pairs. The seed fixes the noise and the engine's own choices.
 * `layouts` makes it a change to native code, with that many layouts to be had.
 */
export async function simulate(
  costs,
  { seed = 1, machine = "ordinary", measures = {}, deadline = Infinity, layouts, ...options } = {},
) {
  const world = { costs, machine: MACHINES[machine], random: seeded(seed), time: 0, pairs: [] };
  const settings = { confidence: 0.99, processes: 1, warm: 1000, ...options };
  const contests = Object.keys(costs).map((name) => {
    const benchmark = { kind: "ruby", name, file: null, line: null, limit: null, only: null, peakMemory: false };
    return new Contest(
      benchmark,
      new Ledger(
        measuresOf(benchmark, { ...settings, configured: measures, nativeChange: layouts !== undefined }),
        settings,
      ),
    );
  });
  const arena = (lanes, holds, place) => ({
    lanes,
    holds,
    start: async () => ({ pair: Object.assign(new FakePair(world, place), { lanes }), startSeconds: 0 }),
  });
  const arenasIn = (place) => [arena(2, (contest) => !contest.sizing?.threaded, place), arena(1, () => true, place)];
  let built = 0;
  const places = {
    arenas: arenasIn("checkout"),
    cleanCopy: async () => arenasIn("copy"),
    freshLayout: layouts === undefined ? undefined : async () => (built < layouts ? arenasIn(built++) : undefined),
  };
  const random = Math.random;
  Math.random = seeded(seed + 1e6);
  try {
    const played = await playStages({ ...places, contests, settings, deadline, progress: () => {} });
    const benchmarks = contests.map(benchmarkResult);
    const byName = Object.fromEntries(benchmarks.map((benchmark) => [benchmark.name, benchmark]));
    return {
      ...played,
      settings,
      benchmarks,
      byName,
      built,
      pairs: world.pairs,
      status: statusOf({ ...played, benchmarks }),
    };
  } finally {
    Math.random = random;
  }
}
