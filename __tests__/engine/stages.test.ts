import { describe, expect, test } from "vitest";
import { mergeAcross } from "../../src/result/across.ts";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { seeded } from "../support/noise.ts";

const steady = { machine: "steady" };
const onCandidate = (side, extra) => (side === "candidate" ? extra : 0);
/** How many of the `n` calls from `call` on are the last of `every`. */
const multiples = (call, n, every) => Math.floor((call + n) / every) - Math.floor(call / every);
const visits = ({ pairs }, name) => pairs.filter(({ log }) => log.some((entry) => entry.name === name)).length;

describe("rounds", () => {
  test("unchanged benchmarks take four rounds, and every pair is stopped", async () => {
    const run = await simulate(many(3, costing(1)), steady);
    expect(run.benchmarks.map(({ timed }) => [timed.cpu.verdict, timed.cpu.pairs])).toEqual(Array(3).fill(["same", 4]));
    expect(run.pairs.map(({ stopped }) => stopped)).toEqual(Array(4).fill(true));
  });

  test("`processes` sets the fewest pairs behind a verdict", async () => {
    expect((await simulate({ a: costing(1) }, { ...steady, processes: 13 })).byName.a.timed.cpu.pairs).toBe(13);
  });

  test("the order of benchmarks and the side that starts vary, and the sides get equal turns", async () => {
    const { pairs } = await simulate(many(6, costing(1)));
    const batches = pairs.flatMap(({ log }) => log).filter(({ turns }) => turns.length > 2);
    expect(new Set(pairs.map(({ log }) => log[0].name)).size).toBeGreaterThan(2);
    expect(new Set(batches.map(({ turns }) => turns[0])).size).toBe(2);
    for (const { turns } of batches) expect(turns.filter((side) => side === "baseline").length).toBe(turns.length / 2);
  });

  test("a regression is confirmed on fresh rounds, which a settled benchmark takes no part in", async () => {
    const run = await simulate({ slow: costing(1.5), same: costing(1) }, { ...steady, jobs: 1 });
    expect(run.byName.slow.regressed).toEqual(["cpu", "wall"]);
    // Two suspects share 0.1%, and 2^-12 is the first power within four fifths of 0.05%.
    expect(run.byName.slow.confirmations.map(({ pairs }) => pairs)).toEqual([12, 12]);
    const inCheckout = { pairs: run.pairs.filter(({ place }) => place === "checkout") };
    expect([visits(inCheckout, "slow"), visits(run, "same")]).toEqual([4 + 12, 4]);
  });

  test("a suspicion that fresh rounds do not bear out passes", async () => {
    const { byName } = await simulate({ a: (call) => costing(call.round < 4 ? 1.08 : 1)(call) }, steady);
    expect(byName.a).toMatchObject({ passed: true, noticed: [], confirmations: [{ measure: "cpu", verdict: "same" }] });
  });

  test("swapping the sides inverts the ratio, however the machine drifts", async () => {
    const { byName } = await simulate({ up: costing(1.25), down: costing(0.8) }, { machine: "drifting" });
    expect([byName.up.timed.cpu.verdict, byName.down.timed.cpu.verdict]).toEqual(["slower", "faster"]);
    expect(byName.up.timed.cpu.median * byName.down.timed.cpu.median).toBeCloseTo(1, 1);
  });

  test("threaded work is measured one pair at a time", async () => {
    const threaded = Object.assign(costing(1), { runtime: ({ n }) => ({ otherThreads: n * 9000 }) });
    const { pairs, byName } = await simulate({ threaded }, steady);
    expect(byName.threaded.timed.cpu.pairs).toBe(4);
    expect(pairs.filter(({ lane }) => lane === null)).toHaveLength(4);
  });

  test("timings under doubt are never cleared, but can still fail", async () => {
    const doubted = (ratio) => (call) => ({ ...costing(ratio)(call), doubt: "Too busy." });
    const { byName } = await simulate({ a: doubted(1), b: doubted(2) }, steady);
    expect(byName.b.regressed).toContain("cpu");
    expect(byName.a).toMatchObject({ passed: true, notes: ["Too busy."], timed: { cpu: { verdict: "unsettled" } } });
  });
});

