import * as z from "zod";
import type { Batch, Pair, Reply, RuntimeReport } from "../../engine/runner.ts";
import { randomTurns } from "../../engine/turns.ts";
import { SIDES, type Side, type Sides } from "../../sides.ts";
import { sum } from "../../stats/spread.ts";
import type { Definition } from "../definition.ts";
import type { LoneWorker } from "../workers/lone-worker.ts";
import { emptyAnswer, profileAnswer, randomSeed } from "../workers/protocol.ts";
import { type Answer, replyOf } from "../workers/worker.ts";
import type { NodeSide } from "./side.ts";
import { isCompiling, type Step, warmUp } from "./warm-up.ts";
import type { SampleRequest } from "./worker/protocol.ts";
import type { Measured } from "./worker/timing/measure.ts";

export interface NodePairOptions {
  core: number | null;
  hurried: boolean;
  /** The most seconds for warming one benchmark. */
  warm: number;
  /** Further flags for Node. */
  flags?: string[];
  /** Whether the files that this benchmark's first call loads are still to be seen. */
  unchecked?(benchmark: Definition): boolean;
}

const measuredAnswer = z.custom<Measured>();

/** The share of its usual calls after which a hurried JIT optimises a function. */
const HURRIED_PATIENCE = 1 / 4;

/** V8 counts bytes, and the engine counts objects. */
const BYTES_PER_OBJECT = 64;

const NOTHING: Reply = { state: "done", samples: [] };
const ABSENT: Reply = { state: "failed", error: "This side does not have the project.", raised: true };

/**
 * Two workers that take turns. They are started anew for each benchmark: V8 compiles a function for the arguments that it
 * has seen, so in a shared process a benchmark's speed would depend on those that ran before it.
 */
export class NodePair implements Pair<Definition> {
  private readonly workers = new Map<Side, Promise<LoneWorker>>();
  /** The first failure of each side since the benchmark was opened. */
  private failures: Partial<Sides<Reply>> = {};
  private isStopped = false;

  /** @param sides A side that is left out gets no worker, and fails every benchmark. */
  constructor(
    private readonly sides: Partial<Sides<NodeSide>>,
    private readonly options: NodePairOptions,
  ) {}

  /** Makes the first call, and then warms the JIT. @param calling False does neither. */
  async open(benchmark: Definition, calling = true): Promise<Sides<Reply>> {
    const { name, file } = benchmark;
    const { core, hurried, warm, flags, unchecked } = this.options;
    const patience = (hurried ? HURRIED_PATIENCE : 1) * 2 ** (Math.random() - 0.5);
    const launch = { core, flags, seed: randomSeed() };
    const order = randomTurns(1, Math.random);
    this.failures = {};
    for (const side of order) {
      if (this.isStopped) this.failures[side] = { state: "lost", error: "The worker was stopped." };
      else if (this.sides[side]) this.workers.set(side, this.sides[side].start(file ?? "", launch));
    }
    await this.askBoth({ op: "open", name, file, tuning: { patience, padding: Math.random() } }, emptyAnswer);
    if (!calling) return this.replies([]);
    const first = await this.takeTurns(order, { n: 1, listLoaded: unchecked?.(benchmark) });
    await warmUp((n) => this.warmStep(n), hurried, warm);
    return this.replies(first);
  }

  async sample(_benchmark: Definition, { n, turns, collector, discarded }: Batch): Promise<Sides<Reply>> {
    return this.replies(await this.takeTurns(turns, { n, collector, discarded }));
  }

  /** Ends the workers. They first run the rest of their files, which may clean up. */
  async close(): Promise<Sides<Reply>> {
    this.failures = {};
    await this.askBoth({ op: "close" }, emptyAnswer);
    await this.stopWorkers();
    return this.replies([]);
  }

  /** What each side's profiler says of the open benchmark. */
  async profile(request: object): Promise<Sides<unknown>> {
    const [baseline, candidate] = await this.askBoth({ op: "profile", request }, profileAnswer);
    if (!baseline || !candidate) throw new Error("A worker gave no profile.");
    return { baseline: baseline.profile, candidate: candidate.profile };
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.stopWorkers();
  }

  private async stopWorkers(): Promise<void> {
    await Promise.allSettled([...this.workers.values()].map(async (worker) => (await worker).stop()));
    this.workers.clear();
  }

  /** Both sides make the same calls, at the same time, as none of them counts. */
  private async warmStep(n: number): Promise<Step[]> {
    const answers = await this.askBoth({ op: "sample", n, collector: "held" }, measuredAnswer);
    return this.failures.baseline || this.failures.candidate ? [] : answers.flatMap((it) => it ?? []);
  }

  private async takeTurns(
    turns: Side[],
    request: SampleRequest & { listLoaded?: boolean },
  ): Promise<[Side, Measured][]> {
    const taken: [Side, Measured][] = [];
    for (const side of turns) {
      const measured = await this.ask(side, { op: "sample", ...request }, measuredAnswer);
      if (measured) taken.push([side, measured]);
    }
    return taken;
  }

  private askBoth<Body>(request: object, body: z.ZodType<Body>): Promise<(Body | undefined)[]> {
    return Promise.all(SIDES.map((side) => this.ask(side, request, body)));
  }

  /** Undefined if the side has no worker, or has failed. */
  private async ask<Body>(side: Side, request: object, body: z.ZodType<Body>): Promise<Body | undefined> {
    const worker = this.failures[side] ? undefined : await this.workers.get(side);
    const answer: Answer<Body> | undefined = await worker?.ask(request, body);
    if (answer && answer.state !== "done") this.failures[side] = replyOf(answer);
    return answer?.state === "done" ? answer.body : undefined;
  }

  private replies(taken: [Side, Measured][]): Sides<Reply> {
    const of = (side: Side): Reply => {
      const own = taken.flatMap(([whose, measured]) => (whose === side ? measured : []));
      if (own.length === 0) return this.failures[side] ?? (this.sides[side] ? NOTHING : ABSENT);
      return (
        this.failures[side] ?? { state: "done", samples: own.map(({ sample }) => sample), runtime: runtimeOf(own) }
      );
    };
    return { baseline: of("baseline"), candidate: of("candidate") };
  }
}

function runtimeOf(all: Measured[]): RuntimeReport {
  const total = (value: (it: Measured) => number): number => sum(all.map(value));
  const allocated = all.map((it) => it.allocated);
  return {
    collections: total(({ collections }) => collections),
    collectedForMalloc: false,
    objects: sum(allocated) / BYTES_PER_OBJECT,
    mallocBytes: Math.min(...allocated),
    otherThreads: total(({ otherThreads }) => otherThreads),
    waits: total(({ waits }) => waits),
    compiling: all.filter(isCompiling).length,
    // The pair has warmed the JIT by the time that it is open.
    jitThreshold: 1,
    liveObjects: Math.min(...all.map(({ kept }) => kept)) / BYTES_PER_OBJECT,
  };
}
