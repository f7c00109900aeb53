import { mean, median } from "../stats/spread.ts";
import type { Measure } from "./measures.ts";
import { ratioToAllowed } from "./observation.ts";
import type { Trace } from "./runner.ts";

/**
 * A sample stands out if it takes this many times the typical one. A cost that fails a benchmark does so in one sample
 * of eight, and the totals of ordinary rounds show any that comes more often. Chance seldom adds as much.
 */
const STANDING_OUT = 1.4;

/** The median of so many consecutive samples shows a lasting cost, and not a disturbance. Every round has as many. */
const STRETCH = 3;
/** A stretch stands out if it takes this many times the first. The machine's own speed mostly wanders by less. */
const LASTING = 1.1;

/**
 * Whether a trace leaves no reason to search for a rare cost. The benchmark must run no changed line. A change can also
 * act from a distance, as an edited constant does, so its calls must be even too.
 */
export function isQuiet({ reached, samples, waited }: Trace, measures: Measure[]): boolean {
  const searched = measures.filter(({ rare }) => rare === "always" || (rare === "if it waited" && waited !== false));
  return !reached && searched.every((measure) => isEven(measure, samples));
}

/**
 * Whether the samples that stand out add too little to reach the measure's limit. The same must hold for a cost that
 * sets in after the first calls, as when a cache is full, since ordinary rounds make only those.
 */
function isEven(measure: Measure, samples: Trace["samples"]): boolean {
  const values = samples.flatMap(({ totals, collecting = 0 }) => {
    const total = totals[measure.total];
    return total == null ? [] : total - (measure.kind === "ratio" && measure.unit === "ns" ? collecting : 0);
  });
  if (values.length === 0) return true;
  const stretches = values.flatMap((_, at) => (at % STRETCH === 0 ? median(values.slice(at, at + STRETCH)) : []));
  return (
    addsLittle(measure, values, median(values), STANDING_OUT) &&
    addsLittle(measure, stretches, stretches[0] ?? 0, LASTING)
  );
}

function addsLittle(measure: Measure, values: number[], typical: number, standingOut: number): boolean {
  if (measure.kind === "ratio") {
    return mean(values.map((value) => (value > standingOut * typical ? value : typical))) <= typical * measure.limit;
  }
  return ratioToAllowed(measure, measure.limit, { values: { baseline: typical, candidate: mean(values) }, n: 1 }) <= 1;
}
