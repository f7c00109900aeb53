import { sorted } from "./spread.ts";

// Intervals for a median that assume nothing about the distribution. They rest on one fact: each observation falls
// below the true median as a fair coin falls heads. `risk` is always the chance that one given end is wrong.

export type Interval = [number, number];

/**
 * For every number of observations, how many may lie beyond an end of the interval, such that the chance of that end
 * ever being wrong, however often it is looked at, is at most `risk`.
 *
 * It follows the exact distribution of a run of coin flips that has not yet crossed the boundary, and moves the
 * boundary up whenever the risk spent so far allows (alpha spending, after Lan and DeMets, 1983). Up to four fifths
 * go to the shortest unanimous run, since that is how most benchmarks settle. The rest is released as
 * 1 − (shortest/n)^1.5, which never quite reaches all of it.
 */
class Boundary {
  readonly shortest: number;
  private readonly strays: number[] = [-1];
  private uncrossed: number[] = [1];
  private spent = 0;

  constructor(private readonly risk: number) {
    this.shortest = Math.ceil(-Math.log2(0.8 * risk));
  }

  at(n: number): number {
    while (this.strays.length <= n) this.extend();
    return this.strays[n] ?? -1;
  }

  private extend(): void {
    const n = this.strays.length;
    const before = this.uncrossed;
    this.uncrossed = [...before, 0].map((chance, heads) => (chance + (before[heads - 1] ?? 0)) / 2);
    const first = 2 ** -this.shortest;
    const allowed = n < this.shortest ? 0 : first + (this.risk - first) * (1 - (this.shortest / n) ** 1.5);
    let strays = this.at(n - 1);
    while (this.spent + (this.uncrossed[strays + 1] ?? 1) <= allowed) {
      strays += 1;
      this.spent += this.uncrossed[strays] ?? 0;
      this.uncrossed[strays] = 0;
    }
    this.strays.push(strays);
  }
}

const boundaries = new Map<number, Boundary>();

function boundary(risk: number): Boundary {
  const known = boundaries.get(risk) ?? new Boundary(risk);
  boundaries.set(risk, known);
  return known;
}

/** The fewest observations whose sequential interval leaves out `strays` of them at each end. */
export function fewestObservations(risk: number, strays = 0): number {
  const limits = boundary(risk);
  let n = limits.shortest;
  while (limits.at(n) < strays) n += 1;
  return n;
}

/** An interval that stays valid though it is checked after every observation. Null for too few. */
export function sequentialInterval(values: readonly number[], risk: number): Interval | null {
  return trimmed(values, boundary(risk).at(values.length));
}

/** An interval for one look at a fixed number of observations. Null for too few. */
export function fixedInterval(values: readonly number[], risk: number): Interval | null {
  const n = values.length;
  // The binomial's terms are built as logarithms, as 2^-n underflows past a thousand observations.
  let logTerm = -n * Math.LN2;
  let tail = Math.exp(logTerm);
  let strays = -1;
  while (tail <= risk) {
    strays += 1;
    logTerm += Math.log((n - strays) / (strays + 1));
    tail += Math.exp(logTerm);
  }
  return trimmed(values, strays);
}

function trimmed(values: readonly number[], strays: number): Interval | null {
  const ascending = sorted(values);
  const low = ascending[strays];
  const high = ascending[values.length - 1 - strays];
  return low === undefined || high === undefined ? null : [low, high];
}

/** The risk at each end of an interval with this confidence. */
export function riskOf(confidence: number): number {
  return (1 - confidence) / 2;
}
