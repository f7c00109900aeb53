import type { Evidence } from "./evidence.ts";
import { callsOf, joined, type Sampled, sampledAfter } from "./observation.ts";
import type { Random } from "./plan.ts";
import { wantsLongRound } from "./round-parts.ts";
import type { Abilities } from "./runner.ts";
import type { Sampler } from "./sampler.ts";
import type { Sizing } from "./sizing.ts";

// A fresh worker that takes a few samples sees only a benchmark's first calls. A long round looks further along.

/** Enough to meet, twice, a cost that comes once in 200 calls. They are made wherever each side needs only `LONG_NS`. */
export const LONG_CALLS = 400;
const LONG_NS = 125_000_000;

/** Where those cost too much: enough for a wait in one call of 20, or one expensive input among 16 in rotation. */
export const FEWEST_LONG_CALLS = 20;
/** They are made for calls of 50 ms, with room for a slow machine, unless hooks make them take far longer. */
const LONGEST_CALL_NS = 75_000_000;
const LONGEST_WITH_HOOKS_NS = 500_000_000;
/** On a busy machine, a call may queue for a core for this many times its CPU time. That must not cost it its long round. */
const QUEUEING = 9;
/** A suspect's rounds may take this many times `LONG_NS` to get nearer to `LONG_CALLS`. */
const CONFIRMING_TIMES = 4;

/** Only their total matters, so they are made in longer samples, which waste less on taking turns. */
const LONG_SAMPLE_NS = 2_000_000;
const FEWEST_SAMPLES = 6;

/** The most that a suspect is warmed up for, unless its cost was seen to fade. */
const SUSPECT_WARMING_NS = 10_000_000;

export type Pace = Pick<Sizing, "n" | "length" | "elapsed" | "cpu">;

/** How many consecutive calls a long round would make now. */
export function longCalls(sizing: Sizing, evidence: Evidence, random: Random): number {
  const owed = owedCalls(sizing);
  if (owed === 0 || !evidence.isConfirming || !wantsLongRound(evidence)) return owed;
  // A cost that only moved, say to more frequent and smaller batches, evens out over as many calls as there is time for.
  const affordable = affordableCalls(sizing);
  const most = Math.max(affordable, Math.min(LONG_CALLS, CONFIRMING_TIMES * affordable));
  return Math.max(owed, most * (1 - random() / 2));
}

export function consecutiveCalls(sampled: Sampled, { restartsCalls }: Abilities): number {
  return restartsCalls ? sampled.n : callsOf(sampled);
}

/** A long round in which each sample makes all of the calls. */
export async function takeLongAtOnce(sampler: Sampler, sizing: Sizing, calls: number): Promise<Sampled> {
  const n = Math.ceil(calls);
  const count = Math.min(Math.ceil(affordableCalls(sizing) / n), FEWEST_SAMPLES);
  // The heap grows to fit the first of them.
  return sampledAfter(Number(count > 1), await sampler.take(n, count, sizing.collector), n);
}

/** @param usual The samples just taken, which it carries on from if its own are of the same size. */
export async function takeLong(sampler: Sampler, sizing: Sizing, calls: number, usual: Sampled): Promise<Sampled> {
  const asUsual = Math.ceil(calls / sizing.n);
  const count = Math.min(asUsual, Math.max(FEWEST_SAMPLES, Math.ceil((asUsual * sizing.length) / LONG_SAMPLE_NS)));
  const n = Math.ceil(calls / count);
  if (n === usual.n)
    return joined(usual, await sampler.take(n, Math.ceil((calls - callsOf(usual)) / n), sizing.collector));
  // The heap grows to fit the first of them.
  return sampledAfter(1, await sampler.take(n, 1 + Math.ceil(calls / n), sizing.collector), n);
}

/**
 * Makes a random number of calls before a suspect is measured, so that what only its first calls cost, such as filling
 * a cache, is not confirmed round after round.
 */
export async function warmSuspect(sampler: Sampler, evidence: Evidence, sizing: Sizing): Promise<void> {
  if (!evidence.isConfirming) return;
  const fades = evidence.byMeasure.some((measured) => measured.fades);
  const byTime = ((fades ? LONG_NS : SUSPECT_WARMING_NS) * (1 - sampler.random() / 2)) / sizing.elapsed;
  const owed = owedCalls(sizing);
  // A total of few calls cannot outweigh what the first of them cost.
  const passesOwed = fades || (owed < LONG_CALLS && wantsLongRound(evidence));
  const samples = Math.floor(passesOwed ? Math.max(byTime, owed / sizing.n) : byTime);
  if (samples > 0) await sampler.take(sizing.n, 1, "on", samples - 1);
}

export function owedCalls(sizing: Pace): number {
  const { n, length, elapsed, cpu } = sizing;
  if (affordableCalls(sizing) >= LONG_CALLS) return LONG_CALLS;
  const ifIdle = (ns: number): number => Math.max(cpu, ns - QUEUEING * cpu) / n;
  return ifIdle(length) <= LONGEST_CALL_NS && ifIdle(elapsed) <= LONGEST_WITH_HOOKS_NS ? FEWEST_LONG_CALLS : 0;
}

function affordableCalls({ n, length, elapsed }: Pace): number {
  return n * Math.min(LONG_NS / length, (2 * LONG_NS) / elapsed);
}
