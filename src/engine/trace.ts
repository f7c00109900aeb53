import { mean, median } from "../stats/spread.ts";
import type { Measure } from "./measures.ts";
import { ratioToAllowed } from "./observation.ts";
import type { Trace } from "./runner.ts";

/**
 * Whether a trace leaves no reason to search for a rare cost. The benchmark must run no changed line. A change can also
 * act from a distance, as an edited constant does, so none of its calls may stand out from the others either.
 */
export function isQuiet({ reached, samples }: Trace, measures: Measure[]): boolean {
  return !reached && measures.every((measure) => measure.rare === "never" || isEven(measure, samples));
}

/** Whether the mean is as near to the typical sample as half the margin of a timing's limit, or all of a count's. */
function isEven(measure: Measure, samples: Trace["samples"]): boolean {
  const values = samples.flatMap(({ totals, collecting = 0 }) => {
    const total = totals[measure.total];
    return total == null ? [] : total - (measure.kind === "ratio" && measure.unit === "ns" ? collecting : 0);
  });
  if (values.length === 0) return true;
  const [baseline, candidate] = [median(values), mean(values)];
  if (measure.kind === "ratio") return candidate <= baseline * Math.sqrt(measure.limit);
  return ratioToAllowed(measure, measure.limit, { values: { baseline, candidate }, n: 1 }) <= 1;
}
