import type { Judged } from "../../engine/judge.ts";
import { SETTINGS } from "../../settings/table.ts";
import type { Sides } from "../../sides.ts";
import { secondsSince } from "../../system/clock.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import type { WorkerPair } from "./pair.ts";

type ProfiledPair = Pick<WorkerPair, "open" | "profile" | "close" | "stop">;

/** More findings than this have a common cause, which the first ones will show. */
const MOST_EXPLAINED = 40;

/**
 * Unless the user sets a budget, a long iteration gets more than the usual one: the time of this many iterations, which
 * is enough for a trace. All that extra time together stays within a share of the run so far.
 */
const EXTRA = { iterations: 150, shareOfRun: 0.15 };

/**
 * Profiles each benchmark that regressed, and then those that were noticed, to fill in their causes. Whatever goes
 * wrong here only leaves them out.
 */
export async function explainFindings(
  judged: Judged<Definition>[],
  startPair: () => Promise<ProfiledPair>,
  { versions, changed, settings, deadline, progress }: Comparison,
): Promise<void> {
  const findings = judged
    .filter(({ result }) => result.regressed.length + result.noticed.length > 0)
    .sort((a, b) => Number(a.result.passed) - Number(b.result.passed))
    .slice(0, MOST_EXPLAINED);
  if (findings.length === 0 || settings.causes === 0) return;
  progress({ type: "step", text: "Looking for causes" });
  const { findCauses, findStatements } = await import("../../causes/causes.ts");
  const usual = settings.causes ?? SETTINGS.causes.usual;
  let spare = settings.causes === undefined ? (EXTRA.shareOfRun * performance.now()) / 1000 : 0;
  const profiler = new Profiler(startPair, usual);
  for (const { benchmark, result, elapsed } of findings) {
    if (performance.now() > deadline) break;
    const profile = (request: object, firstCall: boolean): Promise<Sides<unknown>> =>
      profiler.profile(benchmark, request, firstCall);
    const seconds = Math.min(usual + spare, Math.max(usual, (EXTRA.iterations * elapsed) / 1e9 / result.n));
    const inquiry = { versions, changed, benchmark: result, profile, elapsed, seconds };
    const before = profiler.seconds;
    result.statements = await findStatements(inquiry);
    result.causes = await findCauses(inquiry);
    spare = Math.max(0, spare - Math.max(0, profiler.seconds - before - usual));
  }
  await profiler.stop();
}

/**
 * One pair for all the profiles, started when the first is asked for. A failure or a first call needs another, which is
 * started only if the last one took at most `longestStart` seconds.
 */
class Profiler {
  /** The time that profiles have taken. */
  seconds = 0;
  private startSeconds = 0;
  private pair: ProfiledPair | undefined;
  private open: Definition | undefined;

  constructor(
    private readonly startPair: () => Promise<ProfiledPair>,
    private readonly longestStart: number,
  ) {}

  async profile(benchmark: Definition, request: object, firstCall: boolean): Promise<Sides<unknown>> {
    if ((firstCall || !this.pair) && this.startSeconds > this.longestStart) throw new Error("No time for another pair");
    try {
      if (firstCall) await this.stop();
      this.pair ??= await this.start();
      if (this.open !== benchmark) {
        if (this.open) await this.pair.close();
        await this.pair.open(benchmark, !firstCall);
        this.open = benchmark;
      }
      const began = performance.now();
      const answers = await this.pair.profile(request);
      this.seconds += secondsSince(began);
      return answers;
    } catch (error) {
      this.open = undefined;
      await this.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    if (this.open) await this.pair?.close();
    await this.pair?.stop();
    this.pair = this.open = undefined;
  }

  private async start(): Promise<ProfiledPair> {
    const began = performance.now();
    const pair = await this.startPair();
    this.startSeconds = secondsSince(began);
    return pair;
  }
}
