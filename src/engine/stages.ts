import {
  ACROSS_RISK,
  confirmAcross,
  type FreshRounds,
  isUndecided,
  RUN_RISK,
  screenAcross,
  suspectsAcross,
} from "../result/across.ts";
import type { Result } from "../result/result.ts";
import { fewestObservations, riskOf } from "../stats/intervals.ts";
import { benchmarkResult } from "./benchmark-result.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import type { Suspects } from "./evidence.ts";
import { FirstCalls } from "./first-call.ts";
import type { Plan } from "./plan.ts";
import { type Play, Rounds } from "./rounds.ts";

/** Of the time allowed, what screening may use before suspects get their turn. */
const SCREENING_SHARE = 0.8;

/** Fresh rounds for an across-the-board suspicion: the most, and how many are added at a time. */
const MOST_FRESH_ROUNDS = 48;
const FRESH_STEP = 6;

/** A shard cannot be asked for more once the merge suspects something, so it records this many in advance. */
const SHARD_FRESH_ROUNDS = 24;

/** A run with more regressions than this is red whatever their neighbours did, so the rest share workers. */
const MOST_REVIEWED_ALONE = 12;

const NO_SUSPECTS: Suspects = { failing: [], noticing: [], timed: false };

const MANY_LAYOUTS = "Native code changed, so both sides were built again, with a new layout, for each fresh round.";
const ONE_LAYOUT =
  "Native code changed, and Duel could not build it with other layouts. Layout alone can move a timing by several percent.";
const OVERTURNED =
  "It looked slower at first, but not on a clean copy of the project. The difference came from another benchmark in " +
  "the same worker, or from stray files in your project's folder.";

/** `finished` is false if time ran out. */
type Played = Pick<Result, "across" | "shard"> & { finished: boolean };

/** What screening leaves to fresh rounds. */
interface Screening {
  suspects: Map<BenchmarkRun, Suspects>;
  /** Each timing's standing over all benchmarks, and the timings for which that needs fresh rounds. */
  screened: Result["across"];
  watched: string[];
}

/** Screens every benchmark, confirms what looks slower on fresh rounds, and gives what was confirmed a second look. */
export async function playStages(plan: Plan, runs: BenchmarkRun[]): Promise<Played> {
  const { deadline, clock } = plan;
  const rounds = new Rounds(plan, runs);

  let finished = await rounds.screen(clock.now() + (deadline - clock.now()) * SCREENING_SHARE);
  let screening = screeningOf(plan, runs);
  if (!finished && screening.watched.length + failingIn(screening) === 0) {
    finished = await rounds.screen(deadline);
    screening = screeningOf(plan, runs);
  }
  suspectFirstCalls(plan, runs);

  const overLayouts = await confirmOverLayouts(plan, screening, rounds.overLayouts);
  // A slowdown across the board gets no second look, so it is confirmed on the clean copy in the first place.
  const confirmed =
    overLayouts ??
    (screening.watched.length > 0 ? await confirm(plan, screening, rounds.inCleanCopy) : undefined) ??
    ((await confirm(plan, screening, rounds.inPlace)) as Played);
  if (!finished || !confirmed.finished) for (const run of runs) run.abandonIfSlower();

  const secondLooks = overLayouts ? [rounds.overLayouts] : [rounds.inCleanCopy, rounds.tentativelyInPlace];
  if (confirmed.finished) await review(runs, secondLooks);
  rounds.finish();
  return { ...confirmed, finished: finished && confirmed.finished };
}

function screeningOf({ rules, freshLayout }: Plan, runs: BenchmarkRun[]): Screening {
  const screened = screenAcross(runs.map(benchmarkResult), rules.confidence);
  // A shard records fresh rounds for each timing that leans towards slower. With native code each round costs two builds,
  // so it does that only for a timing that could fail the run.
  const leaning = Object.entries(screened).filter(
    ([, { median, limit, notice }]) => median > (freshLayout ? limit : (notice ?? limit)),
  );
  return {
    suspects: new Map(runs.map((run) => [run, run.ending ? NO_SUSPECTS : run.evidence.suspects])),
    screened,
    watched: rules.shard ? leaning.map(([measure]) => measure) : suspectsAcross(screened),
  };
}

