import { setFlagsFromString } from "node:v8";
import type { Tuning } from "../protocol.ts";

/** V8's own thresholds for optimising a function. Node 20 counts the bytecode that ran, and later versions count calls. */
const THRESHOLDS =
  Number.parseInt(process.versions.node, 10) < 21
    ? { "interrupt-budget": 67_584 }
    : { "invocation-count-for-turbofan": 3000, "invocation-count-for-osr": 500 };

const kept: unknown[] = [];

/**
 * A worker compiles on its one thread, so the same code would get the same decisions and addresses in every round, and
 * any luck in them would look like a result. Each pair therefore has thresholds and padding of its own.
 */
export function tune(tuning: Tuning | null): void {
  if (!tuning) return;
  for (const [flag, usual] of Object.entries(THRESHOLDS)) {
    setFlagsFromString(`--${flag}=${Math.round(usual * tuning.patience)}`);
  }
  // A regular expression becomes machine code when it is used a second time.
  const pattern = new RegExp("[ab]c".repeat(1 + tuning.padding * 100));
  kept.push(pattern, pattern.test("a"), pattern.test("b"), new Array(Math.floor(tuning.padding * 2 ** 13)).fill(0));
}
