import type { Profile } from "../../causes/passes.ts";
import type { Judged } from "../../engine/judge.ts";
import { allOf, findingsOf } from "../../report/findings.ts";
import { SETTINGS } from "../../settings/table.ts";
import type { Sides } from "../../sides.ts";
import { secondsSince } from "../../system/clock.ts";
import type { Comparison } from "../comparison.ts";
import type { Definition } from "../definition.ts";
import type { WorkerPair } from "./pair.ts";

type ProfiledPair = Pick<WorkerPair, "open" | "profile" | "close" | "stop">;

/** More findings than this have a common cause, which the first ones will show. */
const MOST_EXPLAINED = 40;

/** The largest findings get detailed flame graphs. The others get small ones, which keeps a result's size down. */
const GRAPHS = { detailed: 8, frames: 200, fewerFrames: 40 };

/**
 * Unless the user sets a budget, a long iteration gets more than the usual one: the time of this many iterations, which
 * is enough for a trace. All that extra time together stays within a share of the run so far.
 */
const EXTRA = { iterations: 150, shareOfRun: 0.15 };

/**
 * Profiles each benchmark that regressed, and then those that were noticed, the largest first, to fill in their causes
 * and flame graphs. Whatever goes wrong here only leaves them out.
 */
export async function explainFindings(
  judged: Judged<Definition>[],
  startPair: () => Promise<ProfiledPair>,
  { versions, changed, settings, deadline, progress, html }: Comparison,
): Promise<void> {
  const grown = new Map(
    judged.filter(({ result }) => result.regressed.length + result.noticed.length > 0).map((it) => [it.result, it]),
  );
  const findings = allOf(findingsOf({ benchmarks: [...grown.keys()] }))
    .flatMap(({ benchmark }) => grown.get(benchmark) ?? [])
    .slice(0, MOST_EXPLAINED);
  if (findings.length === 0 || settings.causes === 0) return;
  progress({ type: "step", text: "Looking for causes" });
  const { findCauses, findStatements } = await import("../../causes/causes.ts");
  const usual = settings.causes ?? SETTINGS.causes.usual;
  const spare = settings.causes === undefined ? (EXTRA.shareOfRun * performance.now()) / 1000 : 0;
  const profiler = new Profiler(startPair, usual);
  // Graphs have a budget of their own, so that they take nothing from the causes of later findings.
  const [forCauses, forGraphs] = [new Budget(profiler, usual, spare), new Budget(profiler, usual, spare)];
  for (const [index, finding] of findings.entries()) {
    if (performance.now() > deadline) break;
    const { result, elapsed } = finding;
    const isDetailed = index < GRAPHS.detailed;
    // A benchmark that passes takes no longer, unless the user asked for a report of this very run.
    const illustrates = isDetailed && (result.passed ? html === "always" : html !== undefined);
    const inquiry = {
      ...{ versions, changed, benchmark: result, elapsed, ...forCauses.grant(finding) },
      mostFrames: isDetailed ? GRAPHS.frames : GRAPHS.fewerFrames,
      illustration: illustrates ? forGraphs.grant(finding) : undefined,
    };
    result.statements = await findStatements(inquiry);
    Object.assign(result, await findCauses(inquiry));
  }
  await profiler.stop();
}

/** Gives each finding the `usual` seconds, and one with long iterations some of the `spare` ones. */
class Budget {
  /** The seconds that the latest finding has used. */
  private used = 0;

  constructor(
    private readonly profiler: Profiler,
    private readonly usual: number,
    private spare: number,
  ) {}

  grant({ benchmark, result, elapsed }: Judged<Definition>): { profile: Profile; seconds: number } {
    const { profiler, usual } = this;
    this.spare = Math.max(0, this.spare - Math.max(0, this.used - usual));
    this.used = 0;
    return {
      seconds: Math.min(usual + this.spare, Math.max(usual, (EXTRA.iterations * elapsed) / 1e9 / result.n)),
      profile: (request, firstCall) => {
        const before = profiler.seconds;
        return profiler.profile(benchmark, request, firstCall).finally(() => {
          this.used += profiler.seconds - before;
        });
      },
    };
  }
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
