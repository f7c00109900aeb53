import type { Batch, Pair, Reply, Sample } from "../../engine/runner.ts";
import { bothSides, bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import type { Environment } from "../../system/processes.ts";
import { commandEnvironment } from "../../trees/environment.ts";
import { withRemarks } from "../command/remarks.ts";
import { requireOwnCode } from "../command/shared-code.ts";
import { type Trace, trace, untraced } from "../command/trace.ts";
import type { Comparison } from "../comparison.ts";
import { TrialRecord } from "./record.ts";
import { LoadFailure, Server } from "./server.ts";
import { describeStall, HIDDEN_BY_STALL, isStalled } from "./stall.ts";
import { type Load, runTrial } from "./trial.ts";
import { LEAST_WAVES, Warming } from "./warm.ts";
import type { Trial } from "./window.ts";

/** What is found out once for each benchmark, whichever pair opens it first. */
const tracingNotes = new WeakMap<Load, string[]>();
const stalledSides = new WeakMap<Load, Side[]>();

/** One round's servers: on each side, one for each command, shared by the benchmarks that name it. */
export class ServerPair implements Pair<Load> {
  private readonly servers = bySide(() => new Map<string, Promise<Server>>());
  private readonly stops: (() => Promise<void>)[] = [];
  /** By benchmark, the requests in a trial. */
  private readonly sizes = new Map<string, number>();
  /** By command. */
  private readonly warmings = new Map<string, Warming>();
  private stopped = false;

  /**
   * @param records By benchmark, for the whole run.
   * @param traced By command, the notes from tracing its server, for the whole run.
   */
  constructor(
    private readonly comparison: Comparison,
    private readonly records: Map<string, TrialRecord>,
    private readonly traced: Map<string, string[]>,
  ) {}

  async open(load: Load): Promise<Sides<Reply>> {
    const notes = tracingNotes.get(load) ?? this.traced.get(load.server) ?? (await this.checkCode(load));
    tracingNotes.set(load, notes);
    this.traced.set(load.server, notes);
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
    return replies(
      failures,
      bySide((side) =>
        first ? [{ totals: {}, elapsed: milliseconds * 1e6, outcome: `status ${first[side].response?.status}` }] : [],
      ),
    );
  }

  async sample(load: Load, { turns }: Batch): Promise<Sides<Reply>> {
    const failures: Failures = {};
    const batch = bySide((): Trial[] => []);
    for (const side of turns) {
      const trial = await noting(failures, side, this.trial(side, load, this.sizes.get(load.name) ?? load.concurrency));
      if (!trial) return replies(failures);
      batch[side].push(trial);
    }
    const stalled = stalledSides.get(load) ?? (await this.findStalls(load, batch, failures));
    if (failures.baseline || failures.candidate) return replies(failures);
    stalledSides.set(load, stalled);
    const record = this.records.get(load.name) ?? new TrialRecord(load);
    this.records.set(load.name, record);
    const remarks = [...(tracingNotes.get(load) ?? []), ...describeStall(stalled)];
    const doubt = stalled.length === SIDES.length ? HIDDEN_BY_STALL : undefined;
    return replies(failures, withRemarks(record.add(batch), remarks, doubt));
  }

  /** One short trial of the candidate's server alone. */
  async tryCandidate(load: Load): Promise<Reply> {
    const failures: Failures = {};
    const requests = LEAST_WAVES * load.concurrency;
    const trial = await noting(failures, "candidate", this.trial("candidate", load, requests));
    if (!trial) return replies(failures).candidate;
    const totals = { request_time: (trial.duration * 1e6) / trial.latencies.length };
    return { state: "done", samples: [{ totals, elapsed: trial.elapsed * 1e6, response: trial.response }] };
  }

  async close(): Promise<Sides<Reply>> {
    return replies({});
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.stops.splice(0).map((stop) => stop()));
  }

  /** Returns the notes on what could not be checked. @throws CannotCompare if both sides' servers run one copy of the code. */
  private async checkCode(load: Load): Promise<string[]> {
    const checked = await requireOwnCode(`The server \`${load.server}\``, this.comparison, (side, env) =>
      this.traceServer(side, load, env),
    );
    return checked ? [] : [untraced("server", "whether each side runs its own code")];
  }

  /** Traces a server of its own, from its start until it has answered. */
  private traceServer(side: Side, load: Load, env?: Environment): Promise<Trace | undefined> {
    return trace(this.comparison, async (wrapper) => {
      const answered = async (): Promise<Trial> => {
        const server = await this.startServer(side, load.server, wrapper, env);
        return runTrial(server, { ...load, concurrency: 1 }, 1, this.comparison.settings.timeout);
      };
      const earlier = this.stops.length;
      const trial = await noting({}, side, answered());
      await Promise.all(this.stops.splice(earlier).map((stop) => stop()));
      return trial !== undefined;
    });
  }

  private async findStalls(load: Load, batch: Sides<Trial[]>, failures: Failures): Promise<Side[]> {
    const stalled: Side[] = [];
    for (const side of SIDES) {
      const alone = (requests: number): Promise<Trial> => this.trial(side, { ...load, concurrency: 1 }, requests);
      if (await noting(failures, side, isStalled(batch[side], alone))) stalled.push(side);
    }
    return stalled;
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

  private async startServer(side: Side, command: string, wrapper?: string[], extra?: Environment): Promise<Server> {
    const { versions, settings, prepareWorker } = this.comparison;
    const prepared = await prepareWorker(side);
    const env = commandEnvironment(versions[side], { ...prepared.env, ...extra });
    const server = new Server({ command, wrapper, cwd: versions[side].root, env, timeout: settings.timeout });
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

function replies(failures: Failures, samples?: Sides<Sample[]>): Sides<Reply> {
  return bySide((side) => {
    const failure = failures[side];
    return failure
      ? { state: failure.state, error: failure.message, ...(failure.raised && { raised: true }) }
      : { state: "done", samples: samples?.[side] ?? [] };
  });
}
