import { entry } from "../../../causes/account.ts";
import type { Count } from "../../../engine/measures.ts";
import { suspectedRepeats } from "./repeats.ts";
import { type Reading, readingOf, severityOf, type Visit } from "./visit.ts";

// Chooses which of an action's visits to run again. Fifty tests of one page need only a few reruns.

/** How many visits of one action are pursued for one suspicion. */
const MOST_WITNESSES = 3;

/** The visits that need another warm run. There are none once the action can be judged. */
export function needingWarmRun(visits: Visit[], measures: Count[]): Visit[] {
  const wanted = measures.flatMap((measure) => {
    const ranked = rankedReadings(visits, measure);
    if (ranked.some(({ state }) => state === "regressed")) return [];
    const open = ranked.filter(({ state }) => state === "open");
    const over = open.filter((it) => it.counted.fails && it.visit.test.hasSameSetup && severityOf(it) > 1);
    // A first run's excess is often only the cost of compiling, so each one that is over the limit gets a warm run.
    const cold = over.filter(({ visit }) => visit.runs.length === 1);
    const warm = over.filter((it) => !cold.includes(it)).slice(0, MOST_WITNESSES);
    const tried = ranked.filter(({ visit }) => visit.runs.length > 1).length;
    const isNoticed = ranked.some(({ state }) => state === "noticed");
    const noticing = open.filter(({ visit }) => visit.runs.length > 1 || tried < MOST_WITNESSES);
    return [...cold, ...warm, ...(isNoticed ? [] : noticing.slice(0, 1))].map(({ visit }) => visit);
  });
  // Even an action that looks the same gets one warm run, which gives its figures.
  return wanted.length > 0 || visits.some(({ runs }) => runs.length > 1) ? wanted : mostTypical(visits).slice(0, 1);
}

/** Puts first the visits that the action answered with a page, and last those that it refused. */
export function mostTypical(visits: Visit[]): Visit[] {
  const statusOf = ({ runs }: Visit): number => runs[0].candidate.status ?? 500;
  return visits.toSorted((one, other) => statusOf(one) - statusOf(other));
}

/** The visits to run with their loops observed: for each statement that may repeat, those with the most of it. */
export function needingLoops(visits: Visit[]): Visit[] {
  if (visits.some(({ repeats }) => repeats?.length)) return [];
  const suspects = new Map<string, { visit: Visit; growth: number }[]>();
  for (const visit of visits) {
    for (const [kind, growth] of suspectedRepeats(visit.runs[0]))
      entry(suspects, kind, () => []).push({ visit, growth });
  }
  return [...suspects.values()]
    .flatMap((found) => found.sort((one, other) => other.growth - one.growth).slice(0, MOST_WITNESSES))
    .flatMap(({ visit }) => (visit.repeats ? [] : visit));
}

/** Each visit's reading, from the worst. */
export function rankedReadings(visits: Visit[], measure: Count): (Reading & { visit: Visit })[] {
  return visits
    .map((visit) => ({ visit, ...readingOf(visit, measure) }))
    .sort((one, other) => severityOf(other) - severityOf(one));
}
