import type { Measured } from "./worker/timing/measure.ts";

/** What some calls showed on one side. */
export type Step = Pick<Measured, "spent" | "compiled">;

/**
 * A side is warm once V8 has compiled nothing for `quietNs`. A large library never quite gets there, as ever less used
 * functions come to be optimised. After `mostNs`, those that are left hold little of its time.
 */
const HURRIED = { quietNs: 10e6, mostNs: 200e6 };
const THOROUGH = { quietNs: 50e6, mostNs: 1000e6 };

/** In a long call, a little compiling does not matter. */
const TRIFLING_SHARE = 0.03;

const STEP_NS = 3e6;
const GROWTH = 8;
const MOST_CALLS = 2e6;

export function isCompiling({ spent, compiled }: Step): boolean {
  return compiled > TRIFLING_SHARE * spent;
}

/**
 * Makes calls until V8 has stopped compiling. A deoptimisation leads to more compiling, and so starts the wait again.
 * @param step Makes `n` calls on each side. It gives nothing if one failed.
 * @param seconds The most that the user allows.
 */
export async function warmUp(step: (n: number) => Promise<Step[]>, hurried: boolean, seconds: number): Promise<void> {
  const { quietNs, mostNs } = hurried ? HURRIED : THOROUGH;
  let [n, spent, quiet] = [1, 0, 0];
  while (quiet < quietNs && spent < Math.min(mostNs, seconds * 1e9)) {
    const sides = await step(n);
    if (sides.length === 0) return;
    const running = Math.max(1, ...sides.map((side) => side.spent - side.compiled));
    spent += Math.max(...sides.map((side) => side.spent));
    quiet = sides.some(isCompiling) ? 0 : quiet + running;
    n = Math.min(Math.ceil((n * STEP_NS) / running), n * GROWTH, MOST_CALLS);
  }
}
