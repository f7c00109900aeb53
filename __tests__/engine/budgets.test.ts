import { describe, expect, test } from "vitest";
import { PEAK_MEMORY } from "../../src/engine/method.ts";
import { median } from "../../src/stats/spread.ts";
import { costing, many, simulate } from "../support/fake-engine.ts";

const steady = { machine: "steady" };

describe("the time limit", () => {
  /** Rounds that take a second to start and next to nothing to sample, one at a time. */
  const within = (timeLimit, cost) => simulate({ a: cost }, { ...steady, jobs: 1, start: 1, timeLimit });

  test("a run with no time left reports its benchmarks as errors", async () => {
    const { finished, byName } = await within(0, costing(1));
    expect(finished).toBe(false);
    expect(byName.a.error).toContain("--time-limit");
  });

  test("with nothing to confirm, screening gets the last fifth of the time too", async () => {
    const options = { ...steady, jobs: 1, start: 1, processes: 8 };
    const { seconds } = await simulate({ a: costing(1) }, options);
    const run = await simulate({ a: costing(1) }, { ...options, timeLimit: 1.2 * seconds });
    expect(run).toMatchObject({ finished: true, byName: { a: { timed: { cpu: { verdict: "same" } } } } });
  });

  test.each([3, 7, 14])("a benchmark that looks slower when %i s run out does not pass", async (timeLimit) => {
    const run = await within(timeLimit, costing(5));
    expect(run.byName.a.error).toContain("looked slower");
    expect(run.seconds).toBeLessThanOrEqual(timeLimit + 2);
    expect(run.pairs.every(({ stopped }) => stopped)).toBe(true);
  });

  test("one that has shown little or nothing is left unsettled", async () => {
    const now = (call) => costing(call.round % 2 === 0 ? 5 : 1)(call);
    for (const run of [await within(3.5, costing(1.1)), await within(7, now), await within(3.5, costing(1))]) {
      expect(run).toMatchObject({
        finished: false,
        byName: { a: { error: null, timed: { cpu: { verdict: "unsettled" } } } },
      });
    }
  });

  test("it fails no unchanged benchmark, wherever it falls", async () => {
    for (let seed = 1; seed <= 40; seed++) {
      const run = await simulate(many(4, costing(1, 1e6)), {
        seed,
        machine: "skewed",
        start: 0.5,
        timeLimit: 4 + seed / 8,
      });
      expect(run.status).toBe("passed");
    }
  });
});

describe("what a benchmark may spend", () => {
  test("noise that never settles is given up after its budget, and passes", async () => {
    const noisy = (call) => costing([1.5, 0.6, 0.95][call.round % 3])(call);
    const run = await simulate({ noisy }, { ...steady, start: 1 });
    expect(run.byName.noisy).toMatchObject({ passed: true, timed: { cpu: { verdict: "unsettled" } } });
    expect(run.byName.noisy.seconds).toBeLessThan(15);
  });

  test("workers that take a minute to start still get the rounds that a verdict needs", async () => {
    const { byName } = await simulate({ same: costing(1), slower: costing(1.5) }, { start: 60 });
    expect([byName.same.timed.cpu.verdict, byName.slower.timed.cpu.verdict]).toEqual(["same", "slower"]);
  });

  test("a slowdown under heavy noise is pursued past the budget of a harmless benchmark", async () => {
    for (let seed = 1; seed <= 5; seed++) {
      const { byName } = await simulate({ a: costing(1.25, 1e6) }, { seed, machine: "two-speed", start: 2 });
      expect(byName.a.regressed).toContain("cpu");
    }
  });

  test("10% more, in rounds that scatter by nearly as much, is pursued for longer than what sits on the limit", async () => {
    const runs = (ratio) =>
      Promise.all(
        Array.from({ length: 30 }, (_, seed) =>
          simulate({ a: costing(ratio, 1e6) }, { seed: seed + 1, machine: "overloaded", start: 1 }),
        ),
      );
    const [slower, onLimit] = [await runs(1.1), await runs(1.05)];
    expect(slower.filter(({ status }) => status === "failed").length).toBeGreaterThan(16);
    expect(median(onLimit.map(({ seconds }) => seconds))).toBeLessThan(30);
  });

  test("unchanged benchmarks pass though every budget runs out", async () => {
    for (let seed = 1; seed <= 20; seed++) {
      expect((await simulate(many(6, costing(1, 5e7)), { seed, machine: "two-speed", start: 5 })).status).toBe(
        "passed",
      );
    }
  });
});

describe("memory on a fresh heap", () => {
  const peaking = (ratio, cost = costing(1)) =>
    Object.assign((call) => ({ ...cost(call), peak_memory: call.side === "candidate" ? ratio * 1e8 : 1e8 }), {
      methods: [{ ...PEAK_MEMORY, source: "fresh heap" }],
    });

  test("is confirmed like any measure, in workers that run nothing else", async () => {
    const { byName, pairs } = await simulate({ grew: peaking(1.5), same: peaking(1) }, steady);
    expect([byName.grew.regressed, byName.same.regressed]).toEqual([["peak_memory"], []]);
    expect(byName.grew.confirmations.map(({ measure }) => measure)).toEqual(["peak_memory"]);
    expect(new Set(pairs.filter(({ peak }) => peak).map(({ log }) => log.length))).toEqual(new Set([1]));
  });

  test("leaves a confirmed regression standing when the time limit cuts it short", async () => {
    const { byName } = await simulate({ a: peaking(1.5, costing(2)) }, { ...steady, jobs: 1, start: 1, timeLimit: 28 });
    expect(byName.a).toMatchObject({
      regressed: ["cpu", "wall"],
      error: null,
      notes: [expect.stringContaining("peak")],
    });
  });

  test("is not pursued for a benchmark that was skipped", async () => {
    const added = (call) => {
      if (call.side === "baseline" && call.round < 2) throw new Error("new");
      return costing(1)(call);
    };
    const { byName, pairs } = await simulate({ a: peaking(1.5, added) }, { ...steady, jobs: 1 });
    expect([byName.a.skipped, pairs.length]).toEqual(["new", 2]);
  });
});