describe("what is caught", () => {
  test("one call in 200 that costs 50 times as much", async () => {
    const rare = ({ side, call, n }) => ({ cpu: 1e5 * (n + onCandidate(side, 49 * multiples(call, n, 200))) });
    const { byName } = await simulate({ rare, same: costing(1, 1e5), long: costing(1, 1e6) });
    expect(byName.rare).toMatchObject({ regressed: ["cpu"], timed: { cpu: { verdict: "slower", rare: true } } });
    expect(byName.same.calls).toBeGreaterThanOrEqual(400);
    expect(byName.long.calls).toBeLessThan(400);
  });

  test.each([300, 3000, 10_000, 40_000])("one more object, in a block of %i ns that ignores n", async (ns) => {
    const { byName } = await simulate({ a: ({ side }) => ({ cpu: ns, allocations: onCandidate(side, 1) }) }, steady);
    expect(byName.a).toMatchObject({ n: 1, regressed: ["allocations"] });
  });

  test("a rare cost, though the first samples were disturbed", async () => {
    const rare = ({ side, call, n }) => ({
      cpu: (call < 3 ? 5e5 : 2e5) * (n + onCandidate(side, 49 * multiples(call, n, 200))),
    });
    expect((await simulate({ rare }, steady)).byName.rare.regressed).toEqual(["cpu"]);
  });

  test("a rare cost beside a steady one that sits at the limit", async () => {
    const both = ({ side, call, n }) => ({
      cpu: 1e5 * (n + onCandidate(side, 0.0505 * n + 49 * multiples(call, n, 200))),
    });
    for (const seed of [1, 2, 3, 4])
      expect((await simulate({ both }, { seed })).byName.both.regressed).toContain("cpu");
  });

  test("objects made on every other call, and on one call in 200", async () => {
    const every = (calls, objects) => (call) => ({
      ...costing(1, 1e5)(call),
      allocations: onCandidate(call.side, objects * multiples(call.call, call.n, calls)),
    });
    const { benchmarks } = await simulate({ other: every(2, 100), rare: every(200, 1000), slight: every(4, 1) });
    expect(benchmarks.map(({ regressed }) => regressed)).toEqual([["allocations"], ["allocations"], []]);
  });

  test("objects and time spent on every other call of a slow benchmark", async () => {
    const cost = ({ side, call, n }) => {
      const extra = onCandidate(side, multiples(call, n, 2));
      return { cpu: 12e6 * (n + extra), allocations: 100 * extra };
    };
    expect((await simulate({ cost })).byName.cost.regressed).toEqual(expect.arrayContaining(["cpu", "allocations"]));
  });

  test("not what filling a cache costs, nor a cost that only comes in smaller batches", async () => {
    const filling = (call, n) => Math.max(0, Math.min(call + n, 100) - call);
    const { benchmarks } = await simulate({
      memoised: ({ side, call, n }) => ({ cpu: 1e5 * n, allocations: side === "baseline" ? n : 10 * filling(call, n) }),
      batched: ({ side, call, n }) => {
        const every = side === "baseline" ? 1000 : 250;
        return { cpu: 1e4 * (n + every * multiples(call, n, every)) };
      },
    });
    expect(benchmarks.map(({ regressed, confirmations }) => [regressed, confirmations.length > 0])).toEqual([
      [[], true],
      [[], true],
    ]);
  });

  test("a count from 0 to 1, with the timings still reported; but not one that varies on its own", async () => {
    const random = seeded(3);
    const { byName } = await simulate({
      one: (call) => ({ ...costing(1)(call), allocations: onCandidate(call.side, call.n) }),
      ...many(30, (call) => ({ ...costing(1)(call), allocations: Math.floor(random() * 1000 * call.n) })),
    });
    expect(byName.one).toMatchObject({ regressed: ["allocations"], timed: { cpu: { verdict: "same" } } });
    expect(byName.one.counted.allocations).toMatchObject({ baseline: 0, candidate: byName.one.n });
    expect(Object.values(byName).filter(({ passed }) => !passed)).toHaveLength(1);
  });

  test("growth of a count up to its `limit` passes", async () => {
    const rows = (ratio) => (call) => ({ ...costing(1)(call), rows: costing(ratio, 100)(call).cpu });
    const measures = { rows: { kind: "counted", limit: 1.1 } };
    const { benchmarks } = await simulate({ within: rows(1.05), beyond: rows(1.2) }, { measures });
    expect(benchmarks.map(({ regressed }) => regressed)).toEqual([[], ["rows"]]);
  });

  test.each([2, 5, 20])(
    "a command that waits in one run of %i; and a long one says how little it covered",
    async (every) => {
      const runs = { baseline: 0, candidate: 0 };
      const waits = ({ side, n }) => {
        const waited = onCandidate(side, multiples(runs[side], n, every));
        runs[side] += n;
        return { cpu: 2e7 * n, wall: 2e7 * n + 3e8 * waited };
      };
      const { byName } = await simulate({ waits, same: costing(1, 2e7), long: costing(1, 5e8) }, { command: true });
      expect([byName.waits.regressed, byName.same.passed, byName.same.notes]).toEqual([["wall"], true, []]);
      expect(byName.long.notes.join()).toContain("could be covered");
    },
  );

  test("waiting, which costs no CPU time", async () => {
    const a = (call) => ({ ...costing(1)(call), wall: costing(2)(call).cpu });
    a.runtime = ({ side }) => ({ waits: Number(side === "candidate") });
    const { byName } = await simulate({ a });
    expect(byName.a.regressed).toEqual(["wall"]);
  });

  test("timings that take turns at being slower", async () => {
    const turn = (call, parity) => costing(call.round % 2 === parity ? 2 : 1)(call).cpu;
    const measures = { read: { kind: "ratio" }, write: { kind: "ratio" } };
    const cost = (call) => ({ ...costing(1)(call), read: turn(call, 0), write: turn(call, 1) });
    expect((await simulate({ cost }, { ...steady, measures })).byName.cost.regressed).toEqual(["read", "write"]);
  });

  test("a cost that only the collector pays, once memory has grown", async () => {
    const cost = (call) => costing(call.collector === "on" ? 1.5 : 1)(call);
    const runtime = ({ side, n }) => ({ objects: n * 10, liveObjects: 20_000 + onCandidate(side, 300_000) });
    const { byName } = await simulate({ grew: Object.assign((call) => cost(call), { runtime }), steady: cost });
    expect([byName.grew.regressed, byName.steady.regressed]).toEqual([["cpu_with_gc"], []]);
  });

  test("a ratio is sized to clear its floor, and left out where it cannot", async () => {
    const server = (each) => (call) => ({ ...costing(1)(call), server: costing(2, each)(call).cpu });
    const measures = { server: { kind: "ratio", unit: "µs", floor: 300 } };
    const { byName } = await simulate({ clears: server(1), never: server(1e-6) }, { measures });
    expect(byName.clears).toMatchObject({ regressed: ["server"], timed: { server: { unit: "ns", baseline: 1000 } } });
    expect(Object.keys(byName.never.timed)).toEqual(["cpu", "wall"]);
  });

  test("a ratio that clears its floor in few rounds costs no more of them", async () => {
    const cost = (call) => ({ ...costing(1)(call), server: call.round % 5 === 3 ? 1000 : 0 });
    const run = await simulate({ cost }, { ...steady, measures: { server: { kind: "ratio", floor: 300 } } });
    expect([Object.keys(run.byName.cost.timed), run.pairs.length]).toEqual([["cpu", "wall"], 4]);
  });

  test("a slowdown is judged after the JIT has compiled it", async () => {
    const cost = (call) => costing(call.call < 30 ? 0.9 : 1.2, call.call < 30 ? 1e7 : 1e6)(call);
    cost.runtime = ({ call }) => ({ compiling: Number(call === 30), jitThreshold: 30 });
    expect((await simulate({ cost })).byName.cost.timed.cpu.median).toBeCloseTo(1.2, 1);
  });
});

