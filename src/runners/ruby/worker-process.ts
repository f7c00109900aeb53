import type { Duplex } from "node:stream";
import type * as z from "zod";
import { Channel } from "../../system/channel.ts";
import { within } from "../../system/processes.ts";
import type { Tail } from "../../system/tail.ts";
import { envelope, type Request } from "./protocol.ts";

type Envelope = z.output<typeof envelope>;

export type Answer<Body> =
  | ({ state: "done"; body: Body } & Envelope)
  | ({ state: "failed"; error: string } & Envelope)
  | { state: "lost"; error: string; hung: boolean };

/** The engine's end of one Ruby worker. */
export class Worker {
  private readonly channel: Channel;
  private busy = false;

  /** @param ended How the worker's process ended, as `Started.ended`. */
  constructor(
    socket: Duplex,
    private readonly output: Tail,
    readonly ended: Promise<string>,
  ) {
    this.channel = new Channel(socket);
    // A child that the benchmark forked may keep the socket open after the worker is gone.
    void ended.then(() => this.channel.abandon());
  }

  async ask<Body>(request: Request, body: z.ZodType<Body>): Promise<Answer<Body>> {
    this.busy = true;
    const answer = await this.channel.ask(request);
    this.busy = false;
    if (answer === undefined) return { state: "lost", hung: false, error: await this.describeEnd() };
    const common = envelope.parse(answer);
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

  private async describeEnd(): Promise<string> {
    const how = (await within(1, this.ended)) ?? "closed its connection";
    // Its last output travels by another pipe.
    await new Promise((resolve) => setTimeout(resolve, 20));
    return this.output.after(`The worker ${how}.`);
  }
}
