import { describe, expect, test } from "vitest";
import { distrust } from "../../src/ci/untrusted.ts";
import { accept } from "../../src/result/accept.ts";
import { parseAcceptances } from "../../src/result/acceptance.ts";
import { mergeResults } from "../../src/result/merge.ts";
import { withStatus } from "../../src/result/status.ts";
import { benchmark, broken, commits, dropped, failing, result, skipped } from "../support/results.ts";

const missing = dropped("js", "It ended with status 1.\nError: Cannot find module 'dep'");
const run = (...benchmarks) => withStatus(result(benchmarks));
const shard = (index, ...benchmarks) => withStatus(result(benchmarks, { shard: { index, count: 2, rounds: {} } }));
const labelled = (it) => accept(it, { all: true, lines: [] });

test.each([
  ["nothing_to_compare", []],
  ["nothing_to_compare", [skipped("new", "no such method")]],
  ["error", [skipped("new", "no such method"), missing]],
  ["error", [broken("export", "boom")]],
  ["passed", [missing, broken("export", "boom"), benchmark("parse")]],
  ["failed", [missing, failing("export", "boom")]],
])("the status is %s (%#)", (status, benchmarks) => {
  expect(run(...benchmarks)).toMatchObject({ status, unprepared: status === "error" ? "baseline" : null });
});

describe("a run that could compare nothing", () => {
  test("quotes the whole of the first reason, and a line of a few others, each once", () => {
    const others = [1, 1, 2, 3, 4, 5, 6].map((n) => broken(`b${n}`, `boom ${n}\n  lib/a.rb:1`));
    expect(run(skipped("new", "no such method"), missing, ...others).message.split("\n")).toEqual([
      "Nothing could be compared: no benchmark runs on both sides, and 8 benchmarks should have.",
      "js: It ended with status 1.",
      "Error: Cannot find module 'dep'",
      ...[1, 2, 3, 4].map((n) => `b${n}: boom ${n}`),
      "The result file has 2 more.",
    ]);
  });

  test("is accepted by the label and by no line, and stays so unless a stranger says it", () => {
    const waived = labelled(run(missing));
    expect(waived).toMatchObject({ status: "nothing_to_compare", unprepared: "baseline" });
    expect(accept(run(missing), { all: false, lines: parseAcceptances("Duel-Accept: *") }).status).toBe("error");
    expect(mergeResults([waived, waived]).status).toBe("nothing_to_compare");
    expect(distrust(waived, commits.candidate).status).toBe("error");
    expect(distrust(result([missing]), commits.candidate).status).toBe("error");
  });

  test("is judged over all its shards", () => {
    expect(shard(1, missing).status).toBe("nothing_to_compare");
    expect(mergeResults([shard(1, missing), shard(2, benchmark("parse"))]).status).toBe("passed");
    expect(mergeResults([shard(1, missing), shard(2)])).toEqual(run(missing));
  });

  test("is not made up for by another whole run, such as one on another Ruby", () => {
    const merged = mergeResults([run(benchmark("parse")), run(missing)]);
    expect(merged).toMatchObject({ status: "error", message: expect.stringContaining("'dep'") });
    expect(labelled(merged).status).toBe("passed");
  });
});