describe("across the board", () => {
  test("1.5% in every benchmark is noticed", async () => {
    const run = await simulate(many(12, costing(1.015)));
    expect(run).toMatchObject({ status: "passed", across: { cpu: { verdict: "same", noticed: true, notice: 1.005 } } });
  });

  test.each([
    [1.04, {}, 1.03],
    [1.015, { strict: true }, 1.005],
    [1.04, { limit: 1.1 }, 1.025],
  ])("%f in every benchmark fails the run with %o, though no benchmark fails", async (ratio, settings, limit) => {
    const run = await simulate(many(12, costing(ratio)), settings);
    expect(run.benchmarks.every(({ passed }) => passed)).toBe(true);
    expect(run).toMatchObject({
      status: "failed",
      across: { cpu: { verdict: "slower", noticed: false, limit, benchmarks: 12 } },
    });
    expect(Object.keys(run.across)).toEqual(["cpu"]);
  });

  test("fewer than eight benchmarks are not judged together", async () => {
    expect((await simulate(many(7, costing(1.04)))).across).toEqual({});
  });

  test("bad luck that all benchmarks shared is not confirmed", async () => {
    const run = await simulate(
      many(12, (call) => costing(call.round < 4 ? 1.04 : 1)(call)),
      steady,
    );
    expect(run).toMatchObject({ status: "passed", across: { cpu: { verdict: "same", noticed: false } } });
  });

  test.each([
    [1.04, "slower", false],
    [1.015, "same", true],
    [1, "same", false],
  ])("four shards at %f merge into %s", async (ratio, verdict, noticed) => {
    const shards = [];
    for (const index of [1, 2, 3, 4]) {
      shards.push(await simulate(many(3, costing(ratio)), { seed: index, shard: { index, count: 4 } }));
    }
    expect(shards.map(({ status }) => status)).toEqual(Array(4).fill("passed"));
    expect(mergeAcross(shards).cpu).toMatchObject({ verdict, noticed, benchmarks: 12 });
  });
});

