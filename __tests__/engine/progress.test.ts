import { describe, expect, test } from "vitest";
import { findingsOf } from "../../src/report/findings.ts";
import { costing, many, simulate } from "../support/fake-engine.ts";
import { seeded } from "../support/noise.ts";

/** Simulates a run. `log` has its events, with the name of a benchmark wherever that took a sample. */
async function watch(costs, options = {}) {
  const log = [];
  const logged = Object.entries(costs).map(([name, cost]) => {
    const logging = (call) => {
      if (log.at(-1) !== name) log.push(name);
      return cost(call);
    };
    return [name, logging];
  });
  const run = await simulate(Object.fromEntries(logged), { ...options, progress: (event) => log.push(event) });
  const ofType = (wanted) => log.filter(({ type }) => type === wanted);
  return { ...run, log, rounds: ofType("round"), failures: ofType("failure") };
}

/** Raises where `when` says so, and otherwise costs the same on both sides. */
const raising = (when) => (call) => {
  if (when(call)) throw Object.assign(new Error("KeyError: no title\n  lib/page.rb:8"), { raised: true });
  return costing(1)(call);
};
const onCandidate = raising(({ side }) => side === "candidate");
const onBaseline = raising(({ side }) => side === "baseline");

/** Each round reads far above or far below the limit, so no number of them settles it. */
const erratic = (call) => costing(call.round % 4 < 2 ? 0.6 : 1.5, 2e8)(call);

/** The counts that the final report gives. */
function reported(run) {
  const found = findingsOf(run);
  const count = (...outcomes) => outcomes.flatMap((outcome) => found[outcome]).length;
  return {
    total: run.benchmarks.length,
    settled: count("regressed", "noticed", "improved", "same"),
    suspect: 0,
    unsettled: count("unsettled"),
    failed: count("error", "broken"),
    skipped: count("skipped"),
  };
}

describe("a benchmark that cannot run", () => {
  test.each([1, 2, 3, 4, 5])("is told before the others have had a second round, with seed %d", async (seed) => {
    const { log, failures } = await watch({ ...many(6, costing(1)), last: onCandidate }, { seed, jobs: 1 });
    const reason = "KeyError: no title\n  lib/page.rb:8";
    expect(failures).toEqual([{ type: "failure", name: "last", reason, onBothSides: false }]);
    const at = log.indexOf(failures[0]);
    expect(log[at - 1]).toBe("last");
    expect(log.slice(0, at).filter((entry) => entry === "b0").length).toBeLessThanOrEqual(1);
  });

  test("on both sides is told as that", async () => {
    const { failures } = await watch({ fine: costing(1), old: raising(() => true) });
    expect(failures[0]).toMatchObject({ name: "old", onBothSides: true });
  });

  test.each([
    ["after a neighbour", raising(({ earlier }) => earlier.length > 0)],
    ["on the baseline", onBaseline],
    ["in the clean copy", (call) => costing(1.5)(raising(({ place }) => place === "copy")(call) && call)],
  ])("only %s is not told", async (_, cost) => {
    const { failures, byName } = await watch({ ...many(6, costing(1)), odd: cost });
    expect([failures, byName.odd.error]).toEqual([[], null]);
  });
});

describe("progress", () => {
  test("never counts as settled a benchmark that runs out of budget", async () => {
    const run = await watch({ ...many(3, erratic), fine: costing(1) }, { jobs: 1 });
    expect(run.rounds.at(-1)).toMatchObject({ total: 4, settled: 1, unsettled: 3 });
    expect(Math.max(...run.rounds.map(({ settled }) => settled))).toBe(1);
  });

  test("counts a regression as a suspect until its second look is over", async () => {
    const { rounds } = await watch({ slow: costing(1.5) }, { jobs: 1 });
    const since = rounds.slice(rounds.findLastIndex(({ stage }) => stage === "measuring"));
    expect(since.length).toBeGreaterThan(3);
    expect(since.slice(0, -1).filter(({ suspect }) => suspect !== 1)).toEqual([]);
    expect(rounds.map(({ settled }) => settled)).toEqual([...Array(rounds.length - 1).fill(0), 1]);
  });

  test.each([Number.POSITIVE_INFINITY, 20, 0.001])(
    "ends as the report does, with a limit of %d s",
    async (timeLimit) => {
      for (let seed = 1; seed <= 4; seed++) {
        const random = seeded(seed);
        const costs = {
          ...many(3, costing(0.9 + 0.2 * random())),
          ...{ erratic, onCandidate, onBaseline, slow: costing(1.3), old: raising(() => true) },
          stray: (call) => costing(call.place === "checkout" ? 1.3 : 1)(call),
        };
        const run = await watch(costs, { seed, timeLimit, machine: seed % 2 ? "ordinary" : "two-speed" });
        expect(run.rounds.at(-1)).toMatchObject(reported(run));
      }
    },
  );
});

test("a round that takes minutes is told of while it lasts", async () => {
  const { log } = await watch(many(20, costing(1, 2e9)), { jobs: 1 });
  const first = log.findIndex(({ type }) => type === "round");
  expect(log[first]).toMatchObject({ stage: "measuring", rounds: 1, settled: 0 });
  expect(first).toBeLessThan(5);
});
