import { mean, median } from "../stats/spread.ts";
import type { Measure } from "./measures.ts";
import { ratioToAllowed } from "./observation.ts";
import type { Trace } from "./runner.ts";

/**
 * A sample stands out if it takes this many times the typical one. A cost that fails a benchmark does so in one sample
 * of eight, and the totals of ordinary rounds show any that comes more often. Chance seldom adds as much.
 */
const STANDING_OUT = 1.4;

/**
 * Whether a trace leaves no reason to search for a rare cost. The benchmark must run no changed line. A change can also
 * act from a distance, as an edited constant does, so its calls must be even too.
 */
export function isQuiet({ reached, samples, waited }: Trace, measures: Measure[]): boolean {
  const searched = measures.filter(({ rare }) => rare === "always" || (rare === "if it waited" && waited !== false));
  return !reached && searched.every((measure) => isEven(measure, samples));
}

/** Whether the samples that stand out add too little to reach the measure's limit. */
function isEven(measure: Measure, samples: Trace["samples"]): boolean {
  const values = samples.flatMap(({ totals, collecting = 0 }) => {
    const total = totals[measure.total];
    return total == null ? [] : total - (measure.kind === "ratio" && measure.unit === "ns" ? collecting : 0);
  });
  if (values.length === 0) return true;
  const typical = median(values);
  if (measure.kind === "ratio") {
    return mean(values.map((value) => (value > STANDING_OUT * typical ? value : typical))) <= typical * measure.limit;
  }
  return ratioToAllowed(measure, measure.limit, { values: { baseline: typical, candidate: mean(values) }, n: 1 }) <= 1;
}
