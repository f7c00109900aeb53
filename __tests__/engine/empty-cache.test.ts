import { expect, test } from "vitest";
import { simulate } from "../support/fake-engine.ts";

const measures = { queries: { empty_cache: true } };

/** Each side's queries are `[warm, with an empty cache]`. A side with one figure uses no cache. */
const page =
  (baseline, candidate) =>
  ({ side, n, emptyCache }) => {
    const [warm, empty] = { baseline, candidate }[side];
    if (emptyCache && empty === "raises") throw new Error("no such entry");
    const queries = n * (emptyCache ? (empty ?? warm) : warm);
    return { cpu: n * (emptyCache ? 9e6 : 1e6), queries, cached: empty !== undefined };
  };

test.each([0, 2])("counts are judged with an empty cache where one is used, when a start takes %i s", async (start) => {
  const pages = {
    hidden: page([1, 3], [1, 13]),
    newlyCached: page([3], [1, 13]),
    helped: page([3], [1, 3]),
    open: page([1, 3], [11, 13]),
    same: page([1, 3], [1, 3]),
    uncached: page([1], [1]),
    dependent: page([1, "raises"], [1, "raises"]),
  };
  const { byName, pairs } = await simulate(pages, { measures, start });
  expect(Object.keys(pages).map((name) => byName[name].regressed.join())).toEqual([
    ...["queries_empty_cache", "queries_empty_cache", "", "queries", "", "", ""],
  ]);
  expect(byName.same.counted.queries_empty_cache).toMatchObject({ baseline: 3, candidate: 3, n: 1 });
  expect(byName.same.timed.cpu.candidate).toBeLessThan(2e6);
  expect(byName.dependent).toMatchObject({ error: null, notes: [expect.stringContaining("no such entry")] });

  const emptied = (wanted) => pairs.flatMap(({ log }) => log).filter((it) => it.name === wanted && it.emptyCache);
  expect(emptied("uncached")).toEqual([]);
  expect(emptied("same").length).toBeLessThanOrEqual(4);
});
