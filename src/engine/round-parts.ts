import type { Check } from "../stats/check.ts";
import type { Evidence } from "./evidence.ts";
import { checksIn } from "./measure-evidence.ts";

// Which parts a benchmark's next round should have besides its usual samples, given the evidence so far.

/** An untouched benchmark is searched for a rare cost only if its timings, once they have had their say, suggest one. */
export function maySkipLongRound(evidence: Evidence): boolean {
  if (!evidence.isUntouched) return false;
  return evidence.byMeasure.every((it) => it.looksUnchanged) || (evidence.isScreening && evidence.pending.length > 0);
}

/** Whether the main timing's typical samples are still in question. */
export function wantsTiming({ main, pending }: Evidence): boolean {
  return !main || checksIn([main.usual]).some((check) => pending.includes(check));
}

/** Whether counts are all that is in question. More samples do little for those. */
export function wantsOnlyCounts({ counts, pending }: Evidence): boolean {
  return pending.length > 0 && pending.every((check) => counts.includes(check));
}

export function wantsLongRound({ byMeasure, pending }: Evidence): boolean {
  return byMeasure.some(({ rare }) => rare && checksIn([rare]).some((check) => pending.includes(check)));
}

/** How many repeats of its counts a round should take. */
export function repeatsWanted({ pending }: Evidence): number {
  return Math.max(1, ...pending.map((check) => check.perRound)) - 1;
}

/** Whether samples with the collector running could still tell something new. */
export function wantsCollector(evidence: Evidence, memoryGrew: boolean): boolean {
  if (evidence.awaitsSpeedUp) return true;
  const measure = memoryGrew ? evidence.measures.find(({ source }) => source === "collected") : undefined;
  if (!measure) return false;
  const measured = evidence.on(measure.name);
  if (measured?.isPresent) return evidence.pending.includes(measured.usual.limit);
  return evidence.isScreening && !evidence.looksSlower;
}

/** How many calls a round should make with an empty cache. @param cached Whether the benchmark uses a cache. */
export function emptyCacheCalls(evidence: Evidence, cached: boolean): number {
  const wanted = evidence.measures.filter(({ source }) => source === "empty cache");
  const seen = wanted.flatMap(({ name }) => evidence.on(name) ?? []);
  if (seen.length === 0) return Number(cached && wanted.length > 0 && evidence.isScreening);
  const checks: Check[] = checksIn(seen.map(({ usual }) => usual));
  return Math.max(0, ...evidence.pending.flatMap((check) => (checks.includes(check) ? check.perRound : [])));
}
