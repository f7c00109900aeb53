import type { Trace } from "../../../engine/runner.ts";
import type { ChangedSource } from "../../../reach/changed-code.ts";
import { mergeChangedFiles } from "../../../result/reach.ts";
import type { ChangedFile } from "../../../result/result.ts";
import type { Comparison } from "../../comparison.ts";
import type { Definition } from "../../definition.ts";
import type { Reached } from "../../runner.ts";
import { changedFilesOf, type Follower, type Following, followedSources, type Missed } from "./following.ts";

/** Finds out which changed lines the benchmarks of one comparison run. Each is traced only once. */
export class Tracer<Own extends Definition> {
  private readonly followed: ChangedSource[];
  /** By the benchmark's name. Undefined where it was tried in vain. */
  private readonly traces = new Map<string, Trace | undefined>();
  /** From each benchmark, the lines that it ran in each followed file. */
  private readonly ran: number[][][] = [];
  /** From each follower that lived to the end. */
  private readonly missed: Missed[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private follower?: Follower<Own>;
  private isStopped = false;

  /** @param following Undefined where lines cannot be followed. */
  constructor(
    private readonly comparison: Comparison,
    private readonly following: Following<Own> | undefined,
  ) {
    this.followed = following ? followedSources(comparison.code, following) : [];
  }

  /**
   * What the engine may rely on. With no line to follow there are no samples, which are what would show a change that
   * acts from a distance, such as a newer gem.
   */
  async trace<Each extends Own>(benchmarks: Each[]): Promise<Map<Each, Trace>> {
    await this.traceOnce(benchmarks);
    return new Map(this.followed.length > 0 || this.comparison.code?.isCosmetic ? this.known(benchmarks) : []);
  }

  async reach(benchmarks: Own[]): Promise<Reached> {
    await this.traceOnce(benchmarks);
    const reached = new Map(this.known(benchmarks).map(([{ name }, trace]) => [name, trace.reached]));
    // One that has failed since is not asked about, but its lines are counted.
    for (const [name, trace] of this.traces) if (trace?.reached) reached.set(name, true);
    return { reached, files: [...this.traces.values()].some(Boolean) ? this.changedFiles() : null };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.follower?.stop();
    await this.queue;
  }

  /** A benchmark that ran none of the lines that were followed may have run one that was not. */
  private known<Each extends Own>(benchmarks: Each[]): [Each, Trace][] {
    const { code, freshLayout } = this.comparison;
    const isWhole =
      !freshLayout &&
      code?.files.every((source) => this.following?.canFollow(source)) &&
      !this.missed.some((lists) => lists.includes(null));
    return benchmarks.flatMap((benchmark): [Each, Trace][] => {
      const trace = this.traces.get(benchmark.name);
      return trace && (trace.reached || isWhole) ? [[benchmark, trace]] : [];
    });
  }

  private changedFiles(): ChangedFile[] | null {
    const { comparison, following, followed, ran, missed } = this;
    const { code } = comparison;
    if (!code || !following) return null;
    const accounts = (followed.length > 0 ? missed : [[]]).map((lists) => changedFilesOf(code, following, ran, lists));
    return mergeChangedFiles(...accounts);
  }

  private traceOnce(benchmarks: Own[]): Promise<unknown> {
    const { comparison, following } = this;
    if (!comparison.code || comparison.baselineMissing || !following) return this.queue;
    const fresh = benchmarks.filter(({ name }) => !this.traces.has(name));
    const foregone =
      this.followed.length > 0 ? undefined : { reached: false, samples: [], calls: Number.POSITIVE_INFINITY };
    for (const { name } of fresh) this.traces.set(name, foregone);
    if (foregone) return this.queue;
    for (const group of new Set(fresh.map(following.groupOf))) {
      const together = fresh.filter((benchmark) => following.groupOf(benchmark) === group);
      const newFollower = (): Follower<Own> => following.follower(this.followed, group);
      this.queue = this.queue.then(() => this.traceTogether(together, newFollower)).catch(() => {});
    }
    return this.queue;
  }

  /** When a benchmark takes its follower down, a new one goes on with the rest. */
  private async traceTogether(benchmarks: Own[], newFollower: () => Follower<Own>): Promise<void> {
    if (this.isStopped || performance.now() >= this.comparison.deadline) return;
    const follower = newFollower();
    this.follower = follower;
    const rest = [...benchmarks];
    try {
      if (!(await follower.load())) return;
      while (follower.isAlive && rest.length > 0) await this.traceIn(follower, rest.shift() as Own);
      const missed = await follower.missed();
      if (missed) this.missed.push(missed);
      if (missed || benchmarks.length === 0) return;
    } finally {
      await follower.stop();
    }
    await this.traceTogether(rest, newFollower);
  }

  private async traceIn(follower: Follower<Own>, benchmark: Own): Promise<void> {
    const { trace, ran = [] } = await follower.trace(benchmark);
    this.traces.set(benchmark.name, trace);
    this.ran.push(ran);
  }
}
