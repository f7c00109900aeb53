import { describe, expect, test } from "vitest";
import { mergeResults } from "../../src/result/merge.ts";
import { mergeChangedFiles, reachOf } from "../../src/result/reach.ts";
import { benchmark, changedFile, changing, result } from "../support/results.ts";

const native = changedFile("ext/shop.c", { traced: false });
const shop = (lines) => changedFile("lib/shop.rb", lines);

describe("reach", () => {
  test("counts the lines of all files, and has only the documented keys", () => {
    const files = [shop({ ran: [3, 4], missed: [9] }), native, changedFile("a.erb", { ran: [1], missed: [2, 3] })];
    expect(reachOf(files)).toEqual({
      changed: 6,
      ran: 3,
      missed: [
        { file: "lib/shop.rb", from: 9, to: 9 },
        { file: "a.erb", from: 2, to: 3 },
      ],
    });
  });

  test.each([
    ["joins adjacent lines", { missed: [33, 31, 32], methods: { a: [31, 31], b: [32, 34] } }, "31-33"],
    ["spans lines with nothing to run", { missed: [31, 35], blank: [32, 33, 34], methods: { a: [30, 36] } }, "31-35"],
    [
      "stops at a line that may have run",
      { missed: [31, 35], blank: [32, 34], methods: { a: [30, 36] } },
      "31-31 35-35",
    ],
    ["stops at a method's end", { missed: [2, 5], blank: [3, 4], methods: { a: [1, 3], b: [5, 5] } }, "2-2 5-5"],
    ["stops at an inner method", { missed: [2, 4], blank: [3], methods: { a: [1, 9], b: [4, 4] } }, "2-2 4-4"],
    ["spans a template's text", { missed: [2, 4], blank: [1, 3, 5] }, "2-4"],
  ])("a range %s", (_, lines, ranges) => {
    const { missed } = reachOf([shop(lines)]);
    expect(missed.map(({ from, to }) => `${from}-${to}`).join(" ")).toBe(ranges);
  });

  test("is null where nothing is known, and zero where nothing could run", () => {
    for (const files of [null, [native], [native, shop()]]) expect(reachOf(files)).toBeNull();
    for (const files of [[], [shop()]]) expect(reachOf(files)).toEqual({ changed: 0, ran: 0, missed: [] });
  });
});

describe("merging", () => {
  const methods = { "Shop#pay": [2, 5], "Shop#refund": [7, 10] };
  const paying = shop({ ran: [3], missed: [4, 8, 9], methods });
  const refunding = shop({ ran: [8, 9], missed: [3, 4], methods });
  const both = shop({ ran: [3, 8, 9], missed: [4], methods: { "Shop#pay": [2, 5] } });

  test("a line is run if any ran it, in any order", () => {
    expect(mergeChangedFiles([paying, native], null, [native, refunding])).toEqual([native, both]);
    expect(mergeChangedFiles([refunding], [paying], [shop({ traced: false })])).toEqual([both]);
    expect(mergeChangedFiles(null, null)).toBeNull();
  });

  test("a line that one ran while loading is not missed because another never loaded its file", () => {
    expect(mergeChangedFiles([shop({ missed: [1, 3] })], [shop({ missed: [3] })])).toEqual([shop({ missed: [3] })]);
  });

  const run = (file, fields) => result([benchmark("pay")], { ...changing(file), ...fields });

  test("shards, an empty one among them", () => {
    const shard = (index) => ({ shard: { index, count: 3, rounds: {} } });
    const shards = [result([], { ...shard(1), changed_files: null }), run(paying, shard(2)), run(refunding, shard(3))];
    expect(mergeResults(shards)).toMatchObject(changing(both));
  });

  test("runs on several Rubies", () => {
    const on = (ruby) => ({ candidate: { commit: null, ruby } });
    expect(mergeResults([run(paying, on("3.1")), run(refunding, on("4.0"))])).toMatchObject(changing(both));
  });

  test("projects keep their files apart, and share those that they share", () => {
    const runs = [
      run(paying, { settings: { directory: "a" } }),
      run(paying, { settings: { directory: "b" } }),
      run({ ...refunding, file: "../a/lib/shop.rb" }, { settings: { directory: "c" } }),
    ];
    const files = [
      { ...both, file: "a/lib/shop.rb" },
      { ...paying, file: "b/lib/shop.rb" },
    ];
    expect(mergeResults(runs)).toMatchObject(changing(...files));
  });
});
