import { describe, expect, test } from "vitest";
import { ALLOCATED_BYTES } from "../../src/engine/method.ts";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { seeded } from "../support/noise.ts";

const steady = { machine: "steady" };
const outcomes = ({ benchmarks }) => benchmarks.map(({ regressed, noticed }) => [regressed, noticed]);
const onCandidate = (side, extra) => (side === "candidate" ? extra : 0);
/** How many of the `n` calls from `call` on are the last of `every`. */
const multiples = ({ call, n }, every) => Math.floor((call + n) / every) - Math.floor(call / every);

/** A benchmark whose count goes from `before` to `after` a call. */
const counting =
  (name, before, after, time = costing(1)) =>
  (call) => ({ ...time(call), [name]: call.n * (call.side === "baseline" ? before : after) });

describe("timings", () => {
  test("1% is the same, 3.5% is noticed and 7% regresses; under strict 3.5% regresses", async () => {
    const costs = { a: costing(1.01), b: costing(1.035), c: costing(1.07) };
    expect(outcomes(await simulate(costs))).toEqual([
      [[], []],
      [[], ["cpu"]],
      [["cpu"], []],
    ]);
    expect((await simulate(costs, { strict: true })).byName.b).toMatchObject({ regressed: ["cpu"], noticed: [] });
  });

  test.each([
    [1.05, {}],
    [1.02, { limit: 1.02 }],
  ])("%f, which sits on the limit of %o, spends its budget and is noticed", async (ratio, settings) => {
    const runs = [];
    for (let seed = 1; seed <= 10; seed++)
      runs.push((await simulate({ a: costing(ratio, 1e6) }, { ...settings, seed })).byName.a);
    expect(runs.filter(({ passed, timed }) => passed && timed.cpu.interval[0] <= ratio)).toHaveLength(10);
    expect(runs.filter(({ noticed }) => noticed.includes("cpu")).length).toBeGreaterThanOrEqual(9);
  });

  test("30% more work in calls that vary twentyfold gets the samples and rounds that it takes", async () => {
    let failed = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const random = seeded(seed);
      const noisy = (call) => costing(1.3, 2e6 * 20 ** random())(call);
      failed += Number((await simulate({ noisy }, { seed, start: 0.05 })).status === "failed");
    }
    expect(failed).toBe(20);
  });
});

describe("counts", () => {
  const objects = (...args) => counting("allocations", ...args);

  test("objects are noticed from one more, and fail above 10%", async () => {
    const costs = { a: objects(1000, 1001), b: objects(100, 110), c: objects(100, 111), d: objects(0, 1) };
    const [noticed, regressed] = [
      [[], ["allocations"]],
      [["allocations"], []],
    ];
    expect(outcomes(await simulate(costs))).toEqual([noticed, noticed, regressed, regressed]);
    expect(outcomes(await simulate(costs, { strict: true }))).toEqual(Array(4).fill(regressed));
  });

  test("more objects are only noticed if it got faster, with the collector running too", async () => {
    const collected = (ratio) => (call) => costing(call.collector === "on" ? ratio : 0.8)(call);
    const costs = { faster: objects(10, 20, collected(0.9)), paysLater: objects(10, 20, collected(1.1)) };
    expect(outcomes(await simulate(costs))).toEqual([
      [[], ["allocations"]],
      [["allocations"], []],
    ]);
    expect((await simulate(costs, { strict: true })).byName.faster.regressed).toEqual(["allocations"]);
  });

  test("objects and their bytes are excused in one note", async () => {
    const faster = counting("allocated_bytes", 80, 160, objects(10, 20, costing(0.8)));
    const { byName } = await simulate({ faster: Object.assign(faster, { methods: [ALLOCATED_BYTES] }) });
    expect(byName.faster).toMatchObject({
      noticed: ["allocations", "allocated_bytes"],
      notes: [expect.stringContaining("got faster")],
    });
  });

  test.each([{ tolerance: 2 }, { limit: 1.002 }])(
    "objects fail at the user's %o, however fast",
    async (allocations) => {
      const costs = { within: objects(1000, 1002), beyond: objects(1000, 1003, costing(0.5)) };
      const { benchmarks } = await simulate(costs, { measures: { allocations } });
      expect(benchmarks.map(({ regressed }) => regressed)).toEqual([[], ["allocations"]]);
    },
  );

  test("other counts are exact, and one that never fails does under strict", async () => {
    const measures = { queries: { kind: "counted" }, views: { kind: "counted", fails: false } };
    const costs = { a: counting("queries", 100, 101), b: counting("views", 1, 5) };
    expect(outcomes(await simulate(costs, { measures }))).toEqual([
      [["queries"], []],
      [[], ["views"]],
    ]);
    expect((await simulate(costs, { measures, strict: true })).byName.b.regressed).toEqual(["views"]);
  });
});

