import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findingsOf } from "../../report/findings.ts";
import { allowedGrowth } from "../../result/growth.ts";
import type { BenchmarkResult, Counted, Result, Timed } from "../../result/result.ts";
import { statusOf } from "../../result/status.ts";
import { remove, textOf } from "../../system/files.ts";
import { stateFolder } from "../../trees/state.ts";
import { openCache, type RunnerCache } from "./cache.ts";
import type { Step } from "./step.ts";

/** Enough to reach back past a force push. */
const MOST_COMMITS = 200;

/** Marks, in the list, a push whose baseline could not be prepared or could run no benchmark. */
const UNCOMPARED = "?";

/** The commits that may be a push's baseline, for `c.push_base = :last_passed`. */
export class PassedCommits {
  private readonly cache: RunnerCache | undefined;
  private readonly series: string;
  private known: Promise<string[]> | undefined;

  /** @param shardsOf The project's folder in its repository, if shards and the job that merges them share the list. */
  constructor(
    private readonly step: Step,
    shardsOf?: string,
  ) {
    this.cache = openCache(step.job);
    this.series = JSON.stringify(shardsOf === undefined ? step.identity : [step.job.workflow, shardsOf]);
  }

  list(): Promise<string[]> {
    this.known ??= this.restore();
    return this.known;
  }

  /** Notes what a push's result means for the next push's baseline. */
  async record(head: string, result: Result, labelled: () => Promise<boolean>): Promise<void> {
    if (!this.cache) return;
    const known = await this.list();
    const entry = await entryFor(head, result, labelled, known[0]);
    if (!entry || entry === known[0]) return;
    await writeFile(this.file, [...new Set([entry, ...known])].slice(0, MOST_COMMITS).join("\n"));
    await this.cache.saveLatest([this.file], this.series);
  }

  private get file(): string {
    return join(stateFolder(this.step.job.workspace), "passed");
  }

  private async restore(): Promise<string[]> {
    remove(this.file);
    const found = await this.cache?.restoreLatest([this.file], this.series);
    return (found && textOf(this.file)?.split("\n")) || [];
  }
}

/** A push that is no clean pass leaves its own baseline in the list, which may have been empty. */
export async function entryFor(
  head: string,
  result: Result,
  labelled: () => Promise<boolean>,
  latest = "",
): Promise<string | null> {
  const { status, unprepared, benchmarks, baseline } = result;
  if (!baseline.commit) return null;
  const ranNone = benchmarks.length > 0 && statusOf(result) === "nothing_to_compare";
  if (unprepared === "baseline" || (ranNone && status !== "error")) {
    // Once may be an accident. After twice the baseline is of no more use, and the earlier push loses least.
    if (latest.startsWith(UNCOMPARED) && latest !== UNCOMPARED + head) return latest.slice(UNCOMPARED.length);
    return ranNone || status === "nothing_to_compare" ? UNCOMPARED + head : null;
  }
  if (status === "failed" || status === "error") return baseline.commit;
  const { accepted, noticed, improved, skipped, dropped } = findingsOf(result);
  const across = Object.values(result.across);
  // Against the old baseline these would fail again, leave room for a regression to hide in, or never be measured.
  // A broken or a removed benchmark fares the same against either baseline, and so has no say.
  const isOutdated =
    [accepted, improved, skipped, dropped].some(({ length }) => length > 0) ||
    noticed.some(({ readings }) => readings.some(({ state }) => state === "improved")) ||
    across.some((it) => it.accepted);
  const isCreeping = benchmarks.some(creeps) || across.some((it) => it.noticed);
  // A label that stayed among the compared commits would accept whatever came next.
  return isCreeping && !isOutdated && !(await labelled()) ? baseline.commit : head;
}

/**
 * Whether it passed, but was noticed, is surely slower or has used over half of what is allowed. Only growth that can
 * add up to a failure counts: not a first call's, a count's that never fails, or one that passed beyond its limit.
 */
function creeps({ timed, counted, noticed }: BenchmarkResult): boolean {
  const slows = ([measure, { median, interval, limit }]: [string, Timed]): boolean =>
    noticed.includes(measure) || median > (1 + limit) / 2 || (interval?.[0] ?? 0) > 1;
  const grows = ([measure, count]: [string, Counted]): boolean => {
    const [growth, allowed] = [count.candidate - count.baseline, allowedGrowth(count)];
    if (noticed.includes(measure)) return count.fails && growth <= allowed;
    return count.fails && growth > allowed / 2;
  };
  return Object.entries(timed).some(slows) || Object.entries(counted).some(grows);
}
