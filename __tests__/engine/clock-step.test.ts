import { expect, test } from "vitest";
import { simulate } from "../support/fake-engine.ts";

test("samples are longer on a clock that steps by a microsecond, so that no step passes for a change", async () => {
  const measured = async (read) => {
    const cost = ({ side, n }) => ({ cpu: read(n * (side === "baseline" ? 1009.9 : 1010.2)) });
    return (await simulate({ cost }, { machine: "steady" })).byName.cost;
  };
  const [fine, coarse] = await Promise.all([measured((ns) => ns), measured((ns) => 1000 * Math.floor(ns / 1000))]);

  expect([fine.n, coarse.n].map((n) => Math.round(n / 50))).toEqual([3, 8]);
  expect(Math.abs(coarse.timed.cpu.median - 1)).toBeLessThan(0.003);
});
