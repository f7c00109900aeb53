import { openSync, readSync, unlinkSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import type { Tuning } from "../protocol.ts";

/** V8's own thresholds for optimising a function. Node 20 counts the bytecode that ran, and later versions count calls. */
const THRESHOLDS =
  Number.parseInt(process.versions.node, 10) < 21
    ? { "interrupt-budget": 67_584 }
    : { "invocation-count-for-turbofan": 3000, "invocation-count-for-osr": 500 };

const kept: unknown[] = [];
let log: number | undefined;
let position = 0;
const chunk = Buffer.alloc(2 ** 14);

/**
 * A worker compiles on its one thread, so the same code would get the same decisions and addresses in every round, and
 * any luck in them would look like a result. Each pair therefore has thresholds and padding of its own.
 */
export function tune({ patience, padding }: Tuning): void {
  for (const [flag, usual] of Object.entries(THRESHOLDS)) {
    setFlagsFromString(`--${flag}=${Math.round(usual * patience)}`);
  }
  // A regular expression becomes machine code when it is used a second time.
  const pattern = new RegExp("[ab]c".repeat(1 + padding * 100));
  kept.push(pattern, pattern.test("a"), pattern.test("b"), new Array(Math.floor(padding * 2 ** 13)).fill(0));
  watchJit();
}

/** Has V8 log what it optimises, to a file that has no name and so is gone when the worker is. */
function watchJit(): void {
  const path = `${process.env.TMPDIR || "/tmp"}/duel-jit-${process.pid}-${process.hrtime.bigint()}`;
  log = openSync(path, "wx+");
  setFlagsFromString("--redirect-code-traces");
  setFlagsFromString(`--redirect-code-traces-to=/dev/fd/${log}`);
  setFlagsFromString("--trace-opt");
  unlinkSync(path);
}

/** The nanoseconds that went to optimising since this was last called. */
export function newlyCompiled(): number {
  let text = "";
  while (log !== undefined) {
    const length = readSync(log, chunk, 0, chunk.length, position);
    if (length === 0) break;
    position += length;
    text += chunk.toString("latin1", 0, length);
  }
  if (text === "") return 0;
  const phases = [...text.matchAll(/ - took ([\d., ]+) ms/g)];
  return phases.flatMap(([, times = ""]) => times.split(",")).reduce((ns, ms) => ns + Number(ms) * 1e6, 0);
}
