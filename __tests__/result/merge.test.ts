import { describe, expect, test } from "vitest";
import { accept } from "../../src/result/accept.ts";
import { mergeResults } from "../../src/result/merge.ts";
import {
  benchmark,
  commits,
  noticedAcross,
  result,
  samples,
  skipped,
  slower,
  slowerAcross,
  timing,
} from "../support/results.ts";

const shard = (index, count, benchmarks = [benchmark(`b${index}`)], { rounds = {}, ...fields } = {}) =>
  result(benchmarks, { shard: { index, count, rounds }, ...fields });

describe("shards", () => {
  test("make one result in any order, an empty one among them", () => {
    const merged = mergeResults([
      shard(3, 3, [], { message: "This shard is empty.", warnings: ["Nothing was measured."] }),
      shard(2, 3, [slower("slow")], { seconds: 5, warnings: ["Once."], trials: samples.mixed.trials }),
      shard(1, 3, [benchmark("quick")], { warnings: ["Once."] }),
    ]);
    const fields = { seconds: 5, warnings: ["Once."], trials: samples.mixed.trials };
    expect(merged).toEqual(result([benchmark("quick"), slower("slow")], fields));
  });

  test("report an action once, by the most that any of them found", () => {
    const action = (made) => ({ ...made, kind: "test" });
    const merged = mergeResults([
      shard(1, 2, [benchmark("A#x"), skipped("A#y", "New."), skipped("tests", "None ran.")].map(action), {
        removed: ["A#z", "A#gone"],
      }),
      shard(2, 2, [slower("A#x"), benchmark("A#y"), benchmark("A#z")].map(action)),
    ]);
    expect(merged.benchmarks).toMatchObject([slower("A#x"), benchmark("A#y"), benchmark("A#z")].map(action));
    expect(merged).toMatchObject({ status: "failed", removed: ["A#gone"] });
  });

  test("have nothing to compare if none has, and say why", () => {
    const merged = mergeResults([
      shard(1, 2, []),
      shard(2, 2, [skipped("new", "no such method")], { message: "All skipped." }),
    ]);
    expect(merged).toMatchObject({ status: "nothing_to_compare", message: "All skipped." });
  });

  test.each([
    [1.015, "failed"],
    [1, "passed"],
  ])("that are too small to be judged alone, with fresh rounds at %d, have %s across the board", (fresh, status) => {
    const shards = [1, 2, 3, 4].map((index) => {
      const benchmarks = [1, 2, 3].map((n) => benchmark(`${index}.${n}`, { timed: { cpu: timing(1.012 + n / 1000) } }));
      const cpu = Array.from({ length: 40 }, (_, round) => Array(3).fill(fresh + (round % 5) / 1e4));
      return shard(index, 4, benchmarks, { rounds: { cpu } });
    });
    expect(mergeResults(shards)).toMatchObject({ status, across: { cpu: { benchmarks: 12 } } });
  });

  const otherCommit = { commit: "f".repeat(40), ruby: null };

  test.each([
    ["Shard 2/3 is missing", [shard(1, 3), shard(3, 3)]],
    ["Shard 2/4 and 2 more are missing", [shard(1, 4)]],
    ["Shard 1/2 is there more than once", [shard(1, 2), shard(1, 2)]],
    ["no shard 3/2", [shard(1, 2), shard(3, 2)]],
    ["of 2 parts and some of 3", [shard(1, 2), shard(2, 3)]],
    ["Some results are shards and some are whole", [shard(1, 1), samples.pass]],
    [
      "different candidate commits (9f8e7d6c5b9f, ffffffffffff)",
      [shard(1, 2), shard(2, 2, [], { candidate: otherCommit })],
    ],
    ["different baseline commits", [samples.pass, { ...samples.pass, baseline: otherCommit }]],
    ["Shard 2/2: No Ruby.", [shard(1, 2), shard(2, 2, [], { status: "error", message: "No Ruby." })]],
    ["The candidate's build failed", [shard(1, 2), samples.error]],
  ])("are an error that the label does not accept: %s", (message, results) => {
    const merged = accept(mergeResults(results), { all: true, lines: [] });
    expect(merged).toMatchObject({ status: "error", message: expect.stringContaining(message) });
  });

  test("whose baseline could not be prepared can be accepted, if none is missing or has another fault", () => {
    const unprepared = (index, side) =>
      shard(index, 2, [], { status: "error", message: "No build.", unprepared: side });
    const labelled = (...results) => accept(mergeResults(results), { all: true, lines: [] }).status;
    expect(labelled(unprepared(1, "baseline"), unprepared(2, "baseline"))).toBe("nothing_to_compare");
    expect(labelled(unprepared(1, "baseline"), unprepared(2, null))).toBe("error");
    expect(labelled(unprepared(1, "baseline"))).toBe("error");
  });
});

describe("whole runs", () => {
  test.each(Object.keys(samples))("one alone is unchanged: %s", (name) => {
    expect(mergeResults([samples[name]])).toEqual(samples[name]);
  });

  test("on several Rubies keep each benchmark with its Ruby, and the worst verdict across the board", () => {
    const on = (ruby, across) =>
      result([benchmark("parse")], {
        baseline: { commit: commits.baseline, ruby },
        candidate: { commit: commits.candidate, ruby },
        across,
      });
    const merged = mergeResults([
      on("3.1", slowerAcross),
      on("4.0", { cpu: { ...slowerAcross.cpu, verdict: "same" } }),
    ]);
    expect(merged).toMatchObject({ status: "failed", across: slowerAcross, candidate: { ruby: "3.1, 4.0" } });
    expect(merged.benchmarks.map(({ notes }) => notes)).toEqual([["Measured on `3.1`."], ["Measured on `4.0`."]]);
  });

  test("keep what any of them noticed, removed or edited", () => {
    const of = (directory, removed, across) =>
      result([benchmark("parse")], {
        settings: { directory },
        edited_settings: [".duel.rb", "../ci.yml"],
        removed,
        across,
      });
    const quiet = { cpu: { ...noticedAcross.cpu, median: 1.02, noticed: false } };
    expect(mergeResults([of("a", ["x"], noticedAcross), of("b", ["x", "y"], quiet)])).toMatchObject({
      removed: ["x", "y"],
      edited_settings: ["a/.duel.rb", "ci.yml", "b/.duel.rb"],
      across: noticedAcross,
    });
  });

  test("of several projects give paths from the top of the repository", () => {
    const merged = mergeResults(["a", "b"].map((directory) => ({ ...samples.regression, settings: { directory } })));
    expect(merged.settings.directory).toBe("");
    expect(merged.benchmarks.flatMap(({ causes }) => causes[0]?.file ?? [])).toEqual([
      "a/lib/page.rb",
      "b/lib/page.rb",
    ]);
  });
});
