import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

const withJit = (cost, compiles) =>
  Object.assign(cost, { runtime: (call) => ({ jitThreshold: 3, compiling: compiles(call) ? 100 : 0 }) });

test("samples are taken again while the JIT still compiles in them", async () => {
  const early = ({ call }) => call < 20;
  const cost = withJit(
    (call) => costing(early(call) ? 1 : 1.2, 1e6)(call),
    (call) => call.call < 25,
  );
  expect((await simulate({ cost })).byName.cost.timed.cpu.median).toBeCloseTo(1.2, 1);
});

test("what only a hurried JIT makes slower passes", async () => {
  const cost = withJit(
    (call) => costing(call.hurried ? 1.5 : 1)(call),
    () => false,
  );
  expect((await simulate({ cost })).status).toBe("passed");
});

test("a slowdown that a hurried JIT would hide by compiling in every call fails", async () => {
  const cost = withJit(
    (call) => costing(call.hurried ? 1 : 1.5)(call),
    ({ hurried }) => hurried,
  );
  expect((await simulate({ cost })).byName.cost.regressed).toContain("cpu");
});

test("a slowdown across the board that only a hurried JIT shows passes", async () => {
  const cost = withJit(
    (call) => costing(call.hurried ? 1.04 : 1)(call),
    () => false,
  );
  expect((await simulate(many(12, cost))).status).toBe("passed");
});
