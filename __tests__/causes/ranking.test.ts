import { describe, expect, test } from "vitest";
import { compareSources } from "../../src/causes/change.ts";
import { charge } from "../../src/causes/charges.ts";
import { rank } from "../../src/causes/ranking.ts";
import { causeOf } from "../../src/causes/sentences.ts";

const SOURCE = `def page
  header
  body
end
def body
  @body ||= build
end
def build
  rows.join
end
def header
  title.upcase
end
`;

/** Stacks are lines of SOURCE, outermost first. */
const cost = (stack, quantity, amount, name) => ({
  frame: stack.reduce((caller, line) => ({ file: "page.rb", line, caller }), undefined),
  quantity,
  amount,
  name,
});

/** Costs for stacks that were each seen in so many ticks. */
function ticks(...rows) {
  const total = rows.reduce((sum, [, count]) => sum + count, 0);
  return rows.flatMap(([stack, count]) => [
    cost(stack, "time", count / total),
    cost(stack, "squares", count / total ** 2),
  ]);
}

const nothing = { time: null, objects: { baseline: 9, candidate: 9 }, allocations: false, bytes: null, other: false };
const moreObjects = (more) => ({ ...nothing, objects: { baseline: 9, candidate: 9 + more }, allocations: true });
const slower = (ratio) => ({ ...nothing, time: { clock: "cpu", baseline: 1000, candidate: 1000 * ratio } });

function causes(edits, regression, baseline, candidate) {
  const edited = Object.entries(edits).reduce((text, [from, to]) => text.replace(from, to), SOURCE);
  const change = compareSources({
    baseline: new Map([["page.rb", SOURCE]]),
    candidate: new Map([["page.rb", edited]]),
  });
  const charges = charge({ baseline, candidate }, change);
  return rank(charges, regression)
    .map((finding) => causeOf(finding, charges.whole, change))
    .map(({ line, changed, text }) => `${line}${changed ? "*" : ""} ${text}`);
}

describe("objects", () => {
  test("a changed line answers for unchanged code that it makes run", () => {
    const after = [
      cost([3, 6, 9], "objects", 4),
      cost([9], "instances", 4, "String"),
      cost([3, 6], "calls", 1, "P#build"),
    ];
    expect(causes({ "@body ||= ": "", "  body": "  body()" }, moreObjects(4), [], after)).toEqual([
      "6* `body` allocates 4 more objects (4 `String`) per iteration, mostly at line 9. Calls `P#build` 1 time (was 0).",
    ]);
  });

  test("two calls that are written alike are named once", () => {
    const calls = ["String.new", "String#initialize"].map((name) => cost([3, 6], "calls", 1, name));
    const [found] = causes({ "@body ||= ": "" }, moreObjects(4), [], [cost([3, 6], "objects", 4), ...calls]);
    expect(found).toMatch(/ Calls `String.new` 1 time \(was 0\)\.$/);
  });

  test("an edited method that is only called more is not blamed", () => {
    const calls = (count) => [cost([3, 6, 8], "steps", count), cost([3, 6, 9], "objects", 2 * count)];
    const found = causes({ "@body ||= ": "", "rows.join": "rows().join" }, moreObjects(8), calls(1), calls(5));
    expect(found).toEqual(["6* `body` allocates 8 more objects per iteration, mostly at line 9."]);
  });

  test("an edited method that calls what it called before does not answer for it", () => {
    const costs = (objects) => [cost([3], "calls", 1, "P#body"), cost([3, 6, 9], "objects", objects)];
    expect(causes({ "  header": "  header()" }, moreObjects(2), costs(1), costs(3))).toEqual([
      "9 `build` allocates 2 more objects per iteration.",
    ]);
  });

  test("code that was only taken out into a new method has not grown", () => {
    const edits = {
      "title.upcase\nend\n": "shout\nend\ndef shout\n  title.upcase\nend\n",
      "rows.join": "rows.dup.join",
    };
    const before = [cost([2, 12], "objects", 9)];
    const after = [cost([2, 12, 15], "objects", 9), cost([3, 6, 9], "objects", 1)];
    expect(causes(edits, moreObjects(1), before, after)).toEqual(["9* `build` allocates 1 more object per iteration."]);
  });

  test("a changed line comes before an unchanged one that grew a little more", () => {
    const after = [cost([2, 12], "objects", 6), cost([3, 6, 9], "objects", 4)];
    expect(causes({ "rows.join": "rows.dup.join" }, moreObjects(10), [], after)).toEqual([
      "9* `build` allocates 4 more objects per iteration.",
      "12 `header` allocates 6 more objects per iteration.",
    ]);
  });

  test("a small part of the growth is no cause", () => {
    expect(causes({ "rows.join": "rows.dup.join" }, moreObjects(100), [], [cost([9], "objects", 1)])).toEqual([]);
  });
});

describe("time", () => {
  const edits = { "title.upcase": "title.tr(a, b)", "rows.join": "rows().join" };
  const profile = (header, build) => ticks([[2, 12], header], [[3, 6, 9], build]);

  test("is the share of each side's measured time, however long each was sampled", () => {
    expect(causes(edits, slower(1.5), profile(100, 400), profile(700, 800))).toEqual([
      "12* `header` takes about 500 ns more per iteration.",
    ]);
  });

  test("a difference that chance explains is no cause", () => {
    expect(causes(edits, slower(1.05), profile(100, 400), profile(120, 400))).toEqual([]);
  });

  test("exact counts speak where the samples only hint", () => {
    const steps = (header, count) => [...profile(header, 400), cost([2, 12], "steps", count), cost([9], "steps", 90)];
    expect(causes(edits, slower(1.05), steps(100, 10), steps(125, 14))).toEqual([
      "12* `header` runs 4 more lines and calls per iteration.",
    ]);
  });

  test("a baseline that was over too soon to be sampled does not hide a huge slowdown", () => {
    expect(causes(edits, slower(1001), [], profile(100, 0))).toEqual([
      "12* `header` takes about 1.0 ms more per iteration.",
    ]);
  });

  test("more steps are no cause where the samples show that they cost little", () => {
    const after = [...profile(100, 1400), cost([2, 12], "steps", 90)];
    expect(causes(edits, slower(3), [...profile(100, 400), cost([2, 12], "steps", 10)], after)).toEqual([
      "9* `build` takes about 2.0 µs more per iteration.",
    ]);
  });
});

test("a plugin's count is explained by the code that runs more", () => {
  const after = [cost([3, 6, 9], "steps", 5000), cost([3, 6, 9], "calls", 12, "Row.find"), cost([2, 12], "steps", 2)];
  expect(causes({ "rows.join": "ids.map { Row.find(_1) }" }, { ...nothing, other: true }, [], after)).toEqual([
    "9* `build` runs 5,000 more lines and calls per iteration. Calls `Row.find` 12 times (was 0).",
  ]);
});
