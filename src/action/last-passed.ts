import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findingsOf } from "../report/findings.ts";
import type { BenchmarkResult, Counted, Result } from "../result/result.ts";
import { statusOf } from "../result/status.ts";
import { remove, textOf } from "../system/files.ts";
import { stateFolder } from "../versions/state.ts";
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
async function entryFor(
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
  const { accepted, improved, skipped } = findingsOf(result);
  // Against the old baseline these would fail again, leave room for a regression to hide in, or never be measured.
  const isOutdated =
    [accepted, improved, skipped].some(({ length }) => length > 0) ||
    Object.values(result.across).some((it) => it.accepted);
  // A label that stayed among the compared commits would accept whatever came next.
  return benchmarks.some(creeps) && !isOutdated && !(await labelled()) ? baseline.commit : head;
}

/** Whether it passed, but is surely slower or has used over half of what is allowed. */
function creeps({ timed, counted }: BenchmarkResult): boolean {
  const allowed = ({ baseline, tolerance, n, allowance, limit }: Counted): number =>
    Math.max(tolerance * n + allowance, baseline * ((limit ?? 1) - 1));
  return (
    Object.values(timed).some(({ median, interval, limit }) => median > (1 + limit) / 2 || (interval?.[0] ?? 0) > 1) ||
    Object.values(counted).some((count) => count.candidate - count.baseline > allowed(count) / 2)
  );
}