describe("failures", () => {
  const failing = (sides, { lost = false, objection = false, rounds = () => true } = {}) => {
    return (call) => {
      if (sides.includes(call.side) && rounds(call.round))
        throw Object.assign(new Error(call.side), { lost, objection });
      return costing(1)(call);
    };
  };

  test("the baseline's skips a benchmark, the candidate's is an error, and the others are still judged", async () => {
    const { benchmarks } = await simulate({
      added: failing(["baseline"]),
      crashedBefore: failing(["baseline"], { lost: true }),
      broken: failing(["candidate"]),
      both: failing(["baseline", "candidate"], { lost: true }),
      fine: costing(1),
    });
    expect(benchmarks.map(({ passed, skipped, error }) => [passed, skipped, error])).toEqual([
      [true, "baseline", null],
      [true, "baseline", null],
      [false, null, "candidate"],
      [false, null, "candidate"],
      [true, null, null],
    ]);
  });

  test("an objection is an error on either side, and on both", async () => {
    const objecting = (...sides) => failing(sides, { objection: true });
    const { benchmarks } = await simulate({ before: objecting("baseline"), both: objecting("baseline", "candidate") });
    expect(benchmarks.map(({ skipped, broken, error }) => [skipped, broken, error])).toEqual([
      [null, null, "On the baseline: baseline"],
      [null, null, "candidate"],
    ]);
  });

  test("a baseline that raises now and then does not let a regression through", async () => {
    const flaky = failing(["baseline"], { rounds: (round) => round % 7 === 3 });
    const broken = failing(["baseline"], { rounds: (round) => round > 9 });
    const slowed = (cost) => (call) => cost(call) && costing(2)(call);
    const { byName } = await simulate({ flaky: slowed(flaky), broken: slowed(broken) });
    expect(byName.flaky.regressed).toContain("cpu");
    expect(byName.broken.passed).toBe(false);
  });

  test("a baseline worker lost by accident does not let a regression through", async () => {
    const once = failing(["baseline"], { lost: true, rounds: (round) => round === 0 });
    const often = failing(["baseline"], { lost: true, rounds: (round) => round > 2 });
    expect((await simulate({ a: (call) => once(call) && costing(2)(call) })).byName.a.regressed).toContain("cpu");
    expect((await simulate({ often })).byName.often.error).toContain("which had run it before");
  });
});