describe("a cost in some calls only", () => {
  test.each([2, 7, 20].flatMap((every) => [1e4, 1e6, 5e7].map((ns) => [every, ns])))(
    "waiting in one call of %i, of %i ns",
    async (every, ns) => {
      const waits = (call) => onCandidate(call.side, multiples(call, every));
      const cost = (call) => ({ cpu: ns * call.n, wall: ns * (call.n + 10 * waits(call)) });
      cost.runtime = () => ({ waits: 1 });
      expect((await simulate({ cost })).byName.cost.regressed).toEqual(["wall"]);
    },
  );

  test("time that other programs took from a candidate that never waited is not looked into", async () => {
    const cost = (call) => ({
      cpu: 1e6 * call.n,
      wall: 1e6 * (call.n + onCandidate(call.side, 50 * multiples(call, 20))),
    });
    const run = await simulate({ cost }, steady);
    expect([run.status, run.pairs.length]).toEqual(["passed", 4]);
  });

  test.each([1e6, 5e7])("one expensive input among 16, in calls of %i ns", async (ns) => {
    const cost = (call) => ({ cpu: ns * (call.n + onCandidate(call.side, 3 * multiples(call, 16))) });
    expect((await simulate({ cost })).byName.cost).toMatchObject({ regressed: ["cpu"], notes: [] });
  });

  test.each([2, 5, 10].flatMap((times) => [false, true].map((command) => [times, command])))(
    "also where a busy machine makes calls take %i times as long (a command: %s)",
    async (times, command) => {
      const cost = (call) => {
        const cpu = 5e7 * (call.n + onCandidate(call.side, 3 * multiples(call, 16)));
        return { cpu, wall: times * cpu };
      };
      const { byName } = await simulate({ cost }, { command });
      expect(byName.cost.calls).toBeGreaterThanOrEqual(20);
      expect(byName.cost.regressed).toContain("cpu");
    },
  );

  test("but not inputs that are only expensive the first time round", async () => {
    const cost = ({ side, call, n }) => ({ cpu: 2e7 * (n + onCandidate(side, call < 16 ? n : 0)) });
    expect((await simulate({ cost })).status).toBe("passed");
  });

  test.each([
    ["works", 3e8],
    ["waits", 1e6],
  ])("a longer call that %s says how many were covered", async (_, cpu) => {
    const { a } = (await simulate({ a: ({ n }) => ({ cpu: n * cpu, wall: n * 3e8 }) })).byName;
    expect(a.notes).toEqual([expect.stringContaining(`only ${a.calls} consecutive calls`)]);
  });

  const first = (baseline, candidate, pays = () => true) => {
    return (call) => ({ cpu: 1e4 * call.n + (call.call === 0 && pays(call) ? { baseline, candidate }[call.side] : 0) });
  };

  test("a first call is noticed if it is both twice as long and a millisecond more", async () => {
    const run = await simulate({ both: first(1e6, 3e6), twice: first(1e5, 9e5), more: first(1e7, 1.5e7) });
    expect(run.benchmarks.map(({ noticed }) => noticed)).toEqual([["first_call"], [], []]);
    expect(run.byName.both.first_call.candidate / 3e6).toBeCloseTo(1, 1);
    expect(run.status).toBe("passed");
  });

  test("also if twelve benchmarks share the work, so that each seldom pays for it", async () => {
    const { benchmarks } = await simulate(
      many(
        12,
        first(1e6, 1e7, ({ earlier }) => earlier.length === 0),
      ),
    );
    expect(new Set(benchmarks.flatMap(({ noticed }) => noticed))).toEqual(new Set(["first_call"]));
  });
});
