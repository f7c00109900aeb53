import type * as z from "zod";
import { bothSides, bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import type { Environment } from "../../system/processes.ts";
import type { Comparison } from "../comparison.ts";
import type { Launched } from "./launch.ts";
import { LoadedFiles, type OwnCodeCheck } from "./loaded-files.ts";
import { candidateLoaded } from "./loading.ts";
import { type PairOptions, WorkerPair } from "./pair.ts";
import { type Loaded, loadAnswer, type Request } from "./protocol.ts";
import type { Answer, Worker } from "./worker.ts";

export type { OwnCodeCheck };

export interface PairPurpose {
  /** The core to sample on, or null for any. */
  core: number | null;
  peak?: boolean;
  /** Whether the workers are to say what their files define. */
  describe?: boolean;
  hurried?: boolean;
}

export interface LoadedPair<Body = Loaded> {
  pair: WorkerPair;
  loaded: Body;
  baseline?: Body;
}

/** Two workers that have just started, and the request that makes each load. */
export interface LaunchedPair extends Launched<Sides<Worker>> {
  request(side: Side): Request;
}

/** Starts the workers, given each one's whole environment. */
export type LaunchPair<Own = LaunchedPair> = (envs: Sides<Environment>) => Own | Promise<Own>;

/** A pair that has tried to load. */
export interface Attempt<Body = Loaded> {
  pair: WorkerPair;
  loads: Sides<Answer<Body>>;
  /** The names of the variables that each worker is given anew. */
  perWorker: string[];
}

/** Prepares, starts and loads the pairs of one comparison, and checks what they load. */
export class PairLoader {
  private readonly loaded: LoadedFiles;

  /** @param observe Sees every answer of every worker. */
  constructor(
    private readonly comparison: Comparison,
    makeCheck: (comparison: Comparison) => OwnCodeCheck,
    private readonly observe?: PairOptions["inspect"],
  ) {
    this.loaded = new LoadedFiles(comparison, makeCheck);
  }

  /** A pair whose candidate has loaded. It tries once more if a worker died as it loaded. */
  async start(purpose: PairPurpose, launch: LaunchPair): Promise<LoadedPair> {
    const first = await this.load(purpose, loadAnswer, launch);
    if (!SIDES.some((side) => hasDied(first.loads[side]))) return loadedPair(first);
    await first.pair.stop();
    return loadedPair(await this.load(purpose, loadAnswer, launch));
  }

  async load<Body extends Loaded, Own extends LaunchedPair>(
    purpose: PairPurpose,
    body: z.ZodType<Body>,
    launch: LaunchPair<Own>,
  ): Promise<Attempt<Body> & { launched: Own }> {
    const { versions, settings, prepareWorker } = this.comparison;
    const { core, peak = false } = purpose;
    const prepared = await bothSides(prepareWorker);
    const launched = await launch(bySide((side) => ({ ...versions[side].env, ...prepared[side].env })));
    const pair = new WorkerPair(launched.workers, {
      timeout: settings.timeout,
      core,
      peak,
      unchecked: this.loaded.unchecked,
      inspect: (side, answer) => this.inspect(side, answer),
      release: async () => {
        await launched.kill();
        await bothSides((side) => prepared[side].stop());
      },
    });
    try {
      const loads = await pair.load(launched.request, body);
      const perWorker = SIDES.flatMap((side) => Object.keys(prepared[side].env));
      const isBlameless = Object.values(loads).some((load) => load.state === "lost" && load.blameless);
      if (!isBlameless) return { pair, loads, launched, perWorker };
    } catch (error) {
      await pair.stop();
      throw error;
    }
    await pair.stop();
    return this.load(purpose, body, launch);
  }

  private inspect(side: Side, answer: Answer<unknown>): void {
    this.observe?.(side, answer);
    if (answer.state !== "lost") this.loaded.check(side, answer.loaded);
  }
}

export function hasDied(answer: Answer<unknown>): boolean {
  return answer.state === "lost" && !answer.hung;
}

/** @throws CannotCompare if the candidate did not load, having stopped the pair. */
export async function loadedPair<Body extends Loaded>({ pair, loads }: Attempt<Body>): Promise<LoadedPair<Body>> {
  const { baseline, candidate } = loads;
  if (candidate.state !== "done") await pair.stop();
  return { pair, loaded: candidateLoaded(candidate), baseline: baseline.state === "done" ? baseline.body : undefined };
}
