import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findingsOf } from "../report/findings.ts";
import { allowedGrowth } from "../result/growth.ts";
import type { BenchmarkResult, Counted, Result, Timed } from "../result/result.ts";
import { statusOf } from "../result/status.ts";
import { remove, textOf } from "../system/files.ts";
import { stateFolder } from "../trees/state.ts";
import type { Step } from "./step.ts";

/** The list keeps older commits too, because a force push may remove the newer ones from the branch. */
const MOST_COMMITS = 200;

/** Marks, in the list, a push whose baseline could not be prepared or could run no benchmark. */
const UNCOMPARED = "?";

/** The commits that may be a push's baseline, for `c.push_base = :last_passed`. */
export class PassedCommits {
  private readonly series: string;
  private known: Promise<string[]> | undefined;

  /** @param shardsOf The project's folder in its repository, if shards and the job that merges them share the list. */
  constructor(
    private readonly step: Step,
    shardsOf?: string,
  ) {
    this.series = JSON.stringify(shardsOf === undefined ? step.identity : [step.job.workflow, shardsOf]);
  }

  list(): Promise<string[]> {
    this.known ??= this.restore();
    return this.known;
  }

  /** Notes what a push's result means for the next push's baseline. */
  async record(head: string, result: Result, labelled: () => Promise<boolean>): Promise<void> {
    if (!this.step.cache) return;
    const known = await this.list();
    const entry = await entryFor(head, result, labelled, known[0]);
    if (!entry || entry === known[0]) return;
    await writeFile(this.file, [...new Set([entry, ...known])].slice(0, MOST_COMMITS).join("\n"));
    await this.step.cache.saveLatest([this.file], this.series);
  }

  private get file(): string {
    return join(stateFolder(this.step.job.workspace), "passed");
  }

  private async restore(): Promise<string[]> {
    remove(this.file);
    const found = await this.step.cache?.restoreLatest([this.file], this.series);
    return (found && textOf(this.file)?.split("\n")) || [];
  }
}

/**
 * The entry that a push adds to the list, or null for none. After a clean pass it is the push's own commit. Otherwise it
 * is the push's baseline, so that the next push is compared with the same commit.
 */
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
    // One failure of the baseline may be an accident. After two in a row it is replaced by the first of those two
    // pushes, which leaves the fewest changes unmeasured.
    if (latest.startsWith(UNCOMPARED) && latest !== UNCOMPARED + head) return latest.slice(UNCOMPARED.length);
    return ranNone || status === "nothing_to_compare" ? UNCOMPARED + head : null;
  }
  if (status === "failed" || status === "error") return baseline.commit;
  const { accepted, noticed, improved, skipped, dropped } = findingsOf(result);
  const across = Object.values(result.across);
  // Some results call for a new baseline. Against the old one, an accepted regression would fail again, an improvement
  // could hide a later regression, and a skipped or dropped benchmark would never be measured.
  // A broken or a removed benchmark fares the same against either baseline, so it is ignored here.
  const isOutdated =
    [accepted, improved, skipped, dropped].some(({ length }) => length > 0) ||
    noticed.some(({ readings }) => readings.some(({ state }) => state === "improved")) ||
    across.some((it) => it.accepted);
  const isCreeping = benchmarks.some(creeps) || across.some((it) => it.noticed);
  // The baseline also moves past a labelled pull request, whose label would otherwise accept every later regression.
  return isCreeping && !isOutdated && !(await labelled()) ? baseline.commit : head;
}

/**
 * Whether a benchmark passed, but grew in a way that could add up to a failure over several pushes: it was noticed, is
 * certainly slower, or used over half of its limit. First calls, counts that never fail and counts that were forgiven
 * beyond their limit cannot add up, and are ignored.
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
