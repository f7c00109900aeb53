import { describe, expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { seeded } from "../support/noise.ts";

const steady = { machine: "steady", jobs: 1 };
const onCandidate = (side, extra) => (side === "candidate" ? extra : 0);
const multiples = ({ call, n }, every) => Math.floor((call + n) / every) - Math.floor(call / every);
/** The candidate reads each of `ratios` in turn, one a round. */
const reading = (ratios) => (call) => costing(ratios[call.round % ratios.length], 1e5)(call);

describe("clearing by sizes", () => {
  test("four rounds that agree clear a timing, with an interval that holds them", async () => {
    const { cpu } = (await simulate({ a: reading([1.001, 0.998, 1.004, 1]) }, steady)).byName.a.timed;
    expect(cpu).toMatchObject({ verdict: "same", pairs: 4 });
    // The mean is 1.00075, and 5.841 standard errors are 0.0073.
    expect(cpu.interval.map((end) => end.toFixed(3))).toEqual(["0.993", "1.008"]);
  });

  test("they do not where the other benchmarks scatter", async () => {
    const { byName } = await simulate({ a: costing(1), ...many(4, reading([1.3, 0.77, 1])) }, steady);
    expect(byName.a.timed.cpu).toMatchObject({ verdict: "same", pairs: 8 });
  });

  test("nor where they leave room for a slowdown worth noticing", async () => {
    const { cpu } = (await simulate({ a: reading([1.014, 1.026, 1.028, 1.032]) }, steady)).byName.a.timed;
    expect(cpu.pairs).toBeGreaterThan(4);
  });

  test("nor a benchmark that reads far faster", async () => {
    expect((await simulate({ a: costing(0.8) }, steady)).byName.a.timed.cpu).toMatchObject({
      verdict: "faster",
      pairs: 8,
    });
  });
});

describe("reach", () => {
  const traced = { ...steady, reached: ["changed"] };

  test("a benchmark that runs no changed line gets three rounds, and no search for rare costs", async () => {
    const { byName } = await simulate({ changed: costing(1, 99_999), other: costing(1, 99_999) }, traced);
    expect([byName.changed.timed.cpu.pairs, byName.other.timed.cpu.pairs]).toEqual([4, 3]);
    expect(byName.changed.calls).toBeGreaterThanOrEqual(400);
    expect(byName.other).toMatchObject({ calls: 24, notes: [] });
  });

  test("unless it was traced for too few calls", async () => {
    expect((await simulate({ a: costing(1, 1e5) }, { ...traced, traced: 20 })).byName.a.calls).toBeGreaterThanOrEqual(
      400,
    );
  });

  test("or its counts differ, even for the better", async () => {
    const fewer = (call) => ({ ...costing(1, 1e5)(call), allocations: call.n * (9 - onCandidate(call.side, 1)) });
    expect((await simulate({ fewer }, traced)).byName.fewer.calls).toBeGreaterThanOrEqual(400);
  });

  test.each([
    ...[3, 5, 6, 7, 12, 20].map((every) => [
      `of 8% that comes in one call of ${every}`,
      (call) => ({ cpu: 2e5 * (call.n + onCandidate(call.side, 0.08 * every * multiples(call, every))) }),
      "cpu",
    ]),
    ["in every call", costing(1.1, 1e5), "cpu"],
    ["in every call but the first 40", (call) => costing(call.call > 40 ? 3 : 1, 2e5)(call), "cpu"],
    ["of 30% in the later half of 16 inputs", (call) => costing(call.call % 16 > 7 ? 1.3 : 1, 5e6)(call), "cpu"],
    ["that grows from call to call", (call) => costing(1 + call.call / 1000, 2e5)(call), "cpu"],
    [
      "in one call of 200",
      (call) => ({ cpu: 1e5 * (call.n + onCandidate(call.side, 49 * multiples(call, 200))) }),
      "cpu",
    ],
    [
      "of objects in one call of 200",
      (call) => ({ ...costing(1, 1e5)(call), allocations: onCandidate(call.side, 1000 * multiples(call, 200)) }),
      "allocations",
    ],
  ])("a cost %s fails from a distance", async (_, cost, measure) => {
    const { byName } = await simulate({ cost, ...many(3, costing(1, 1e5)) }, { reached: [] });
    expect(byName.cost.regressed).toContain(measure);
  });
});

describe("counts, where workers are slow to start", () => {
  const slowly = { machine: "steady", start: 2, measures: { queries: { kind: "counted" } } };
  const querying =
    (count, time = costing(1)) =>
    (call) => ({ ...time(call), queries: call.n * count(call) });
  const rounds = ({ pairs }, place) => pairs.filter((pair) => pair.place === place).length;

  test("one that is the same in every round is confirmed by repeats in two pairs, and the time goes unconfirmed", async () => {
    const run = await simulate({ a: querying(({ side }) => 13 + onCandidate(side, 32), costing(1.4)) }, slowly);
    expect(run.byName.a).toMatchObject({ regressed: ["queries"], noticed: ["cpu", "wall"] });
    expect([rounds(run, "checkout"), rounds(run, "copy")]).toEqual([4 + 2, 1]);
  });

  test("the time is confirmed after all, if the count came from the checkout", async () => {
    const count = ({ side, place }) => 13 + onCandidate(side, place === "copy" ? 0 : 32);
    expect((await simulate({ a: querying(count, costing(1.4)) }, slowly)).byName.a.regressed).toEqual(["cpu", "wall"]);
  });

  test("one that differs from pair to pair gets no repeats", async () => {
    const run = await simulate({ a: querying(({ side, round }) => onCandidate(side, 4 + 4 * (round % 2))) }, slowly);
    expect(run.byName.a.regressed).toEqual(["queries"]);
    expect(rounds(run, "checkout")).toBeGreaterThanOrEqual(4 + 11);
  });

  test("one that each worker draws by chance does not fail", async () => {
    for (let seed = 1; seed <= 100; seed++) {
      const random = seeded(seed);
      const drawn = Array.from({ length: 1000 }, () => Math.round(random()));
      const a = querying(({ side, round }) => drawn[2 * round + onCandidate(side, 1)]);
      expect((await simulate({ a }, slowly)).status).toBe("passed");
    }
  });

  test("objects that vary from call to call cost next to no rounds, and a few more are still noticed", async () => {
    const random = seeded(1);
    const cookie = (more) => (call) => ({
      ...costing(1, 5e6)(call),
      allocations: call.n * (6142 + Math.floor(12 * random()) + onCandidate(call.side, more)),
    });
    const same = await simulate(many(8, cookie(0)), slowly);
    expect([same.benchmarks.flatMap(({ noticed }) => noticed), same.pairs.length]).toEqual([[], 4]);
    const linked = await simulate({ link: cookie(16) }, slowly);
    expect(linked.byName.link.noticed).toEqual(["allocations"]);
    expect([rounds(linked, "checkout"), rounds(linked, "copy")]).toEqual([4, 1]);
  });

  test("a few more objects that came from the checkout are not noticed", async () => {
    const stray = (call) => ({
      ...costing(1)(call),
      allocations: call.n * (6142 + onCandidate(call.side, call.place === "copy" ? 0 : 16)),
    });
    expect((await simulate({ stray }, slowly)).byName.stray.noticed).toEqual([]);
  });
});
