import { messageOf } from "../failure.ts";
import { History } from "../history/course.ts";
import { type CompareWith, checkForDrift } from "../history/drift.ts";
import { Notes } from "../history/notes.ts";
import { hasFinding, withPast } from "../history/past.ts";
import { pushRecord } from "../history/record.ts";
import { redact } from "../report/redact.ts";
import type { BenchmarkResult, Result } from "../result/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { Checkout } from "./checkout.ts";
import { gitAccess } from "./git-access.ts";
import { isOnBranch } from "./job.ts";
import type { Step } from "./step.ts";

/**
 * Records a push to the main branch and checks it for drift. Any other run only reads the history, to show the past of
 * its findings. Whatever goes wrong is a warning, and the verdict is never changed.
 */
export async function applyHistory(
  step: Step,
  checkout: Checkout,
  result: Result,
  settings: Settings,
  compareWith: CompareWith,
): Promise<Result> {
  const { job } = step;
  const base = result.baseline.commit;
  if (!base || result.status === "error") return result;
  const isMain = job.trigger.kind === "push" && isOnBranch(job, settings.mainBranch ?? job.defaultBranch);
  const label = [result.settings.directory, step.variant(Boolean(settings.shard))].filter(Boolean).join(", ");
  const records = isMain && checkout.head === job.sha;
  const { env } = records ? await gitAccess(step, checkout.top, "push") : checkout;
  const keeper = new Keeper(step, new Notes(checkout.top, env), label);
  try {
    const benchmarks = records
      ? await keeper.record(checkout.head, base, result.benchmarks, compareWith)
      : await keeper.recall(base, result.benchmarks);
    return { ...result, benchmarks };
  } catch (error) {
    keeper.warn(`The history could not be read: ${messageOf(error)}`);
    return result;
  }
}

class Keeper {
  private readonly series: string;

  constructor(
    private readonly step: Step,
    private readonly notes: Notes,
    label: string,
  ) {
    this.series = this.blanked({ name: label }).name;
  }

  async recall(base: string, benchmarks: BenchmarkResult[]): Promise<BenchmarkResult[]> {
    if (!benchmarks.some(hasFinding)) return benchmarks;
    await this.notes.fetch();
    const history = new History(await this.read(base), this.series);
    return benchmarks.map((benchmark) => withPast(benchmark, history));
  }

  /** The push is recorded before drift is checked, so that a job that is cancelled meanwhile loses nothing. */
  async record(
    head: string,
    base: string,
    benchmarks: BenchmarkResult[],
    compareWith: CompareWith,
  ): Promise<BenchmarkResult[]> {
    const record = pushRecord(this.series, base, this.blanked(benchmarks));
    if (!record || !(await this.write(head, [record]))) return benchmarks;
    // What an earlier attempt at this job found is set aside, so that running it again reports the same drift.
    const commits = (await this.read(head)).map((it) => (it.commit === head ? { ...it, records: [record] } : it));
    const history = new History(commits, this.series);
    const { records, drifts, warnings } = await checkForDrift(history, benchmarks, base, compareWith);
    for (const warning of warnings) this.warn(warning);
    if (records.length > 0) await this.write(head, records);
    commits.at(-1)?.records.push(...records);
    const corrected = records.length > 0 ? new History(commits, this.series) : history;
    return benchmarks.map((benchmark) => withPast({ ...benchmark, drift: drifts.get(benchmark.name) }, corrected));
  }

  warn(message: string): void {
    this.step.warn(this.blanked(message));
  }

  private async read(head: string): Promise<History["commits"]> {
    const { commits, warnings } = await this.notes.read(head);
    for (const warning of warnings) this.warn(warning);
    return commits;
  }

  private async write(...args: Parameters<Notes["add"]>): Promise<boolean> {
    try {
      await this.notes.add(...args);
      return true;
    } catch (error) {
      this.warn(`The history could not be recorded. ${this.step.advice.cannotRecord}\n${messageOf(error)}`);
      return false;
    }
  }

  /** Anyone who can clone the repository can read its notes. */
  private blanked<T>(data: T): T {
    return redact(data, process.env, this.step.token);
  }
}
