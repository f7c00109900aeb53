import type { Socket } from "node:net";
import * as z from "zod";
import { CannotCompare } from "../failure.ts";
import { Channel } from "../system/channel.ts";
import { type Environment, type Started, start, within } from "../system/processes.ts";
import { Tail } from "../system/tail.ts";

export interface Command {
  argv: string[];
  cwd: string;
  env: Environment;
}

const usage = z.object({
  /** Nanoseconds, summed over the runs, as is `wall`. */
  cpu: z.number(),
  wall: z.number(),
  /** The resident bytes of the largest process. */
  peak: z.number(),
  exit: z.int(),
  /** 0 for none. */
  signal: z.int(),
  timedOut: z.boolean(),
  /** The end of both streams, if a run failed. */
  output: z.string().transform((hex) => Buffer.from(hex, "hex")),
});

export type Usage = z.output<typeof usage>;

/** Seconds beyond its commands' time after which the launcher itself is taken to hang. */
const GRACE = 5;

/** A running launcher.c. While it waits for work it does not keep Node alive, and it ends when Node does. */
export class Launcher {
  private readonly process: Started;
  private readonly channel: Channel;
  private readonly errors: Tail;

  /** @throws CannotCompare unless `program` answers as a launcher does. */
  static async start(program: string): Promise<Launcher> {
    const launcher = new Launcher(program);
    if (await launcher.run({ argv: [], cwd: "/", env: {} }, 0, 0)) return launcher;
    throw new CannotCompare(`${program}, which launches process benchmarks, ${await launcher.stop()}`);
  }

  private constructor(program: string) {
    this.process = start(program, [], { cwd: "/", env: {}, stdio: ["ignore", "ignore", "pipe", "pipe"] });
    const [, , stderr, socket] = this.process.child.stdio as unknown as [null, null, Socket, Socket];
    this.channel = new Channel(socket);
    this.errors = new Tail(stderr);
    for (const handle of [this.process.child, stderr, socket]) handle.unref();
  }

  /** Runs a command `runs` times, or until one run fails or takes `timeout` seconds. Undefined if the launcher is lost. */
  async run({ argv, cwd, env }: Command, runs: number, timeout: number): Promise<Usage | undefined> {
    const request = [
      field("n", runs),
      field("t", timeout),
      field("d", cwd),
      ...argv.map((argument) => field("a", argument)),
      ...Object.entries(env).map(([name, value]) => field("e", `${name}=${value}`)),
    ];
    return usage.safeParse(await within(runs * timeout + GRACE, this.channel.ask(request))).data;
  }

  /** Ends the launcher and the command that it is running, and says how it ended. */
  async stop(): Promise<string> {
    this.channel.abandon();
    const how = await within(1, this.process.ended);
    this.process.kill();
    return this.errors.after(how ?? "stopped answering");
  }
}

function field(letter: string, value: string | number): string {
  return letter + Buffer.from(String(value)).toString("hex");
}
