import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderComment } from "../../src/report/comment.ts";
import { accept } from "../../src/result/accept.ts";
import { parseAcceptances } from "../../src/result/acceptance.ts";
import { awkwardNames, awkwardText, html, seeded, textOf } from "../support/gfm.ts";
import {
  benchmark,
  count,
  failing,
  objects,
  result,
  samples,
  slower,
  slowerAcross,
  timing,
} from "../support/results.ts";

const withText = (run, text) => accept(run, { all: false, lines: parseAcceptances(text) });
const withLabel = (run) => accept(run, { all: true, lines: [] });
const acceptedIn = ({ benchmarks }) => benchmarks.filter(({ accepted }) => accepted).map(({ name }) => name);

const run = result([
  slower("parse", 1.08),
  slower("parse big file", 1.2),
  slower("GET /items", 1.1),
  benchmark("render", { counted: { allocations: count(20, 21) } }),
]);

describe("a line", () => {
  test.each([
    ["Duel-Accept: parse", ["parse"]],
    ["Duel-Accept: parse*", ["parse", "parse big file"]],
    ["Duel-Accept: parse *", ["parse big file"]],
    ["Duel-Accept: parse big file", ["parse big file"]],
    ["Duel-Accept: parse big file cpu", ["parse big file"]],
    ["Duel-Accept: GET*s", ["GET /items"]],
    ["Duel-Accept: p?rse", ["parse"]],
    ["Duel-Accept: parse* cpu <= 10%", ["parse"]],
    ["Duel-Accept: * <= 10%", ["parse", "GET /items", "render"]],
    ["Duel-Accept: * allocations <= +1", ["render"]],
    ["Duel-Accept: * <= +1000", ["render"]],
    ["Duel-Accept: * allocations <= +0.9", []],
    ["Duel-Accept: parse allocations", []],
    ["\ufeffduel-accept:parse   CPU<=+8.5 %\r\nmore\r\n", ["parse"]],
    ["Why.\r\r  - DUEL-ACCEPT: `parse` cpu ≤ 8%", ["parse"]],
    ["`Duel-Accept: parse`", ["parse"]],
    ['Duel-Accept: "parse b*" cpu\nDuel-Accept: “render”', ["parse big file", "render"]],
    ["```\ncode\n```\nIt has `<!--` in it.\nDuel-Accept: parse <!-- why -->", ["parse"]],
    ["We could add Duel-Accept: * here", []],
    ["<!-- For example:\nDuel-Accept: *\n-->", []],
  ])("%j accepts %j", (text, names) => {
    expect(acceptedIn(withText(run, text))).toEqual(names);
  });

  test.each([
    ["Duel-Accept:", "names no benchmark"],
    ["Duel-Accept: <= 50%", "names no benchmark"],
    ["Duel-Accept: * cpu <= 50", "a cap is written"],
    ["Duel-Accept: * cpu <= 1,5%", "a cap is written"],
    ["Duel-Accept: * cpu <=", "a cap is written"],
    ["Duel-Accept: * cpu <= 50% because", "a cap is written"],
    ["Duel-Accept: * cpu < 50%", "no benchmark of this run"],
    ["Duel-Accept: * cpuu", "no benchmark of this run"],
    ["Duel-Accept: Parse", "no benchmark of this run"],
    ['Duel-Accept: "parse', "no benchmark of this run"],
    ["> Duel-Accept: *", "quotation"],
    ["````\n```\nDuel-Accept: *\n````", "code block"],
    [`Duel-Accept: ${"*".repeat(5000)}`, "longer than 4000"],
  ])("that is wrong accepts nothing and is reported (%#)", (text, reason) => {
    const after = withText(run, text);
    expect(acceptedIn(after)).toEqual([]);
    expect(after.warnings).toEqual([expect.stringContaining(reason)]);
  });

  test("that could mean either of two benchmarks needs quotes", () => {
    const twins = result([slower("parse"), slower("parse cpu")]);
    expect(withText(twins, "Duel-Accept: parse cpu")).toMatchObject({
      benchmarks: twins.benchmarks,
      warnings: [expect.stringContaining("two ways")],
    });
    expect(acceptedIn(withText(twins, 'Duel-Accept: "parse cpu"'))).toEqual(["parse cpu"]);
  });

  test("with a hundred stars is matched without backtracking", () => {
    expect(acceptedIn(withText(result([slower("a".repeat(300))]), `Duel-Accept: ${"*a".repeat(100)}b`))).toEqual([]);
  });

  test("must cover every regressed measure, and the report says what is left", () => {
    const after = withText(samples.regression, "Duel-Accept: render cpu <= 5%\nDuel-Accept: render allocations");
    expect(after.status).toBe("failed");
    expect(after.benchmarks[2].notes).toEqual([
      "`Duel-Accept: render cpu <= 5%` does not cover `cpu` at +8.0%.",
      "`Duel-Accept: render cpu <= 5%` does not cover `sql_queries` at +12.",
    ]);
  });

  test("for cpu covers the wall time that comes with it, but not an added wait", () => {
    const withWall = (name, ratio) =>
      benchmark(name, { timed: { cpu: timing(1.2), wall: timing(ratio, { limit: 1.1 }) } });
    const both = result([withWall("busy", 1.23), withWall("asleep", 3)]);
    expect(acceptedIn(withText(both, "Duel-Accept: * cpu"))).toEqual(["busy"]);
  });

  test("need not cover what is only noticed, and is no mistake if it does", () => {
    const fields = { counted: objects(200, 201), regressed: ["cpu"], noticed: ["allocations", "first_call"] };
    const one = result([
      slower("parse", 1.08, { ...fields, first_call: { baseline: 1e6, candidate: 9e6 } }),
      slower("other"),
    ]);
    for (const more of ["", "Duel-Accept: parse first_call\nDuel-Accept: parse allocations <= +0.1"]) {
      const after = withText(one, `Duel-Accept: parse cpu\n${more}`);
      expect(after).toMatchObject({ warnings: [], benchmarks: [{ accepted: true, notes: [] }, { accepted: false }] });
    }
  });

  test("for cpu covers that wall time even on a run in which cpu is only noticed", () => {
    const timed = { cpu: timing(1.05, { limit: 1.05 }), wall: timing(1.12, { limit: 1.1 }) };
    const one = result([benchmark("busy", { timed, noticed: ["cpu"] })]);
    const statuses = ["8%", "2%"].map((cap) => withText(one, `Duel-Accept: busy cpu <= ${cap}`).status);
    expect(statuses).toEqual(["passed", "failed"]);
  });

  test("caps allocations by their number, though their limit is a share", () => {
    const one = result([benchmark("parse", { counted: objects(20, 25) })]);
    const statuses = ["+5", "+4"].map((cap) => withText(one, `Duel-Accept: parse allocations <= ${cap}`).status);
    expect(statuses).toEqual(["passed", "failed"]);
  });

  test("accepts a slowdown across the board only with the name *", () => {
    const broad = result([benchmark("parse")], { across: slowerAcross });
    const texts = ["parse*", "* cpu <= 1%", "* allocations", "* cpu <= 2%"];
    const statuses = texts.map((text) => withText(broad, `Duel-Accept: ${text}`).status);
    expect(statuses).toEqual(["failed", "failed", "failed", "passed"]);
  });
});

