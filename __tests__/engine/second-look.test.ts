import { describe, expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { seeded } from "../support/noise.ts";

const raising = (when, message = "spoilt", fields = { raised: true }) => {
  return (call) => {
    if (when(call)) throw Object.assign(new Error(message), fields);
    return costing(1)(call);
  };
};

describe("neighbours", () => {
  test.each([
    ["both sides", () => true, {}],
    ["the candidate", ({ side }) => side === "candidate", {}],
    ["the baseline", ({ side }) => side === "baseline", {}],
    ["a worker that dies", () => true, { lost: true }],
  ])("benchmarks that fail after another, on %s, are compared apart from it", async (_, where, fields) => {
    const spoilt = raising((call) => where(call) && call.earlier.includes("spoiler"), "spoilt", fields);
    const run = await simulate({ spoiler: costing(1), ...many(4, spoilt) });
    expect(run.benchmarks.map(({ timed }) => timed.cpu?.verdict)).toEqual(Array(5).fill("same"));
    expect(run.byName.b0.notes).toEqual([expect.stringContaining("measured apart")]);
  });

  test("so are two that spoil each other, and one that a broken benchmark spoils", async () => {
    const after = (name) => raising(({ earlier }) => earlier.includes(name), `after ${name}`);
    const { benchmarks } = await simulate({ a: after("b"), b: after("a"), c: after("d"), d: raising(() => true) });
    expect(benchmarks.map(({ timed, broken }) => broken ?? timed.cpu.verdict)).toEqual([
      "same",
      "same",
      "same",
      "spoilt",
    ]);
  });

  test("a hundred that fail in the same words do not get a pair each", async () => {
    const run = await simulate(
      many(
        100,
        raising(({ side }) => side === "candidate"),
      ),
    );
    expect([run.benchmarks.filter(({ error }) => error).length, run.pairs.length]).toEqual([100, 2]);
  });

  test("a slowdown that another regression leaves behind is not a regression too", async () => {
    const spoilt = (call) => costing(call.earlier.length > 0 ? 2 : 1)(call);
    const { benchmarks } = await simulate({ ...many(7, costing(2)), spoilt }, { measures: { cpu: { across: false } } });
    expect(benchmarks.map(({ passed }) => passed)).toEqual([...Array(7).fill(false), true]);
  });
});

test("what raises on both sides is broken, but what Duel objects to on both is an error", async () => {
  const run = await simulate({
    rotted: raising(() => true, "gone"),
    misused: raising(() => true, "no", {}),
    fine: costing(1),
  });
  expect(run.benchmarks.map(({ passed, broken, error }) => [passed, broken, error])).toEqual([
    [true, "gone", null],
    [false, null, "no"],
    [true, null, null],
  ]);
});

describe("the checkout", () => {
  const inCheckout = (ratio) => (call) => costing(call.place === "checkout" ? ratio : 1)(call);

  test("what is slower in the checkout alone is neither a regression nor noticed", async () => {
    const { benchmarks } = await simulate({ much: inCheckout(1.5), little: inCheckout(1.035) });
    for (const { regressed, noticed, notes } of benchmarks) {
      expect([regressed, noticed, notes]).toEqual([[], [], [expect.stringContaining("clean copy")]]);
    }
  });

  test("a benchmark that fails all the same is not said to have been cleared", async () => {
    const a = (call) => {
      const hasMore = call.place === "checkout" && call.side === "candidate";
      return { ...costing(1.5)(call), allocations: call.n * (hasMore ? 20 : 10) };
    };
    expect((await simulate({ a })).byName.a).toMatchObject({ regressed: ["cpu", "wall"], notes: [] });
  });

  test("a slowdown in the checkout alone also passes where rounds are noisy", async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const random = seeded(seed);
      const luck = Array.from({ length: 2000 }, () => 1.2 ** (random() - random()));
      const a = (call) => costing((call.place === "checkout" ? 1.12 : 1) * luck[call.round])(call);
      expect((await simulate({ a }, { seed })).status).toBe("passed");
    }
  });

  test("nor is it a slowdown across the board", async () => {
    const run = await simulate(many(8, inCheckout(1.04)));
    expect(run).toMatchObject({ status: "passed", across: { cpu: { verdict: "same", noticed: false } } });
  });

  test("a regression stands if the copy cannot run it", async () => {
    const a = (call) => raising(({ place }) => place === "copy")(call) && costing(2)(call);
    expect((await simulate({ a })).byName.a).toMatchObject({ regressed: ["cpu", "wall"], error: null });
  });
});

describe("changed native code", () => {
  /** Costs `ratio`, times the luck of each layout. The user's own builds have `first`. */
  function laidOut(ratio, first, spread, seed = 1) {
    const random = seeded(seed);
    const luck = Array.from({ length: 500 }, () => spread ** (random() - random()));
    return (call) => costing(ratio * (luck[call.place] ?? first))(call);
  }

  test("an unlucky layout passes", async () => {
    for (let seed = 1; seed <= 10; seed++) {
      const { status, built } = await simulate({ a: laidOut(1, 1.12, 1.15, seed) }, { layouts: 500, seed });
      expect([status, built > 0]).toEqual(["passed", true]);
    }
  });

  test("a slowdown fails at 5%, with one round in each layout, even if its own layout hid half of it", async () => {
    const run = await simulate({ a: laidOut(1.065, 0.97, 1.002) }, { layouts: 500 });
    expect(run.byName.a).toMatchObject({ regressed: ["cpu"], timed: { cpu: { limit: 1.05 } } });
    expect(run.pairs.filter(({ place }) => place !== "checkout")).toHaveLength(run.built);
  });

  test("nothing is built without a suspicion of a timing", async () => {
    const objects = (call) => ({ ...costing(1)(call), allocations: call.side === "candidate" ? call.n : 0 });
    const run = await simulate({ a: costing(1), objects }, { layouts: 500 });
    expect([run.status, run.built]).toEqual(["failed", 0]);
  });

  test.each([0, 3])("with only %i layouts to be had, the report says so and the limit is 7%", async (layouts) => {
    const { byName } = await simulate({ a: costing(1.06), b: costing(1.09) }, { layouts });
    expect(byName.a).toMatchObject({ passed: true, timed: { cpu: { limit: 1.07 } } });
    expect(byName.b).toMatchObject({ regressed: ["cpu"], notes: [expect.stringContaining("other layouts")] });
  });

  test("a limit that the user chose is not widened", async () => {
    expect((await simulate({ a: costing(1.06) }, { layouts: 0, limit: 1.05 })).status).toBe("failed");
  });
});

/** Steps through `ratios`, one a round. */
const inTurn = (ratios, call) => costing(ratios[call.round % ratios.length])(call);

test("once a count is overturned, an undecided timing gets its rounds, though the count is still noticed", async () => {
  const cost = (call) => ({
    ...inTurn([1.15, 1.15, 1.15, 1], call),
    allocations: call.n * (call.side === "baseline" ? 100 : call.place === "checkout" ? 200 : 101),
  });
  const { byName } = await simulate({ cost }, { machine: "steady" });
  expect(byName.cost.regressed).toContain("cpu");
  expect(byName.cost.noticed).toContain("allocations");
});

test("a second look that scatters around the limit does not overturn a confirmed slowdown", async () => {
  const cost = (call) => inTurn(call.place === "checkout" ? [1.2] : [1.04, 1.04, 1.04, 1.2, 1.2], call);
  const { byName } = await simulate({ cost }, { machine: "steady", start: 1 });
  expect(byName.cost.regressed).toContain("cpu");
});
