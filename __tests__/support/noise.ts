/** A seeded stand-in for Math.random: Marsaglia's xorshift128, started from a linear congruential sequence. */
export function seeded(seed) {
  const next = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed;
  };
  let [a, b, c, d] = [next(), next(), next(), next()];
  return () => {
    const t = a ^ (a << 11);
    [a, b, c] = [b, c, d];
    d = (d ^ (d >>> 19) ^ t ^ (t >>> 8)) >>> 0;
    return (d + 0.5) / 2 ** 32;
  };
}

const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/**
 * Kinds of machine. `worker` is how much slower one process is for its whole life, and `sample` how much slower one
 * sample is, `time` counting samples since the run began.
 */
export const MACHINES = {
  steady: { worker: () => 1, sample: () => 1 },
  ordinary: {
    worker: (random) => Math.exp(0.004 * normal(random)),
    sample: (random) => Math.exp(0.01 * normal(random)),
  },
  shaky: {
    worker: (random) => Math.exp(0.004 * normal(random)),
    sample: (random) => Math.exp(0.05 * normal(random)),
  },
  overloaded: {
    worker: (random) => Math.exp(0.06 * normal(random)),
    sample: (random) => Math.exp(0.01 * normal(random)),
  },
  skewed: { worker: (random) => 1 - 0.01 * Math.log(random()), sample: (random) => 1 + 0.01 / Math.sqrt(random()) },
  "two-speed": { worker: (random) => (random() < 0.3 ? 1.3 : 1), sample: (random) => Math.exp(0.01 * normal(random)) },
  drifting: {
    worker: (random) => Math.exp(0.004 * normal(random)),
    sample: (random, time) => (1.5 + 0.5 * Math.sin(time / 40)) * Math.exp(0.01 * normal(random)),
  },
};