describe("the lines that the comment offers", () => {
  const offered = (one) =>
    [...html(renderComment(one)).matchAll(/<pre><code[^>]*>(Duel-Accept.*?)<\/code>/gs)]
      .map(([, it]) => textOf(it))
      .join("");

  test.each(["regression", "many"])("turn the %s sample green", (name) => {
    expect(withText(samples[name], offered(samples[name]))).toMatchObject({ status: "passed", warnings: [] });
  });

  test("accept that benchmark alone, whatever its name", () => {
    const property = fc.property(
      fc.oneof(awkwardText, fc.constantFrom(...awkwardNames)),
      awkwardText,
      (name, other) => {
        const rivals = [other, `${name} cpu`, `${name}x`, name.replace(/[*?]/g, "x")].filter((rival) => rival !== name);
        const all = result([name, ...rivals].map((each) => slower(each)));
        expect(acceptedIn(withText(all, offered(result([slower(name)]))))).toEqual([name]);
      },
    );
    fc.assert(property, seeded(150));
  });

  test("allow for noise, but not for a larger regression or one of another measure", () => {
    const text = offered(result([slower("parse", 1.08)]));
    const later = [
      slower("parse", 1.1),
      slower("parse", 1.16),
      slower("parse", 1.08, { counted: { allocations: count(1, 2) } }),
    ];
    expect(later.map((one) => withText(result([one]), text).status)).toEqual(["passed", "failed", "failed"]);
  });

  test("cover a timing far above its limit that was left unconfirmed, as a line for the count does not", () => {
    const unconfirmed = (limit) => timing(1.4, { limit, verdict: "unsettled" });
    const timed = { cpu: unconfirmed(1.05), wall: unconfirmed(1.1) };
    const one = result([benchmark("page", { timed, counted: { queries: count(13, 14) }, noticed: ["cpu", "wall"] })]);
    expect(withText(one, "Duel-Accept: page queries")).toMatchObject({
      status: "failed",
      benchmarks: [{ regressed: ["queries"], notes: [expect.stringContaining("does not cover `cpu`")] }],
    });
    expect(withText(one, offered(one)).status).toBe("passed");
  });

  test("accept nothing when the whole comment is pasted or quoted", () => {
    const comment = renderComment(samples.regression);
    for (const text of [comment, comment.replace(/^/gm, "> ")]) {
      expect(acceptedIn(withText(samples.regression, text))).toEqual([]);
    }
  });
});

describe("the label", () => {
  test("accepts every regression, across the board too, and they stay in the result", () => {
    const after = withLabel({ ...run, across: result([], { across: slowerAcross }).across });
    expect(after).toMatchObject({ status: "passed", across: { cpu: { verdict: "slower", accepted: true } } });
    expect(after.benchmarks.map(({ regressed }) => regressed)).toEqual([["cpu"], ["cpu"], ["cpu"], ["allocations"]]);
  });

  test("accepts a baseline that cannot be prepared, which no line does", () => {
    const unprepared = { ...samples.error, unprepared: "baseline" };
    expect(withLabel(unprepared)).toMatchObject({ status: "nothing_to_compare", message: unprepared.message });
    expect(renderComment(withLabel(unprepared))).toContain("accepted without a baseline");
    expect(withText(unprepared, "Duel-Accept: *").status).toBe("error");
  });

  test("never accepts the candidate's errors", () => {
    const erring = result([slower("parse"), failing("export", "boom")]);
    expect(withLabel(erring).status).toBe("failed");
    expect(withText(erring, "Duel-Accept: *").status).toBe("failed");
    expect(withLabel({ ...erring, status: "error", unprepared: "baseline" }).status).toBe("failed");
    expect(withLabel(samples.error).status).toBe("error");
  });
});
