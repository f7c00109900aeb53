export interface Spread {
  median: number;
  mean: number;
  /** The sample's (n − 1); 0 for one value. */
  stddev: number;
  /** stddev / mean; 0 for a zero mean. */
  cov: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function sorted(values: readonly number[]): Float64Array {
  return Float64Array.from(values).sort();
}

/** The value a share `p` of the way through `values`, interpolated between neighbours. NaN for none. */
export function quantile(values: readonly number[], p: number): number {
  const ascending = sorted(values);
  const position = (values.length - 1) * p;
  const below = ascending[Math.floor(position)] ?? Number.NaN;
  const above = ascending[Math.ceil(position)] ?? Number.NaN;
  return below + (above - below) * (position % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** Needs at least one value. */
export function spreadOf(values: readonly number[]): Spread {
  const average = mean(values);
  const squares = sum(values.map((value) => (value - average) ** 2));
  const stddev = values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : 0;
  return { median: median(values), mean: average, stddev, cov: average === 0 ? 0 : stddev / average };
}
