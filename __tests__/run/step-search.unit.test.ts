import { expect, test } from "vitest";
import { findSteps } from "../../src/run/step-search.ts";

/** Searches 200 commits. `steps` gives the growth at a position, and `misread` what one position's first reading is. */
async function search(steps, { isBroken = () => false, misread = {} } = {}) {
  const levelOf = (position) => Object.entries(steps).reduce((sum, [at, size]) => sum + (at <= position ? size : 0), 0);
  const wrong = new Map(Object.entries(misread));
  let comparisons = 0;
  const found = await findSteps({
    last: 200,
    total: levelOf(200),
    noise: 0.02,
    async levelAt(position) {
      comparisons++;
      const level = wrong.get(String(position)) ?? levelOf(position);
      wrong.delete(String(position));
      return isBroken(position) ? undefined : level;
    },
    async confirm({ from, to }) {
      comparisons++;
      const growth = levelOf(to) - levelOf(from);
      return growth > 0.02 ? growth : undefined;
    },
  });
  return { ...found, comparisons, gaps: found.steps.map(({ from, to }) => [from, to]) };
}

test("one step among 200 commits is found and confirmed in at most nine comparisons, wherever it is", async () => {
  for (let at = 1; at <= 200; at++) {
    const { gaps, comparisons, explained } = await search({ [at]: 0.1 });
    expect([gaps, explained]).toEqual([[[at - 1, at]], true]);
    expect(comparisons).toBeLessThanOrEqual(9);
  }
});

test("several steps are all found, and so is one that follows an improvement", async () => {
  expect((await search({ 20: 0.1, 21: 0.2, 170: 0.15 })).gaps.sort()).toEqual([
    [169, 170],
    [19, 20],
    [20, 21],
  ]);
  expect((await search({ 30: -0.5, 140: 0.7 })).gaps).toEqual([[139, 140]]);
});

test("a cost that came little by little names no commit, and the search soon ends", async () => {
  const found = await search(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [index + 1, 0.001])));
  expect(found).toMatchObject({ steps: [], explained: false, comparisons: 7 });
  expect(found.rest.map(({ from, to }) => to - from)).toEqual(Array(8).fill(25));
});

test("broken commits are stepped over, and a step among them is narrowed to them", async () => {
  const isBroken = (position) => position >= 60 && position < 130;
  expect((await search({ 40: 0.1 }, { isBroken })).gaps).toEqual([[39, 40]]);
  expect((await search({ 131: 0.1 }, { isBroken })).gaps).toEqual([[130, 131]]);
  const among = await search({ 90: 0.1 }, { isBroken });
  expect(among.gaps).toEqual([[59, 130]]);
  // Far from all of the 70 are tried.
  expect(among.comparisons).toBeLessThan(30);
  expect((await search({ 77: 0.1 }, { isBroken: (position) => position % 2 === 0 })).gaps).toEqual([[75, 77]]);
});

test("a misread commit is not blamed, and the search recovers", async () => {
  expect((await search({ 150: 0.1 }, { misread: { 100: 0.1 } })).gaps).toEqual([[149, 150]]);
  expect((await search({ 30: 0.1 }, { misread: { 100: 0 } })).gaps).toEqual([[29, 30]]);
});
