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
import type { Contest } from "./contest.ts";
import { FirstCalls } from "./first-call.ts";
import type { Suspects } from "./ledger.ts";
import { type Play, Players, type Stages } from "./players.ts";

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
  "It looked slower among the other benchmarks in your checkout, but not on a clean copy of the project. " +
  "The difference came from another benchmark, or from `.git`, `tmp/duel` or untracked files.";

/** `finished` is false if time ran out. */
type Played = Pick<Result, "across" | "shard"> & { finished: boolean };

/** What screening leaves to fresh rounds. */
interface Screening {
  suspects: Map<Contest, Suspects>;
  /** Each timing's standing over all benchmarks, and the timings for which that needs fresh rounds. */
  screened: Result["across"];
  watched: string[];
}

/** Screens every benchmark, confirms what looks slower on fresh rounds, and gives what was confirmed a second look. */
export async function playStages(stages: Stages): Promise<Played> {
  const { contests, deadline } = stages;
  const players = new Players(stages);
  const now = performance.now();
  let finished = await players.screen(now + (deadline - now) * SCREENING_SHARE);
  let screening = screeningOf(stages);
  if (!finished && screening.watched.length === 0 && failingIn(screening) === 0) {
    finished = await players.screen(deadline);
    screening = screeningOf(stages);
  }
  suspectFirstCalls(stages);

  const overLayouts = await confirmOverLayouts(stages, screening, players.overLayouts);
  // A slowdown across the board gets no second look, so it is confirmed on the clean copy in the first place.
  const confirmed =
    overLayouts ??
    (screening.watched.length > 0 ? await confirm(stages, screening, players.inCleanCopy) : undefined) ??
    ((await confirm(stages, screening, players.inCheckout)) as Played);
  if (!finished || !confirmed.finished) for (const contest of contests) contest.abandonIfSlower();
  if (confirmed.finished)
    await review(contests, overLayouts ? [players.overLayouts] : [players.inCleanCopy, players.onTrial]);
  return { ...confirmed, finished: finished && confirmed.finished };
}

function screeningOf({ contests, settings, freshLayout }: Stages): Screening {
  const screened = screenAcross(contests.map(benchmarkResult), settings.confidence);
  // Rounds that are recorded in advance are not worth a build each, just to notice something.
  const leaning = Object.entries(screened).filter(
    ([, { median, limit, notice }]) => median > (freshLayout ? limit : (notice ?? limit)),
  );
  return {
    suspects: new Map(contests.map((contest) => [contest, contest.ending ? NO_SUSPECTS : contest.ledger.suspects])),
    screened,
    watched: settings.shard ? leaning.map(([measure]) => measure) : suspectsAcross(screened),
  };
}

function failingIn({ suspects }: Screening): number {
  return [...suspects.values()].flatMap(({ failing }) => failing).length;
}

function suspectFirstCalls({ contests, settings }: Stages): void {
  const judged = contests.flatMap(({ ending, firstCalls, ledger }) => {
    const ratios = ["cpu", "wall"].flatMap((name) => ledger.lines.get(name)?.usual.limit.evidence.median ?? []);
    return ending || ratios.length === 0 ? [] : { firstCalls, usual: Math.max(...ratios) };
  });
  FirstCalls.confirmLikeliest(judged, riskOf(settings.confidence));
  for (const contest of contests) if (contest.firstCalls.needs > 0) contest.company = "none";
}

/** Puts every suspicion to fresh rounds, which share the run's risk. Undefined if `play` could not play them. */
async function confirm({ contests, settings }: Stages, screening: Screening, play: Play): Promise<Played | undefined> {
  const { suspects, screened, watched } = screening;
  const sharesRisk = settings.shard !== undefined || watched.length > 0;
  const risk = (RUN_RISK - (sharesRisk ? ACROSS_RISK : 0)) / (settings.shard?.count ?? 1);
  const each = risk / Math.max(1, failingIn(screening));
  for (const [contest, own] of suspects) contest.beginConfirmation(own, each);

  const judged = (measure: string): Contest[] =>
    contests.filter((contest) => !contest.ending && contest.ledger.lines.has(measure));
  for (let rounds = settings.shard ? SHARD_FRESH_ROUNDS : fewestObservations(ACROSS_RISK); ; rounds += FRESH_STEP) {
    for (const contest of watched.flatMap(judged)) contest.freshWanted = rounds;
    const finished = await play();
    if (finished === undefined) return undefined;
    const fresh: FreshRounds = Object.fromEntries(
      watched.map((measure) => [measure, freshRatios(judged(measure), measure, rounds)]),
    );
    // A shard's own verdict would spend the run's risk once more, so it leaves the question to the merge.
    if (settings.shard) return { finished, across: {}, shard: { ...settings.shard, rounds: fresh } };
    const across = confirmAcross(screened, fresh, settings.confidence);
    const undecided = Object.entries(across).some(
      ([measure, found]) => watched.includes(measure) && isUndecided(found),
    );
    const failed = contests.some(({ ledger }) => ledger.regressed);
    if (!undecided || failed || !finished || rounds >= MOST_FRESH_ROUNDS) return { finished, across, shard: null };
  }
}

/** Undefined unless a timing of changed native code is suspect, and its layout can be varied. */
async function confirmOverLayouts(stages: Stages, screening: Screening, play: Play): Promise<Played | undefined> {
  const { contests, freshLayout } = stages;
  const timed = contests.filter((contest) => screening.suspects.get(contest)?.timed);
  if (!freshLayout || timed.length + screening.watched.length === 0) return undefined;
  const confirmed = await confirm(stages, screening, play);
  for (const { notes } of timed.length > 0 ? timed : contests) notes.add(confirmed ? MANY_LAYOUTS : ONE_LAYOUT);
  if (!confirmed) for (const line of contests.flatMap(({ ledger }) => [...ledger.lines.values()])) line.widenLimit();
  return confirmed;
}

function freshRatios(contests: Contest[], measure: string, rounds: number): number[][] {
  const played = Math.min(rounds, Math.max(0, ...contests.map(({ fresh }) => fresh.length)));
  return Array.from({ length: played }, (_, round) =>
    contests.flatMap(({ fresh }) => fresh[round]?.get(measure) ?? []),
  );
}

/**
 * What was confirmed may come from a benchmark that ran earlier in the same worker, or from what only a checkout has.
 * So it is measured again, in the first of `plays` that can, and each regression in workers of its own.
 */
async function review(contests: Contest[], plays: Play[]): Promise<void> {
  const regressed = contests.filter(({ ledger }) => ledger.regressed);
  for (const contest of regressed.slice(0, MOST_REVIEWED_ALONE)) contest.company = "none";
  const reviewed = contests.filter((contest) => contest.beginReview());
  if (reviewed.length === 0) return;
  for (const play of plays) if ((await play()) !== undefined) break;
  for (const { ledger, notes } of reviewed) if (ledger.endReview()) notes.add(OVERTURNED);
}
