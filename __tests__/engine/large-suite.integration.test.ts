import { expect, test } from "vitest";
import { costing, many, simulate } from "../support/fake-engine.ts";

test.each(["skewed", "two-speed", "drifting"])(
  "under %s noise the whole engine passes 500 unchanged benchmarks",
  async (machine) => {
    const { status, benchmarks } = await simulate(many(500, costing(1, 2e7)), { machine });
    expect([status, benchmarks.flatMap(({ noticed }) => noticed)]).toEqual(["passed", []]);
  },
);
