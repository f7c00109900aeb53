import { expect, test } from "vitest";
import { countsOf } from "../../src/report/findings.ts";
import { gauge } from "../../src/report/gauge.ts";
import { readingsOf, valuesText } from "../../src/report/readings.ts";
import { renderSummary } from "../../src/report/summary.ts";
import { renderText } from "../../src/report/terminal.ts";
import { amount, bytes, change, duration } from "../../src/text/units.ts";
import { benchmark, count, result, samples, timing } from "../support/results.ts";

test("a request's status stands beside its name", () => {
  const page = benchmark("orders", { response: { status: 303, redirect: "/a*b*", bytes: 9 } });
  const ran = result([page, benchmark("parse")]);
  expect(renderText(ran, { color: false })).toMatch(
    /benchmark +status +measure.*\n.* orders +303 +cpu.*\n.* parse +cpu/,
  );
  expect(renderSummary(ran)).toContain("`orders` <sub>status\u00a0303, to `/a*b*`</sub>");
});

test("figures have three digits and a unit that suits them, also where rounding carries", () => {
  expect([0, 0.42, 9100, 999.4, 999.6, 99_960, 3e9, 7.2e12].map(duration)).toEqual([
    "0 ns",
    "0.420 ns",
    "9.10 µs",
    "999 ns",
    "1.00 µs",
    "100 µs",
    "3.00 s",
    "7,200 s",
  ]);
  expect([0, 512, 1536, 21e6].map(bytes)).toEqual(["0 B", "512 B", "1.50 KiB", "20.0 MiB"]);
  expect([0, 20, 100, 0.005, 1200.5, 1e6].map(amount)).toEqual(["0", "20", "100", "0.005", "1,200.5", "1,000,000"]);
  expect([1, 0.9999, 1.08, 0.81, 12.46].map(change)).toEqual(["0.0%", "0.0%", "+8.0%", "−19.0%", "+1,146%"]);
});

test.each([
  [1, [0.995, 1.005], "·····━●━··│·······"],
  [1.015, [1.01, 1.0199], "······0·━●│·······"],
  [1.015, [1.01, 1.0201], "······0·━●┿━······"],
  [1.03, [1.0201, 1.06], "······0···│●━━····"],
  [3, [2.9, 3.1], "······0···│······►"],
  [0.5, [0.4, 0.6], "◄·····0···│·······"],
  [1.01, null, "······0·●·│·······"],
])("the gauge puts %d in %j on the right side of the limit", (median, interval, drawn) => {
  expect(gauge({ median, interval, limit: 1.02 })).toBe(drawn);
});

test("zeros, a limit of 1 and a missing interval give no NaN or Infinity", () => {
  const run = result([
    benchmark("empty", {
      timed: { cpu: timing(1, { baseline: 0, limit: 1, interval: null, verdict: "unsettled", pairs: 1 }) },
      counted: { allocations: count(0, 1), sql_queries: count(0, 0) },
      memory: { baseline: 0, candidate: 5e6 },
      regressed: ["allocations", "peak_memory"],
    }),
  ]);
  const text = renderSummary(run) + renderText(run, { color: false });
  expect(text).not.toMatch(/NaN|Infinity|undefined|null/);
  for (const part of ["0 objects → 1 object, +1", "+4.77 MiB", "had 1 round, too few"]) expect(text).toContain(part);
});

test("a count that fell by less than 2% is not called an improvement", () => {
  const falls = [count(1000, 999), count(50, 49)].map((allocations) => benchmark("b", { counted: { allocations } }));
  expect(falls.map((one) => countsOf(result([one])).improvements)).toEqual([0, 1]);
});

test("a slowdown across the board counts as a regression, and an accepted one does not", () => {
  expect(countsOf(samples.mixed)).toEqual({ regressions: 2, accepted: 0, noticed: 0, errors: 1, improvements: 1 });
  expect(countsOf(samples.accepted)).toEqual({ regressions: 0, accepted: 1, noticed: 0, errors: 0, improvements: 0 });
});

test("an unsettled load benchmark gets no advice about its iterations", () => {
  const timed = { cpu: timing(1, { limit: 1.05, margin: 0.1 }) };
  const reports = (kind) => {
    const run = result([benchmark("list (c=1)", { kind, timed, counted: {}, notes: ["It was the bottleneck."] })]);
    return [renderSummary(run), renderText(run, { color: false })];
  };
  for (const text of reports("load")) {
    expect(text).toMatch(/was the bottleneck.*An unsettled benchmark passes/s);
    expect(text).not.toContain("iterations alike");
  }
  for (const text of reports("process")) expect(text).toContain("iterations alike");
});

test.each([
  [17_863.27, 17_863.29, false, "17,863 objects", "+1 in 50 calls"],
  [5585.02, 6224.19, true, "5,585 → 6,224 objects", "+639"],
  [17_863.27, 17_864.02, true, "17,863.27 → 17,864.02 objects", "+0.75"],
  [20, 20.0625, true, "20 → 20.06 objects", "+1 in 16 calls"],
  [0.015625, 0, false, "0.016 → 0 objects", "−1 in 64 calls"],
  [-0.015625, 0, false, "0 objects", "0"],
  [1.001, 12.54, false, "1 object → 12.5 objects", "+11.5"],
])("a count of %d and %d is rounded, unless that hides why it grew", (baseline, candidate, grew, values, growth) => {
  const counted = { allocations: count(baseline, candidate) };
  const reading = readingsOf(benchmark("b", { counted, noticed: grew ? ["allocations"] : [] })).at(-1);
  expect([valuesText(reading), reading.change]).toEqual([values, growth]);
});

test("a dozen counts and a long name leave the table narrow and in columns, and the summary has every count", () => {
  const others = Array.from({ length: 11 }, (_, index) => [
    `active_record_measure_${index}`,
    count(7, index < 5 ? 7 : 9),
  ]);
  const counted = { allocations: count(17_863, 17_863), ...Object.fromEntries(others) };
  const long = "GET /projects/ecookbook/issues/gantt?month=12&year=2026";
  const run = result([...["home", long].map((name) => benchmark(name, { counted, regressed: [] }))]);
  const lines = renderText(run, { color: false }).split("\n");
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(120);
  expect(lines).toContain(`same  ${long}`);
  expect(lines.filter((line) => line.includes("cpu")).map((line) => line.indexOf("cpu"))).toEqual([17, 17]);
  expect(lines.join()).toMatch(/measure_0 7 .*measure_5 7 → 9 .*measure_10 7 → 9 .*4 other counts unchanged/);
  expect(renderSummary(run)).toContain("measure_3");
});
