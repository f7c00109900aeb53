/** What one step of warming showed, on the side for which it is larger. */
export interface Step {
  /** CPU nanoseconds, hooks included. */
  spent: number;
  /** Bytes of machine code. */
  compiled: number;
}

interface Thoroughness {
  /** The JIT has settled once it has compiled nothing for this long. */
  quietNs: number;
  mostNs: number;
}

const HURRIED: Thoroughness = { quietNs: 12e6, mostNs: 250e6 };
const THOROUGH: Thoroughness = { quietNs: 60e6, mostNs: 1500e6 };

const STEP_NS = 3e6;
const GROWTH = 8;
const MOST_CALLS = 2e6;

/**
 * Makes calls until V8 has stopped compiling. A deoptimisation leads to more compiling, and so starts the wait again.
 * @param step Makes `n` calls on each side. It gives undefined if one failed.
 * @param seconds The most that the user allows.
 */
export async function warmUp(
  step: (n: number) => Promise<Step | undefined>,
  hurried: boolean,
  seconds: number,
): Promise<void> {
  const { quietNs, mostNs } = hurried ? HURRIED : THOROUGH;
  let [n, spent, quiet] = [1, 0, 0];
  while (quiet < quietNs && spent < Math.min(mostNs, seconds * 1e9)) {
    const last = await step(n);
    if (!last) return;
    spent += last.spent;
    quiet = last.compiled > 0 ? 0 : quiet + last.spent;
    const fitting = Math.ceil((n * STEP_NS) / last.spent);
    n = Math.min(last.compiled > 0 ? Math.max(n, fitting) : fitting, n * GROWTH, MOST_CALLS);
  }
}
