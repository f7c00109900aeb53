import type { Comparison } from "../engine/comparison.ts";
import type { Batch, Outcome, Pair, Sample } from "../engine/pair.ts";
import { bothSides, bySide, type Side, type Sides } from "../sides.ts";
import { withBundle } from "../versions/environment.ts";
import { TrialRecord } from "./record.ts";
import { LoadFailure, Server } from "./server.ts";
import { type Load, runTrial } from "./trial.ts";
import { Warming } from "./warm.ts";
import type { Trial } from "./window.ts";

/** One round's servers: on each side, one for each command, shared by the benchmarks that name it. */
export class ServerPair implements Pair<Load> {
  private readonly servers = bySide(() => new Map<string, Promise<Server>>());
  private readonly stops: (() => Promise<void>)[] = [];
  /** By benchmark, the requests in a trial. */
  private readonly sizes = new Map<string, number>();
  /** By command. */
  private readonly warmings = new Map<string, Warming>();
  private stopped = false;

  /** @param records By benchmark, for the whole run. */
  constructor(
    private readonly comparison: Pick<Comparison, "versions" | "settings" | "prepareWorker">,
    private readonly records: Map<string, TrialRecord>,
  ) {}

  async open(load: Load): Promise<Sides<Outcome>> {
    const failures: Failures = {};
    await bothSides((side) => noting(failures, side, this.server(side, load.server)));
    let first: Sides<Trial> | undefined;
    const trials = async (requests: number): Promise<Sides<Trial> | undefined> => {
      const { baseline, candidate } = await bothSides((side) =>
        noting(failures, side, this.trial(side, load, requests)),
      );
      const both = baseline && candidate && { baseline, candidate };
      first ??= both;
      return both;
    };
    const warming = this.warmings.get(load.server) ?? new Warming(this.comparison.settings.warm * 1000);
    this.warmings.set(load.server, warming);
    const { requests, milliseconds } = await warming.run(trials, load.concurrency);
    this.sizes.set(load.name, requests);
    return outcomes(
      failures,
      bySide((side) =>
        first ? [{ totals: {}, elapsed: milliseconds * 1e6, outcome: `status ${first[side].status}` }] : [],
      ),
    );
  }

  async sample(load: Load, { turns }: Batch): Promise<Sides<Outcome>> {
    const failures: Failures = {};
    const batch = bySide((): Trial[] => []);
    for (const side of turns) {
      const trial = await noting(failures, side, this.trial(side, load, this.sizes.get(load.name) ?? load.concurrency));
      if (!trial) return outcomes(failures);
      batch[side].push(trial);
    }
    const record = this.records.get(load.name) ?? new TrialRecord(load);
    this.records.set(load.name, record);
    return outcomes(failures, record.add(batch));
  }

  async close(): Promise<Sides<Outcome>> {
    return outcomes({});
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.stops.splice(0).map((stop) => stop()));
  }

  private async trial(side: Side, load: Load, requests: number): Promise<Trial> {
    return runTrial(await this.server(side, load.server), load, requests, this.comparison.settings.timeout);
  }

  /** A failure to start is kept too, so that no other benchmark waits for it again. */
  private server(side: Side, command: string): Promise<Server> {
    const server = this.servers[side].get(command) ?? this.startServer(side, command);
    this.servers[side].set(command, server);
    return server;
  }

  private async startServer(side: Side, command: string): Promise<Server> {
    const { versions, settings, prepareWorker } = this.comparison;
    const prepared = await prepareWorker(side);
    const env = withBundle({ ...versions[side].env, ...prepared.env }, versions[side]);
    const server = new Server({ command, cwd: versions[side].root, env, timeout: settings.timeout });
    this.stops.push(() => server.stop().then(() => prepared.stop()));
    if (this.stopped) await this.stop();
    await server.start();
    return server;
  }
}

type Failures = Partial<Sides<LoadFailure>>;

/** What `work` gives, or undefined once its failure is noted against `side`. */
async function noting<T>(failures: Failures, side: Side, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof LoadFailure)) throw error;
    failures[side] = error;
    return undefined;
  }
}

function outcomes(failures: Failures, samples?: Sides<Sample[]>): Sides<Outcome> {
  return bySide((side) => {
    const failure = failures[side];
    return failure
      ? { state: failure.state, error: failure.message }
      : { state: "done", samples: samples?.[side] ?? [] };
  });
}
