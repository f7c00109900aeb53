import type * as z from "zod";
import type { Batch, Pair, Reply } from "../../engine/runner.ts";
import { randomTurns } from "../../engine/turns.ts";
import { bothSides, bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import { within } from "../../system/processes.ts";
import type { Definition } from "../definition.ts";
import { emptyAnswer, type Loaded, profileAnswer, type Request, randomSeed, samplesAnswer } from "./protocol.ts";
import { type Answer, replyOf, type Worker } from "./worker.ts";

export interface PairOptions {
  timeout: number;
  /** The core to sample on, or null for any. */
  core: number | null;
  /** Whether `open` measures the first call's memory. */
  peak: boolean;
  /** Whether the files that this benchmark's first call loads are still to be seen. */
  unchecked(benchmark: Definition): boolean;
  /** Sees every answer, and may stop the run by throwing. */
  inspect(side: Side, answer: Answer<unknown>): void;
  /** Kills the workers and releases what was prepared for them. */
  release(): Promise<void>;
}

/** Seconds for a worker's own clean-up, after which it is killed. */
const CLEAN_UP = 10;

const NO_NEWS = { stalled: false, loaded: [], whole: {} };

/** Two workers that take turns. */
export class WorkerPair implements Pair<Definition> {
  private loads: Sides<Answer<Loaded>> | undefined;
  private stopping: Promise<void> | undefined;

  constructor(
    private readonly workers: Sides<Worker>,
    private readonly options: PairOptions,
  ) {}

  async load<Body extends Loaded>(
    request: (side: Side) => Request,
    body: z.ZodType<Body>,
  ): Promise<Sides<Answer<Body>>> {
    const { timeout } = this.options;
    const loads = await bothSides(async (side) => {
      const worker = this.workers[side];
      return this.inspected(side, (await within(timeout, worker.ask(request(side), body))) ?? worker.hung(timeout));
    });
    this.loads = loads;
    return loads;
  }

  /** @param calling False leaves the first call to a profile. */
  async open(benchmark: Definition, calling = true): Promise<Sides<Reply>> {
    const { peak, unchecked } = this.options;
    const { name, file } = benchmark;
    const request = { name, file, seed: randomSeed(), peak, listLoaded: unchecked(benchmark) };
    const replies = await this.takeTurns(randomTurns(Number(calling), Math.random), (turns) => ({
      op: "open",
      ...request,
      turns,
      collector: "on",
    }));
    const error = replies.baseline.state === "failed" ? this.baselineLoadError(benchmark) : undefined;
    return error ? { ...replies, baseline: { state: "failed", error, raised: true } } : replies;
  }

  sample(
    _benchmark: Definition,
    { n, turns, collector, discarded = 0, exact, emptyCache }: Batch,
  ): Promise<Sides<Reply>> {
    return this.takeTurns(turns, (turns) => ({
      op: "sample",
      n,
      discarded,
      exact,
      emptyCache,
      core: this.options.core,
      turns,
      collector,
    }));
  }

  async close(): Promise<Sides<Reply>> {
    const answers = await this.exchange(() => ({ op: "close" }), emptyAnswer);
    return bySide((side) => {
      const answer = answers[side];
      return answer.state === "done" ? { state: "done", samples: [] } : replyOf(answer);
    });
  }

  /** What each side's profiler says of the open benchmark. */
  async profile(request: object): Promise<Sides<unknown>> {
    const answers = await this.exchange(() => ({ op: "profile", request }), profileAnswer);
    return bySide((side) => {
      const answer = answers[side];
      if (answer.state !== "done") throw new Error(answer.error);
      return answer.body.profile;
    });
  }

  stop(): Promise<void> {
    this.stopping ??= bothSides((side) => this.workers[side].dismiss(CLEAN_UP)).then(this.options.release);
    return this.stopping;
  }

  private async takeTurns(turns: Side[], request: (mine: boolean[]) => Request): Promise<Sides<Reply>> {
    const answers = await this.exchange((side) => request(turns.map((turn) => turn === side)), samplesAnswer);
    return bySide((side): Reply => {
      const [answer, load] = [answers[side], this.loads?.[side]];
      if (answer.state !== "done") return replyOf(answer);
      const liveObjects = load?.state === "done" ? load.body.liveObjects : 0;
      const { samples, runtime } = answer.body;
      return { state: "done", samples, runtime: runtime && { ...runtime, liveObjects } };
    });
  }

  /**
   * Asks both workers. Each may wait a whole timeout for the other before its own work starts, so the first answer
   * gets two timeouts. The second gets one more, unless the first says that it has had its time.
   */
  async exchange<Body>(request: (side: Side) => object, body: z.ZodType<Body>): Promise<Sides<Answer<Body>>> {
    const { timeout } = this.options;
    const load = this.loads?.baseline;
    // A baseline that was lost as it loaded can run nothing, and the candidate goes on alone.
    const absent = load?.state === "lost" && { state: "failed" as const, error: load.error, ...NO_NEWS };
    const answers: Partial<Sides<Answer<Body>>> = absent ? { baseline: absent } : {};
    const asked = SIDES.filter((side) => !answers[side]).map(async (side) => {
      answers[side] = await this.workers[side].ask(request(side), body);
      return side;
    });
    const first = await within(2 * timeout, Promise.race(asked));
    const answer = first && answers[first];
    if (first && !(answer?.state !== "lost" && answer?.stalled)) await within(timeout, Promise.all(asked));
    return bySide((side) => this.inspected(side, answers[side] ?? this.workers[side].hung(timeout)));
  }

  private inspected<Body>(side: Side, answer: Answer<Body>): Answer<Body> {
    this.options.inspect(side, answer);
    return answer;
  }

  /** Why the baseline does not have this benchmark, if that is the trouble. */
  private baselineLoadError({ file }: Definition): string | undefined {
    const load = this.loads?.baseline;
    return load?.state === "done" ? load.body.failures.find((failure) => failure.file === file)?.error : load?.error;
  }
}
