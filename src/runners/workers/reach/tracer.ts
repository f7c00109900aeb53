import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Trace } from "../../../engine/runner.ts";
import type { ChangedCode, ChangedSource } from "../../../reach/changed-code.ts";
import { changedFileOf } from "../../../reach/changed-file.ts";
import { mergeChangedFiles } from "../../../result/reach.ts";
import type { ChangedFile } from "../../../result/result.ts";
import type { Comparison } from "../../comparison.ts";
import type { Definition } from "../../definition.ts";
import type { Reached } from "../../runner.ts";
import type { FollowableFiles, Tracing } from "../workers.ts";
import type { FollowedFile } from "./protocol.ts";
import { isApart, TracingWorker } from "./tracing-worker.ts";

/** Finds out which changed lines the benchmarks of one comparison run. Each is traced only once. */
export class Tracer {
  private readonly followed: ChangedSource[];
  /** By the benchmark's name. Undefined where it was tried in vain. */
  private readonly traces = new Map<string, Trace | undefined>();
  private readonly ran = new Map<ChangedSource, number[]>();
  /** From each worker that lived to the end, the lines that it missed in each followed file. */
  private readonly missed: (number[] | null)[][] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private worker?: TracingWorker;
  private isStopped = false;

  constructor(
    private readonly comparison: Comparison,
    private readonly tracing: Tracing | undefined,
  ) {
    this.followed = tracing ? followedSources(comparison.code, tracing) : [];
  }

  /**
   * What the engine may rely on. With no line to follow there are no samples, which are what would show a change that
   * acts from a distance, such as a newer gem.
   */
  async trace<Own extends Definition>(benchmarks: Own[]): Promise<Map<Own, Trace>> {
    await this.traceOnce(benchmarks);
    return new Map(this.followed.length > 0 || this.comparison.code?.isCosmetic ? this.known(benchmarks) : []);
  }

  async reach(benchmarks: Definition[]): Promise<Reached> {
    await this.traceOnce(benchmarks);
    const reached = new Map(this.known(benchmarks).map(([{ name }, trace]) => [name, trace.reached]));
    // One that has failed since is not asked about, but its lines are counted.
    for (const [name, trace] of this.traces) if (trace?.reached) reached.set(name, true);
    return { reached, files: [...this.traces.values()].some(Boolean) ? this.changedFiles() : null };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.worker?.stop();
    await this.queue;
  }

  /** A benchmark that ran none of the lines that were followed may have run one that was not. */
  private known<Own extends Definition>(benchmarks: Own[]): [Own, Trace][] {
    const { code, freshLayout } = this.comparison;
    const isWhole =
      !freshLayout &&
      code?.files.every((source) => this.canFollow(source)) &&
      !this.missed.some((lists) => lists.includes(null));
    return benchmarks.flatMap((benchmark): [Own, Trace][] => {
      const trace = this.traces.get(benchmark.name);
      return trace && (trace.reached || isWhole) ? [[benchmark, trace]] : [];
    });
  }

  private canFollow(source: ChangedSource): boolean {
    return this.tracing?.canFollow(source) ?? false;
  }

  private changedFiles(): ChangedFile[] | null {
    const accountOf = (lists: (number[] | null)[]): ChangedFile[] =>
      (this.comparison.code?.files ?? []).map((source) => {
        const missed = this.followed.includes(source)
          ? lists[this.followed.indexOf(source)]
          : this.canFollow(source) && [];
        return changedFileOf(source, missed ? { ran: this.ran.get(source) ?? [], missed } : undefined);
      });
    return mergeChangedFiles(...(this.followed.length > 0 ? this.missed : [[]]).map(accountOf));
  }

  private traceOnce(benchmarks: Definition[]): Promise<unknown> {
    const {
      comparison: { code, baselineMissing },
      tracing,
    } = this;
    if (!code || baselineMissing || !tracing) return this.queue;
    const fresh = benchmarks.filter(({ name }) => !this.traces.has(name));
    const foregone =
      this.followed.length > 0 ? undefined : { reached: false, samples: [], calls: Number.POSITIVE_INFINITY };
    for (const { name } of fresh) this.traces.set(name, foregone);
    if (foregone) return this.queue;
    // A file that is loaded apart needs a worker to itself.
    const fileOf = (benchmark: Definition): string | null => (isApart(benchmark) ? benchmark.file : null);
    for (const file of new Set(fresh.map(fileOf))) {
      const together = fresh.filter((benchmark) => fileOf(benchmark) === file);
      this.queue = this.queue.then(() => this.traceTogether(together, tracing)).catch(() => {});
    }
    return this.queue;
  }

  /** When a benchmark takes its worker down, a new one goes on with the rest. */
  private async traceTogether(benchmarks: Definition[], tracing: Tracing): Promise<void> {
    if (this.isStopped || performance.now() >= this.comparison.deadline) return;
    const { root } = this.comparison.versions.candidate;
    const files = this.followed.map((source) => followedFile(source, root, tracing));
    const worker = new TracingWorker(this.comparison);
    this.worker = worker;
    const rest = [...benchmarks];
    try {
      if (!(await worker.load(files, tracing))) return;
      while (worker.isAlive && rest.length > 0) await this.traceIn(worker, rest.shift() as Definition);
      const missed = await worker.missed();
      if (missed) this.missed.push(missed);
      if (missed || benchmarks.length === 0) return;
    } finally {
      await worker.stop();
    }
    await this.traceTogether(rest, tracing);
  }

  private async traceIn(worker: TracingWorker, benchmark: Definition): Promise<void> {
    const { trace, ran = [] } = await worker.trace(benchmark);
    this.traces.set(benchmark.name, trace);
    for (const [index, source] of this.followed.entries()) {
      this.ran.set(source, [...(this.ran.get(source) ?? []), ...(ran[index] ?? [])]);
    }
  }
}

export function followedSources(code: ChangedCode | undefined, files: FollowableFiles): ChangedSource[] {
  return code?.files.filter((source) => files.canFollow(source) && source.lines.length > 0) ?? [];
}

export function followedFile(source: ChangedSource, root: string, files: FollowableFiles): FollowedFile {
  return { path: realpathSync(join(root, source.file)), lines: source.lines, ...files.detailsOf?.(source) };
}
