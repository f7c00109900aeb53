import { expect, test } from "vitest";
import { measuresOf } from "../../src/engine/measures.ts";
import { runnersFor } from "../../src/runners/all.ts";

const NOTHING_PREPARED = { suite: { files: {}, scripts: {} }, versions: { candidate: { runtimes: [] } } };

/** Each measure's `[notice, limit]`. */
function bars(benchmark, { configured = {}, nativeChange = false, ...run } = {}) {
  const { methods, twins } = runnersFor(NOTHING_PREPARED)[benchmark.kind].traitsOf(
    { only: null, ...benchmark },
    configured,
  );
  const measures = measuresOf(methods, { configured, run, benchmark, twins, nativeChange });
  return Object.fromEntries(measures.map(({ name, notice, limit }) => [name, [notice, limit]]));
}

const ruby = { kind: "ruby" };

test("every kind of benchmark is noticed at 2% and fails at 5%", () => {
  expect(bars(ruby)).toEqual({
    cpu: [1.02, 1.05],
    wall: [null, 1.1],
    instructions: [1.02, 1.05],
    cpu_with_gc: [null, 1.2],
    allocations: [1, 1.1],
  });
  expect(bars({ kind: "process" })).toEqual({ cpu: [1.02, 1.05], wall: [null, 1.1], peak_memory: [null, 1.1] });
  expect(bars({ kind: "load" })).toEqual({ request_time: [1.02, 1.05] });
  expect(bars(ruby, { nativeChange: true }).cpu).toEqual([1.02, 1.05]);
});

test("strict gives the limits of the first release", () => {
  const strict = true;
  expect(bars(ruby, { strict })).toEqual({
    cpu: [1.02, 1.02],
    wall: [null, 1.1],
    instructions: [1.01, 1.01],
    cpu_with_gc: [null, 1.2],
    allocations: [null, null],
  });
  expect(bars({ kind: "process" }, { strict }).cpu).toEqual([1.02, 1.05]);
  expect(bars(ruby, { strict, nativeChange: true }).cpu[1]).toBe(1.07);
  expect(bars(ruby, { strict, limit: 1.5 }).cpu[1]).toBe(1.5);
});

test("under strict every count fails, unless it has settings of its own for that", () => {
  const configured = {
    views: { fails: false },
    bytes: { fails: false, strict: { fails: false } },
    scanned: { limit: 1.5, strict: { limit: null } },
  };
  const rules = (run) =>
    measuresOf(
      Object.keys(configured).map((name) => ({ name })),
      { configured, run, benchmark: {} },
    ).map(({ fails, limit }) => `${fails} ${limit}`);
  expect(rules({})).toEqual(["false null", "false null", "true 1.5"]);
  expect(rules({ strict: true })).toEqual(["true null", "false null", "true null"]);
});

test("a chosen limit sets that of CPU time and raises the others, and a benchmark's own comes first", () => {
  expect(bars(ruby, { limit: 1.01 })).toMatchObject({
    cpu: [1.01, 1.01],
    wall: [null, 1.1],
    instructions: [1.01, 1.01],
  });
  expect(bars({ ...ruby, limit: 1.5 }, { limit: 1.01 })).toMatchObject({ cpu: [1.2, 1.5], wall: [null, 1.5] });
  const configured = { cpu: { limit: 1.1 }, wall: { limit: 1.03 } };
  expect(bars(ruby, { limit: 1.5, configured })).toMatchObject({ cpu: [1.04, 1.1], wall: [null, 1.03] });
});

test("notice is set where a limit is, and never exceeds it", () => {
  expect(bars(ruby, { notice: 1.01 }).cpu).toEqual([1.01, 1.05]);
  expect(bars(ruby, { notice: 1.5 }).cpu).toEqual([1.05, 1.05]);
  expect(bars({ ...ruby, notice: 1.04 }, { notice: 1.01 }).cpu).toEqual([1.04, 1.05]);
  const configured = { cpu: { notice: 1.03 }, wall: { notice: 1.06 }, allocations: { notice: 1.05 } };
  expect(bars(ruby, { notice: 1.01, configured })).toMatchObject({
    cpu: [1.03, 1.05],
    wall: [1.06, 1.1],
    allocations: [1.05, 1.1],
  });
});
