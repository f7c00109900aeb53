import type { Duplex } from "node:stream";
import type * as z from "zod";
import type { Reply } from "../../engine/runner.ts";
import { Channel } from "../../system/channel.ts";
import { type Started, within } from "../../system/processes.ts";
import { Tail } from "../../system/tail.ts";
import { envelope } from "./protocol.ts";

type Envelope = z.output<typeof envelope> & {
  /** The answer as it came, for what only one language adds to every answer. */
  whole: Record<string, unknown>;
};

export type Answer<Body> =
  | ({ state: "done"; body: Body } & Envelope)
  | ({ state: "failed"; error: string } & Envelope)
  | { state: "lost"; error: string; hung: boolean; blameless?: boolean };

/** The engine's end of one worker. */
export class Worker {
  private readonly channel: Channel;
  private busy = false;

  /**
   * @param ended How the worker's process ended, as `Started.ended`.
   * @param isBlameless Whether such an end may come from the way in which the worker was started.
   */
  constructor(
    socket: Duplex,
    private readonly output: Tail,
    readonly ended: Promise<string>,
    private readonly isBlameless?: (how: string) => boolean,
  ) {
    this.channel = new Channel(socket);
    // A child that the benchmark forked may keep the socket open after the worker is gone.
    void ended.then(() => this.channel.abandon());
  }

  async ask<Body>(request: object, body: z.ZodType<Body>): Promise<Answer<Body>> {
    this.busy = true;
    const answer = await this.channel.ask(request);
    this.busy = false;
    if (answer === undefined) return this.lost();
    const common = { ...envelope.parse(answer), whole: answer as Envelope["whole"] };
    if (common.error !== undefined) return { ...common, state: "failed", error: common.error };
    return { ...common, state: "done", body: body.parse(answer) };
  }

  hung(timeout: number): Answer<never> {
    const message = `The worker did not answer within ${timeout} s. If it needs longer, raise --timeout.`;
    return { state: "lost", hung: true, error: this.output.after(message) };
  }

  /** Lets an idle worker run its clean-up, for up to `seconds`. */
  async dismiss(seconds: number): Promise<void> {
    this.channel.end();
    if (!this.busy) await within(seconds, this.ended);
  }

  private async lost(): Promise<Answer<never>> {
    const how = (await within(1, this.ended)) ?? "closed its connection";
    // Its last output travels by another pipe.
    await new Promise((resolve) => setTimeout(resolve, 20));
    const error = this.output.after(`The worker ${how}.`);
    return { state: "lost", hung: false, error, ...(this.isBlameless?.(how) && { blameless: true }) };
  }
}

export function replyOf(answer: Exclude<Answer<unknown>, { state: "done" }>): Reply {
  if (answer.state === "lost") return answer;
  const { error, fault } = answer;
  return { state: "failed", error, raised: fault === "code", ...(fault === "objection" && { objection: true }) };
}

export function workerOf({ child, ended }: Started): Worker {
  return new Worker(child.stdio[3] as Duplex, new Tail(child.stdout, child.stderr), ended);
}

export async function killAll(...processes: Started[]): Promise<void> {
  for (const process of processes) process.kill();
  await Promise.all(processes.map(({ ended }) => ended));
  for (const stream of processes.flatMap(({ child }) => child.stdio)) stream?.destroy();
}
