const quantiles = new Map<string, number>();

/** The value that Student's t, with so many degrees of freedom, exceeds with a chance of `risk`. */
export function studentQuantile(degrees: number, risk: number): number {
  const key = `${degrees} ${risk}`;
  const quantile = quantiles.get(key) ?? Math.sqrt(degrees) * Math.tan(angleFor(degrees, 1 - 2 * risk));
  quantiles.set(key, quantile);
  return quantile;
}

function angleFor(degrees: number, chance: number): number {
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (chanceWithin(degrees, middle) < chance) low = middle;
    else high = middle;
  }
  return high;
}

/** The chance that |t| is below √degrees · tan(angle). See Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function chanceWithin(degrees: number, angle: number): number {
  const cosine = Math.cos(angle);
  const odd = degrees % 2;
  let series = 0;
  for (let power = odd, term = cosine ** odd; power <= degrees - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}
