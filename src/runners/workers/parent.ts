import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import { Channel } from "../../system/channel.ts";
import { type Started, watchGroup, within } from "../../system/processes.ts";
import { Tail } from "../../system/tail.ts";
import type { Launched, StartWorker } from "./launch.ts";
import { killAll, Worker } from "./worker.ts";

/** A pair's streams: one for reports, then the two channels, then the two outputs. */
const STREAMS = 5;
type PairStreams = [Duplex, Duplex, Duplex, Duplex, Duplex];

/** Seconds for a process that has been told to end. */
const ENDING = 1;

/**
 * Apple's libraries refuse to work in a forked child. Objective-C aborts on its first use there if the parent had
 * threads, as Ruby does from its start, and other frameworks crash.
 */
const CRASH = /SIG(ABRT|SEGV|BUS|TRAP|ILL)$/;

let haveForksCrashed = false;

/** False once a twin has crashed on macOS. Workers then start apart, where a crash is the benchmark's own. */
export function mayFork(): boolean {
  return !haveForksCrashed;
}

function blameForking(how: string): boolean {
  const isLikely = process.platform === "darwin" && CRASH.test(how);
  haveForksCrashed ||= isLikely;
  return isLikely;
}

/** The engine's end of a process that forks a new pair of twins for each round. */
export class Parent {
  private readonly process: Started;
  private readonly control: Channel;
  private readonly output: Tail;
  private readonly unused: Duplex[];
  private alive = true;

  /** @param pairs How many it can fork. */
  constructor(start: StartWorker, pairs: number) {
    this.process = start(["parent", String(pairs)], Array(1 + pairs * STREAMS).fill("pipe"));
    const { stdio, stdout, stderr } = this.process.child;
    this.control = new Channel(stdio[3] as Duplex);
    this.output = new Tail(stdout, stderr);
    this.unused = stdio.slice(4) as Duplex[];
    for (const stream of this.unused) stream.on("error", () => {});
    void this.process.ended.then(() => {
      this.alive = false;
      for (const stream of this.unused.splice(0)) stream.destroy();
    });
  }

  get canFork(): boolean {
    return this.alive && this.unused.length > 0;
  }

  /** Makes a request of the language's own, such as to load dependencies. Undefined if no answer comes in time. */
  ask(request: object, seconds: number): Promise<unknown> {
    return within(seconds, this.control.ask(request));
  }

  fork(): Launched<[Worker, Worker]> {
    const streams = this.unused.splice(0, STREAMS) as PairStreams;
    void this.control.ask({ op: "fork" });
    if (this.unused.length === 0) this.control.end();
    const reports = createInterface({ input: streams[0] }).on("error", () => {});
    const closed = new Promise<undefined>((resolve) => streams[0].once("close", () => resolve(undefined)));
    const reported = (subject: string): Promise<string | undefined> =>
      new Promise((resolve) => {
        reports.on("line", (line) => line.startsWith(`${subject} `) && resolve(line.slice(subject.length + 1)));
        void closed.then(resolve);
      });
    const group = reported("group").then((id) => (id ? watchGroup(Number(id)) : undefined));
    void closed.then(async () => (await group)?.end());
    const twin = (index: string, channel: Duplex, stream: Duplex): Worker => {
      const output = new Tail(stream);
      const ended = reported(index).then(async (how) => how ?? ((await group) ? "was killed" : this.failure(output)));
      return new Worker(channel, output, ended, blameForking);
    };
    const kill = async (): Promise<void> => {
      (await within(ENDING, group))?.end();
      await within(ENDING, closed);
      for (const stream of streams) stream.destroy();
    };
    return { workers: [twin("0", streams[1], streams[3]), twin("1", streams[2], streams[4])], kill };
  }

  /** Its pairs are not affected. */
  stop(): Promise<void> {
    return killAll(this.process);
  }

  /** How this process ended without forking a pair. What it printed is added to `output`. */
  private async failure(output: Tail): Promise<string> {
    const how = await this.process.ended;
    output.add(Buffer.from(this.output.text));
    return how;
  }
}
