import { expect, test } from "vitest";
import { History } from "../../src/history/course.ts";
import { checkForDrift } from "../../src/history/drift.ts";
import { withPast } from "../../src/history/past.ts";
import { pushRecord } from "../../src/history/record.ts";
import { costing, simulate } from "../support/fake-engine.ts";
import { benchmark, result, skipped, timing } from "../support/results.ts";

/** A main branch whose commits are named by their number, and have a true cost for each benchmark. */
class Branch {
  commits = [{ commit: "0", subject: "First", records: [] }];
  /** The older commits that were compared with, each as `[commit, base]`. */
  checks = [];
  warnings = [];

  /** @param judge Gives the results for benchmarks' true ratios. */
  constructor(names, judge) {
    this.costs = [Object.fromEntries(names.map((name) => [name, 1]))];
    this.judge = judge;
  }

  /** Adds a commit that no job measures. */
  commit(factors = {}) {
    const grown = Object.entries(this.costs.at(-1)).map(([name, cost]) => [name, cost * (factors[name] ?? 1)]);
    const commit = String(this.costs.push(Object.fromEntries(grown)) - 1);
    this.commits.push({ commit, subject: `Change ${commit}`, records: [] });
    return this.commits.at(-1);
  }

  async push(factors, base = this.commits.at(-1).commit) {
    const { commit, records } = this.commit(factors);
    const compare = (base, names) => {
      const ratios = names.map((name) => [name, this.costs[commit][name] / this.costs[base][name]]);
      return this.judge(ratios, { base: Number(base), commit: Number(commit) });
    };
    const { status, benchmarks } = await compare(base, Object.keys(this.costs[0]));
    records.push(pushRecord("", base, benchmarks));
    const checked = await checkForDrift(new History(this.commits, ""), benchmarks, base, (base, names) => {
      this.checks.push([Number(commit), Number(base)]);
      return compare(base, names);
    });
    records.push(...checked.records);
    this.warnings.push(...checked.warnings);
    return { status, benchmarks, commit: Number(commit), drifts: Object.fromEntries(checked.drifts) };
  }

  async pushes(count, factors) {
    const pushed = [];
    while (pushed.length < count) pushed.push(await this.push(factors));
    return pushed;
  }
}

const reportedAt = (pushed) => pushed.filter(({ drifts }) => Object.keys(drifts).length > 0).map((it) => it.commit);

/** The real engine on a simulated machine. */
function simulated(seed, machine) {
  let runs = 0;
  return (ratios) => {
    const costs = ratios.map(([name, ratio]) => [name, costing(ratio, 1e6)]);
    return simulate(Object.fromEntries(costs), { seed: seed * 1000 + runs++, machine });
  };
}

const timed = (name, ratio) => benchmark(name, { timed: { cpu: timing(ratio, { limit: 1.05, margin: 0 }) } });

/** Results without noise, unless `read` adds some. */
const exact =
  (read = timed) =>
  (ratios, pair) =>
    result(ratios.map(([name, ratio]) => read(name, ratio, pair)));

test("six pushes of 1.5% pass, and drift is reported before the fourth takes it past the limit", async () => {
  const branch = new Branch(["parse", "render"], simulated(1, "ordinary"));
  const pushed = await branch.pushes(6, { parse: 1.015 });
  expect(pushed.map(({ status }) => status)).toEqual(Array(6).fill("passed"));
  expect(reportedAt(pushed)).toEqual([3, 6]);
  expect(pushed[2].drifts).toEqual({ parse: expect.objectContaining({ measure: "cpu", since: { commit: "0" } }) });
});

test("a hundred harmless pushes report no drift, though their errors add up to suspicions", async () => {
  const branch = new Branch(["parse", "render", "load"], simulated(1, "ordinary"));
  expect(reportedAt(await branch.pushes(100))).toEqual([]);
  expect(branch.checks.length).toBeGreaterThan(0);
  expect(branch.checks.length).toBeLessThan(15);
});

