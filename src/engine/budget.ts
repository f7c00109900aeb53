import type { Check } from "../stats/check.ts";

/**
 * What each stage may spend on a benchmark, by whether it looks slower. `seconds` counts its samples and its share of
 * starting workers, and `starting` all of their starting. However slow those are, it gets `least` times the fewest
 * rounds that could settle it, or just the fewest once `MOST_SECONDS` are gone.
 */
const BUDGETS = {
  harmless: { seconds: 12, starting: 12, least: 1.25 },
  suspicious: { seconds: 36, starting: 120, least: 3 },
  wellAbove: { seconds: 120, starting: 240, least: 3 },
};
const MOST_ROUNDS = 240;
const MOST_SECONDS = 120;

/**
 * An estimate is well above its limit at this many times the margin, as 6% is for 5%. On a busy machine, rounds are both
 * slow and noisy, so even a slowdown of twice the margin can outlast the `suspicious` budget.
 */
const WELL_ABOVE = 1.2;

/** A pair that takes this many seconds to start is too expensive to be started for a repeat of a count, or for a notice alone. */
const EXPENSIVE_START = 0.25;
/** A benchmark that has failed has its other suspects confirmed only if starting their pairs takes no longer than this. */
const SECONDS_AFTER_FAILING = 4;

/** What a benchmark has used in one stage. */
export interface Spent {
  rounds: number;
  seconds: number;
  starting: number;
}

/**
 * The fewest further rounds that could settle the `pending` checks, as far as the budget allows. One that could fail the
 * run is not held to the budget while more rounds can be expected to decide it.
 * @param failing The checks that could fail the run.
 */
export function roundsNeeded(pending: Check[], failing: Check[], spent: Spent): number {
  if (pending.length === 0) return 0;
  const suspicious = pending.filter((check) => (check.aboveLimit || check.suspect) && failing.includes(check));
  const budget = budgetFor(suspicious);
  const shortest = Math.max(...pending.map((check) => check.shortest));
  const expensive = spent.seconds >= budget.seconds || spent.starting >= budget.starting;
  const most = spent.seconds >= MOST_SECONDS ? shortest : expensive ? Math.ceil(budget.least * shortest) : MOST_ROUNDS;
  const allowance = Math.max(most, shortest) - spent.rounds;
  const withinBudget = pending.map((check) => (check.couldChange(allowance) ? Math.min(check.needs, allowance) : 0));
  return Math.max(...withinBudget, Number(suspicious.some((check) => check.promising)));
}

function budgetFor(suspicious: Check[]): typeof BUDGETS.harmless {
  if (suspicious.some(isWellAbove)) return BUDGETS.wellAbove;
  return suspicious.length > 0 ? BUDGETS.suspicious : BUDGETS.harmless;
}

/** A count's limit is 1, and has no margin. */
function isWellAbove({ rule, series }: Check): boolean {
  return rule.limit > 1 && series.median > rule.limit ** WELL_ABOVE;
}

export function startsAreExpensive({ starting, rounds }: Spent): boolean {
  return starting >= EXPENSIVE_START * rounds;
}

export function isWorthItAfterFailing(more: number, { starting, rounds }: Spent): boolean {
  return (more * starting) / rounds <= SECONDS_AFTER_FAILING;
}
