import type { Socket } from "node:net";
import * as z from "zod";
import { CannotCompare } from "../../failure.ts";
import { Channel } from "../../system/channel.ts";
import { type Environment, type Started, start, within } from "../../system/processes.ts";
import { Tail } from "../../system/tail.ts";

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
  /** The part of `wall` that was spent waiting for processes that the command had left working. */
  lingered: z.number(),
  /** The state in which the processes that the command left running were killed, if there were any. */
  killed: z.enum(["none", "idle", "busy"]),
  /** With `pause`, the share of the time in which the command had a core or waited for one. 0 except on Linux. */
  busy: z.number(),
  /** The end of both streams, if a run failed or it was asked for. */
  output: z.string().transform((hex) => Buffer.from(hex, "hex")),
});

export type Usage = z.output<typeof usage>;

export interface RunOptions {
  /** How many times to run the command, unless one run fails. */
  runs: number;
  /** Seconds that one run may take. */
  timeout: number;
  /** Seconds to wait for the processes that a run leaves behind, as long as they are busy. Their work is charged. */
  linger?: number;
  /** Stops the command every millisecond, for this many times as long as it has just run. 0 only looks at it. */
  pause?: number;
  /** Whether to give the output of a run that succeeds. */
  output?: boolean;
}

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
    if (await launcher.run({ argv: [], cwd: "/", env: {} }, { runs: 0, timeout: 0 })) return launcher;
    throw new CannotCompare(`${program}, which launches process benchmarks, ${await launcher.stop()}`);
  }

  private constructor(program: string) {
    this.process = start(program, [], { cwd: "/", env: {}, stdio: ["ignore", "ignore", "pipe", "pipe"] });
    const [, , stderr, socket] = this.process.child.stdio as unknown as [null, null, Socket, Socket];
    this.channel = new Channel(socket);
    this.errors = new Tail(stderr);
    for (const handle of [this.process.child, stderr, socket]) handle.unref();
  }

  /** Runs a command, and tells what it used. Undefined if the launcher is lost. */
  async run({ argv, cwd, env }: Command, options: RunOptions): Promise<Usage | undefined> {
    const { runs, timeout, linger = 0, pause, output } = options;
    const request = [
      field("n", runs),
      field("t", timeout),
      field("l", linger),
      ...(pause === undefined ? [] : [field("p", pause)]),
      ...(output ? [field("o", "")] : []),
      field("d", cwd),
      ...argv.map((argument) => field("a", argument)),
      ...Object.entries(env).map(([name, value]) => field("e", `${name}=${value}`)),
    ];
    return usage.safeParse(await within(runs * (timeout + linger) + GRACE, this.channel.ask(request))).data;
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