test("drift is counted from the cheapest commit, names the largest steps, and is reported once", async () => {
  const branch = new Branch(["parse"], exact());
  const pushed = [];
  for (const parse of [1.02, 0.8, 1, 1.004, 1.03, 1.001, 1.02, 1, 1.01]) pushed.push(await branch.push({ parse }));
  expect(reportedAt(pushed)).toEqual([7]);
  expect(pushed[6].drifts.parse).toEqual({
    ...{ measure: "cpu", ratio: expect.closeTo(1.004 * 1.03 * 1.001 * 1.02), since: { commit: "3" }, pushes: 4 },
    commits: [
      { commit: "5", subject: "Change 5", ratio: expect.closeTo(1.03, 4) },
      { commit: "7", subject: "Change 7", ratio: expect.closeTo(1.02, 4) },
      { commit: "4", subject: "Change 4", ratio: expect.closeTo(1.004, 4) },
    ],
  });
});

test("a cost under the limit is compared again only when half of the remaining room is gone", async () => {
  const branch = new Branch(["parse"], exact());
  for (const parse of [1.015, 1.015, 1, 1, 1.005, 1.007, 1]) await branch.push({ parse });
  expect(branch.checks.map(([commit]) => commit)).toEqual([2, 6]);
});

test("a chain that always reads high reports nothing, and comparisons correct its course", async () => {
  const high = (name, ratio) => timed(name, ratio * 1.01);
  const branch = new Branch(["parse"], exact(high));
  expect(reportedAt(await branch.pushes(20))).toEqual([]);
  const { past } = withPast(result([timed("parse", 1.2)]).benchmarks[0], new History(branch.commits, ""));
  expect(Math.max(...past.ratios)).toBeLessThan(1.04);
});

test("a regression that was reported is not drift as well", async () => {
  const branch = new Branch(["parse"], exact());
  const pushed = [await branch.push({ parse: 1.3 }), ...(await branch.pushes(4, { parse: 1.015 }))];
  expect(pushed[0].status).toBe("failed");
  expect(reportedAt(pushed)).toEqual([5]);
  expect(pushed[4].drifts.parse.since.commit).toBe("1");
});

test("a comparison also finds what commits without a record added", async () => {
  const branch = new Branch(["parse"], exact());
  await branch.push({ parse: 1.015 });
  branch.commit({ parse: 1.03 });
  const { drifts } = await branch.push({ parse: 1.015 });
  expect(drifts.parse).toMatchObject({ since: { commit: "0" }, commits: [{ commit: "1" }, { commit: "3" }] });
});

test("pushes that share one baseline are not added to each other", async () => {
  const branch = new Branch(["parse"], exact());
  for (const parse of [1.02, 1, 1, 1]) await branch.push({ parse }, "0");
  const { points } = new History(branch.commits, "").courseOf("parse", "cpu");
  expect(Math.exp(points.at(-1).level)).toBeCloseTo(1.02);
  expect(branch.checks).toEqual([]);
});

test("an old commit that no longer runs is a warning, and a later one is tried", async () => {
  const read = (name, ratio, { base, commit }) =>
    base === 0 && commit > 1 ? skipped(name, "No such gem.") : timed(name, ratio);
  const branch = new Branch(["parse"], exact(read));
  const pushed = await branch.pushes(5, { parse: 1.015 });
  expect(branch.warnings).toEqual([expect.stringMatching(/^1 benchmark may have drifted since 0,.* No such gem\.$/)]);
  expect(pushed[4].drifts.parse.since.commit).toBe("1");
});

test("benchmarks that drift together share a comparison, and one that began later gets its own", async () => {
  const branch = new Branch(["a", "b", "c"], exact());
  await branch.push({ a: 1.02, b: 1.02, c: 0.9 });
  await branch.push({ c: 1.02 });
  const { drifts } = await branch.push({ a: 1.04, b: 1.04, c: 1.035 });
  expect(Object.keys(drifts)).toEqual(["a", "b", "c"]);
  expect(branch.checks.map(([, base]) => base)).toEqual([0, 1]);
});