function failingIn({ suspects }: Screening): number {
  return [...suspects.values()].flatMap(({ failing }) => failing).length;
}

function suspectFirstCalls({ rules }: Plan, runs: BenchmarkRun[]): void {
  const judged = runs.flatMap(({ ending, evidence: { firstCalls, worstTiming } }) =>
    ending || worstTiming === undefined ? [] : { firstCalls, usual: worstTiming },
  );
  FirstCalls.confirmLikeliest(judged, riskOf(rules.confidence));
  for (const run of runs) if (run.evidence.firstCalls.needs > 0) run.isolate();
}

/** Puts every suspicion to fresh rounds, which share the run's risk. Undefined if `play` could not play them. */
async function confirm({ rules }: Plan, screening: Screening, play: Play): Promise<Played | undefined> {
  const { suspects, screened, watched } = screening;
  const { shard, confidence } = rules;
  const runs = [...suspects.keys()];
  const sharesRisk = shard !== undefined || watched.length > 0;
  const risk = (RUN_RISK - (sharesRisk ? ACROSS_RISK : 0)) / (shard?.count ?? 1);
  const each = risk / Math.max(1, failingIn(screening));
  for (const [run, own] of suspects) run.beginConfirmation(own, each);

  const having = (measure: string): BenchmarkRun[] => runs.filter((run) => !run.ending && run.evidence.has(measure));
  for (let rounds = shard ? SHARD_FRESH_ROUNDS : fewestObservations(ACROSS_RISK); ; rounds += FRESH_STEP) {
    for (const run of watched.flatMap(having)) run.wantFresh(rounds);
    const finished = await play();
    if (finished === undefined) return undefined;
    const fresh: FreshRounds = Object.fromEntries(
      watched.map((measure) => [measure, freshRatios(having(measure), measure, rounds)]),
    );
    // A shard's own verdict would spend the run's risk once more, so it leaves the question to the merge.
    if (shard) return { finished, across: {}, shard: { ...shard, rounds: fresh } };
    const across = confirmAcross(screened, fresh, confidence);
    const undecided = Object.entries(across).some(
      ([measure, found]) => watched.includes(measure) && isUndecided(found),
    );
    const failed = runs.some(({ evidence }) => evidence.regressed);
    if (!undecided || failed || !finished || rounds >= MOST_FRESH_ROUNDS) return { finished, across, shard: null };
  }
}

/** Undefined unless a timing of changed native code is suspect, and its layout can be varied. */
async function confirmOverLayouts(plan: Plan, screening: Screening, play: Play): Promise<Played | undefined> {
  const runs = [...screening.suspects.keys()];
  const timed = runs.filter((run) => screening.suspects.get(run)?.timed);
  if (!plan.freshLayout || timed.length + screening.watched.length === 0) return undefined;
  const confirmed = await confirm(plan, screening, play);
  for (const { remarks } of timed.length > 0 ? timed : runs) remarks.add(confirmed ? MANY_LAYOUTS : ONE_LAYOUT);
  if (!confirmed) for (const { evidence } of runs) evidence.widenLimits();
  return confirmed;
}

function freshRatios(runs: BenchmarkRun[], measure: string, rounds: number): number[][] {
  const series = runs.map(({ evidence }) => evidence.fresh);
  const played = Math.min(rounds, Math.max(0, ...series.map(({ length }) => length)));
  return Array.from({ length: played }, (_, round) => series.flatMap((fresh) => fresh[round]?.get(measure) ?? []));
}

/**
 * What was confirmed may come from a benchmark that ran earlier in the same worker, or from stray files in the project.
 * So it is measured again, in the first of `plays` that can, and each regression in workers of its own.
 */
async function review(runs: BenchmarkRun[], plays: Play[]): Promise<void> {
  for (const run of runs.filter(({ evidence }) => evidence.regressed).slice(0, MOST_REVIEWED_ALONE)) run.isolate();
  const reviewed = runs.filter((run) => run.beginReview());
  if (reviewed.length === 0) return;
  for (const play of plays) if ((await play()) !== undefined) break;
  for (const { evidence, remarks } of reviewed) {
    if (evidence.endReview() && !evidence.regressed) remarks.add(OVERTURNED);
  }
}
