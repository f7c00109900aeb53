import { judgePlan } from "../../src/engine/judge.ts";
import { measuresOf } from "../../src/engine/measures.ts";
import { ALLOCATIONS, BUILT_IN, CPU, CPU_WITH_GC, INSTRUCTIONS, WALL } from "../../src/engine/method.ts";
import { statusOf } from "../../src/result/status.ts";
import { bySide } from "../../src/sides.ts";
import { FakeClock } from "./fake-clock.ts";
import { MACHINES, seeded } from "./noise.ts";

const ABILITIES = {
  parallel: true,
  repeatsCalls: true,
  sharesProcesses: true,
  startsOnOpen: false,
  longSamples: false,
};

const RUNTIME = {
  ...{ collections: 0, collectedForMalloc: false, objects: 0, mallocBytes: 0, otherThreads: 0, waits: 0 },
  ...{ compiling: 0, jitThreshold: 0, liveObjects: 0 },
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

  async sample({ name }, { n, turns, collector, discarded = 0, emptyCache }) {
    const { machine, random, costs, clock } = this.world;
    let nanoseconds = 0;
    this.log.push({ name, n, turns, collector, emptyCache });
    const replies = bySide(() => ({ state: "done", samples: [] }));
    for (const side of turns) {
      if (replies[side].state !== "done") continue;
      this.calls[side] += n * discarded;
      const call = {
        side,
        call: this.calls[side],
        n,
        round: this.round,
        collector,
        emptyCache,
        place: this.place,
        earlier: this.earlier,
        hurried: this.hurried,
      };
      try {
        const totals = costs[name](call);
        const slowness = this.luck[side] * machine.sample(random, this.world.time++);
        const [cpu, wall] = [totals.cpu * slowness, (totals.wall ?? totals.cpu) * slowness];
        const { doubt, cached, details } = totals;
        replies[side].samples.push({ totals: { ...totals, cpu, wall }, elapsed: wall, doubt, cached, details });
        nanoseconds += wall * (1 + discarded);
        if (!this.world.command) replies[side].runtime = { ...RUNTIME, ...costs[name].runtime?.(call) };
      } catch (error) {
        const { lost, message, raised, objection } = error;
        replies[side] = { state: lost ? "lost" : "failed", error: message, raised, objection };
      }
      this.calls[side] += n;
    }
    await clock.sleep(nanoseconds / 1e6);
    return replies;
  }

  async close() {
    return bySide(() => ({ state: "done", samples: [] }));
  }

  async stop() {
    this.stopped = true;
  }
}

/** What a tracer would find of a benchmark's first calls. */
function traceOf(name, { costs, reached, calls }) {
  const call = { side: "candidate", n: 1, round: 0, collector: "on", place: "checkout", earlier: [] };
  const samples = Array.from({ length: calls }, (_, index) => ({ totals: costs[name]({ ...call, call: index + 1 }) }));
  return reached.includes(name) ? { reached: true, samples: [], calls } : { reached: false, samples, calls };
}

/** A benchmark of `ns` a call, which the candidate takes `ratio` times. */
export const costing =
  (ratio, ns = 10_000) =>
  ({ side, n }) => ({ cpu: n * ns * (side === "candidate" ? ratio : 1) });

/** `count` benchmarks with one cost. */
export const many = (count, cost) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`b${index}`, cost]));

/**
 * Runs the real engine over fake pairs, on a clock that their costs advance. The seed fixes the noise and the engine's
 * own choices. `layouts` makes it a change to native code, with that many layouts to be had. `start` and `timeLimit`
 * are in seconds. With `command`, an iteration is a whole process. With `reached`, which names the benchmarks that run a
 * changed line, the runner can trace `traced` calls.
 */
export async function simulate(
  costs,
  {
    seed = 1,
    machine = "ordinary",
    measures = {},
    timeLimit = Infinity,
    start = 0,
    layouts,
    command = false,
    progress = () => {},
    reached,
    traced = 200,
    ...options
  } = {},
) {
  const clock = new FakeClock();
  const world = { costs, machine: MACHINES[machine], random: seeded(seed), time: 0, pairs: [], clock, command };
  const settings = { confidence: 0.99, processes: 1, warm: 1000, jobs: 2, ...options };
  const metrics = Object.keys(measures).filter((name) => !BUILT_IN.some((method) => method.name === name));
  const methods = [CPU, WALL, INSTRUCTIONS, CPU_WITH_GC, ALLOCATIONS, ...metrics.map((name) => ({ name }))];
  const context = {
    configured: measures,
    run: settings,
    benchmark: {},
    twins: true,
    nativeChange: layouts !== undefined,
  };
  const benchmarkOf = (name) => ({
    ...{ kind: "ruby", name, file: null, line: null },
    iterations: command ? 1 : undefined,
    measures: measuresOf([...methods, ...(costs[name].methods ?? [])], context),
  });
  const runnersIn = (place) => ({
    ruby: {
      abilities: command ? { ...ABILITIES, parallel: false, repeatsCalls: false, sharesProcesses: false } : ABILITIES,
      trace:
        reached && (async (all) => new Map(all.map((it) => [it, traceOf(it.name, { costs, reached, calls: traced })]))),
      async start(use) {
        await clock.sleep(start * 1000);
        return { pair: Object.assign(new FakePair(world, place), use) };
      },
    },
  });
  let built = 0;
  const { judged, ...played } = await judgePlan({
    benchmarks: Object.keys(costs).map(benchmarkOf),
    runners: runnersIn("checkout"),
    cleanCopy: async () => runnersIn("copy"),
    freshLayout: layouts === undefined ? undefined : async () => (built < layouts ? runnersIn(built++) : undefined),
    ...{ rules: settings, deadline: timeLimit * 1000, clock, random: seeded(seed + 1e6), progress },
  });
  const benchmarks = judged.map(({ result }) => result);
  return {
    ...{ ...played, settings, benchmarks, built, pairs: world.pairs, seconds: clock.now() / 1000 },
    byName: Object.fromEntries(benchmarks.map((benchmark) => [benchmark.name, benchmark])),
    status: statusOf({ ...played, benchmarks }),
  };
}
