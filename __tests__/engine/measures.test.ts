import { expect, test } from "vitest";
import { measuresOf } from "../../src/engine/measures.ts";

function limits(benchmark, context = {}) {
  const measures = measuresOf({ limit: null, only: null, ...benchmark }, { configured: {}, ...context });
  return Object.fromEntries(measures.filter(({ kind }) => kind === "ratio").map(({ name, limit }) => [name, limit]));
}

test("the default limit is wider without twins, and wider still where machine code changed", () => {
  expect(limits({ kind: "ruby" })).toEqual({ cpu: 1.02, wall: 1.1, instructions: 1.01, cpu_with_gc: 1.2 });
  expect(limits({ kind: "process" })).toEqual({ cpu: 1.05, wall: 1.1 });
  expect(limits({ kind: "load" })).toEqual({ request_time: 1.05 });
  expect(limits({ kind: "ruby" }, { nativeChange: true }).cpu).toBe(1.07);
});

test("a chosen limit sets that of CPU time and raises the others, and a benchmark's own comes first", () => {
  expect(limits({ kind: "process" }, { limit: 1.01, nativeChange: true })).toEqual({ cpu: 1.01, wall: 1.1 });
  expect(limits({ kind: "process", limit: 1.5 }, { limit: 1.01 })).toEqual({ cpu: 1.5, wall: 1.5 });
});
