import type { Progress } from "../progress.ts";
import {
  ACROSS_RISK,
  confirmAcross,
  type FreshRounds,
  RUN_RISK,
  screenAcross,
  suspectsAcross,
} from "../result/across.ts";
import type { Result } from "../result/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { Check } from "../stats/check.ts";
import { fewestObservations } from "../stats/intervals.ts";
import { benchmarkResult } from "./benchmark-result.ts";
import type { Contest } from "./contest.ts";
import { type Arena, playRounds } from "./rounds.ts";

export interface Stages {
  arenas: Arena[];
  contests: Contest[];
  settings: Pick<Settings, "confidence" | "warm" | "shard">;
  deadline: number;
  progress: Progress;
}

/** Of the time allowed, what screening may use before suspects get their turn. */
const SCREENING_SHARE = 0.8;

/** Fresh rounds for an across-the-board suspicion: the most, and how many are added at a time. */
const MOST_FRESH_ROUNDS = 48;
const FRESH_STEP = 6;

/** A shard cannot be asked for more once the merge suspects something, so it records this many in advance. */
const SHARD_FRESH_ROUNDS = 24;

/** Screens every benchmark, then confirms what looks slower. `finished` is false if time ran out. */
export async function playStages(stages: Stages): Promise<Pick<Result, "across" | "shard"> & { finished: boolean }> {
  const { contests, settings, deadline } = stages;
  const play = player(stages);
  const now = performance.now();
  let finished = await play("measuring", now + (deadline - now) * SCREENING_SHARE);
  let { screened, watched } = lookAcross(stages);
  if (!finished && watched.length === 0 && contests.flatMap(suspectsOf).length === 0) {
    finished = await play("measuring", deadline);
    ({ screened, watched } = lookAcross(stages));
  }

  const sharesRisk = settings.shard !== undefined || watched.length > 0;
  beginConfirmation(contests, (RUN_RISK - (sharesRisk ? ACROSS_RISK : 0)) / (settings.shard?.count ?? 1));

  const judged = (measure: string): Contest[] =>
    contests.filter((contest) => !contest.ending && contest.ledger.lines.has(measure));
  for (let rounds = settings.shard ? SHARD_FRESH_ROUNDS : fewestObservations(ACROSS_RISK); ; rounds += FRESH_STEP) {
    for (const contest of watched.flatMap(judged)) contest.freshWanted = rounds;
    finished = (await play("confirming", deadline)) && finished;
    if (!finished) for (const contest of contests) contest.abandonIfSlower();
    const fresh: FreshRounds = Object.fromEntries(
      watched.map((measure) => [measure, freshRatios(judged(measure), measure, rounds)]),
    );
    // A shard's own verdict would spend the run's risk once more, so it leaves the question to the merge.
    if (settings.shard) return { finished, across: {}, shard: { ...settings.shard, rounds: fresh } };
    const across = confirmAcross(screened, fresh, settings.confidence);
    const undecided = watched.some((measure) => across[measure]?.verdict === "unsettled");
    const failed = contests.some(({ ledger }) => ledger.regressed);
    if (!undecided || failed || !finished || rounds >= MOST_FRESH_ROUNDS) return { finished, across, shard: null };
  }
}

/** Each timing's standing over all benchmarks, and the timings that need fresh rounds. */
function lookAcross({ contests, settings }: Stages): { screened: Result["across"]; watched: string[] } {
  const screened = screenAcross(contests.map(benchmarkResult), settings.confidence);
  const leaning = Object.entries(screened).flatMap(([measure, { median, limit }]) => (median > limit ? measure : []));
  return { screened, watched: settings.shard ? leaning : suspectsAcross(screened) };
}

/** Divides `risk` among the suspects. */
function beginConfirmation(contests: Contest[], risk: number): void {
  const suspects = contests.map(suspectsOf);
  const each = risk / Math.max(1, suspects.flat().length);
  for (const [index, contest] of contests.entries()) contest.beginConfirmation(suspects[index] ?? [], each);
}

function suspectsOf({ ending, doubt, ledger }: Contest): Check[] {
  return ending || doubt ? [] : ledger.suspects;
}

function freshRatios(contests: Contest[], measure: string, rounds: number): number[][] {
  const played = Math.min(rounds, Math.max(0, ...contests.map(({ fresh }) => fresh.length)));
  return Array.from({ length: played }, (_, round) =>
    contests.flatMap(({ fresh }) => fresh[round]?.get(measure) ?? []),
  );
}

function player({
  arenas,
  contests,
  settings,
  progress,
}: Stages): (stage: "measuring" | "confirming", deadline: number) => Promise<boolean> {
  let rounds = 0;
  return (stage, deadline) =>
    playRounds(arenas, contests, {
      warm: settings.warm,
      deadline,
      onRound: () => {
        rounds += 1;
        const settled = contests.filter((contest) => contest.needs === 0).length;
        progress({ type: "round", stage, rounds, settled, total: contests.length });
      },
    });
}
