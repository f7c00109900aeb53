import { expect, test } from "vitest";
import { Contest } from "../../src/engine/contest.ts";
import { Ledger } from "../../src/engine/ledger.ts";
import { measuresOf } from "../../src/engine/measures.ts";

/** How a benchmark ends when time runs out after rounds with these ratios. */
function endingAfter(ratios) {
  const benchmark = { kind: "process", name: "a", limit: null };
  const ledger = new Ledger(measuresOf(benchmark, { configured: {} }), { confidence: 0.99, processes: 1 });
  const contest = new Contest(benchmark, ledger);
  const samples = (cpu) => [{ totals: { cpu }, elapsed: cpu }];
  for (const ratio of ratios) {
    const slot = contest.reserve();
    slot.round = { usual: { n: 1, samples: { baseline: samples(1000), candidate: samples(1000 * ratio) } } };
    contest.release(slot);
  }
  contest.beginConfirmation(ledger.suspects, 0.001);
  contest.abandonIfSlower();
  return contest.ending?.reason;
}

test("a benchmark that looks slower when time runs out does not pass", () => {
  expect(endingAfter(Array(5).fill(5))).toContain("looked slower");
  expect(endingAfter([3])).toContain("looked slower");
  expect(endingAfter([1, ...Array(15).fill(5)])).toContain("looked slower");
});

test("one that has shown little or nothing is left unsettled", () => {
  expect([[1.1, 1.1], [5, 1, 5, 5, 1], Array(8).fill(1)].map(endingAfter)).toEqual([undefined, undefined, undefined]);
});
