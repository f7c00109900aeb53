import { join } from "node:path";
import type { Duplex } from "node:stream";
import * as z from "zod";
import type { Cache } from "../../../build/context.ts";
import { CannotCompare } from "../../../failure.ts";
import type { Side } from "../../../sides.ts";
import { Channel } from "../../../system/channel.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import { type Environment, type Started, start, within } from "../../../system/processes.ts";
import { tellReaper } from "../../../system/reaper.ts";
import { Tail } from "../../../system/tail.ts";

/** What the Ruby process may ask the engine to do before it answers a request. */
const need = z.union([
  z.object({ need: z.enum(["watch", "forget"]), group: z.int() }),
  z.object({ need: z.literal("warn"), message: z.string() }),
  z.object({ need: z.literal("remove"), folder: z.string() }),
  z.object({ need: z.enum(["restore", "save"]), folder: z.string(), key: z.string() }),
]);

const reply = z.union([need, z.object({ error: z.string() }), z.object({ value: z.unknown() })]);

export interface HostRequest<T> {
  message: object;
  answer: z.ZodType<T>;
  /** The subject of a sentence about the work: "Reading .duel.rb". */
  doing: string;
  /** How long the work may take. The time that `cached` takes to build a folder is not counted. */
  seconds: number;
  /** The flag that sets `seconds`, if it is not `--timeout`. */
  flag?: string;
  side?: Side;
}

export interface ConnectionOptions {
  /** The interpreter's path. */
  ruby: string;
  project: string;
  env: Environment;
  cache?: Cache;
}

/** A Ruby process that reads `.duel.rb`. It handles one request at a time. A failed request throws CannotCompare. */
export class Connection {
  /** Set once the process has hung or died. Every later request fails with it. */
  lost?: CannotCompare;
  readonly warnings = new Set<string>();
  private readonly process: Started;
  private readonly channel: Channel;
  private readonly tail: Tail;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: ConnectionOptions) {
    this.process = start(options.ruby, ["--disable-gems", join(RUBY_LIBRARY, "duel/host.rb")], {
      cwd: options.project,
      env: options.env,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    const { stdout, stderr, stdio } = this.process.child;
    this.tail = new Tail(stdout, stderr);
    this.channel = new Channel(stdio[3] as Duplex);
  }

  ask<T>(request: HostRequest<T>): Promise<T> {
    const answer = this.turn.then(() => this.converse(request));
    this.turn = answer.catch(() => {});
    return answer;
  }

  /** Lets the process end, which runs its `at_exit` blocks, and kills it if it has not within `seconds`. */
  async close(seconds: number): Promise<void> {
    this.channel.end();
    await within(seconds, this.process.ended);
    this.process.kill();
    this.channel.abandon();
  }

  private async converse<T>(request: HostRequest<T>): Promise<T> {
    if (this.lost) throw this.lost;
    let message = request.message;
    let building = 0;
    for (;;) {
      const said = await this.exchange(message, request, building > 0 ? Number.POSITIVE_INFINITY : request.seconds);
      if ("error" in said) {
        // A resource starts its errors with its name, which for a version is the side that `doing` has named already.
        const error = request.side ? said.error.replace(new RegExp(`^${request.side}: `), "") : said.error;
        throw new CannotCompare(`${request.doing} failed: ${error}`, request.side);
      }
      if (!("need" in said)) return request.answer.parse(said.value);
      const answer = await this.meet(said);
      if (said.need === "restore" && !answer) building++;
      if (said.need === "save") building--;
      message = { answer };
    }
  }

  private async exchange(
    message: object,
    request: HostRequest<unknown>,
    seconds: number,
  ): Promise<z.output<typeof reply>> {
    const heard = await within(seconds, Promise.all([this.channel.ask(message)]));
    if (heard?.[0] !== undefined) return reply.parse(heard[0]);
    const how = heard && (await within(1, this.process.ended));
    this.process.kill();
    this.channel.abandon();
    const fault = heard
      ? `failed: ${this.options.ruby} ${how ?? "hung up"}.`
      : `did not finish in time. If it needs longer, raise ${request.flag ?? "--timeout"}.`;
    this.lost = new CannotCompare(this.tail.after(`${request.doing} ${fault}`), request.side);
    throw this.lost;
  }

  private async meet(wanted: z.output<typeof need>): Promise<boolean> {
    if ("group" in wanted) tellReaper(wanted.need, wanted.group);
    else if (wanted.need === "warn") this.warnings.add(wanted.message);
    else if (wanted.need === "remove") tellReaper("remove", wanted.folder);
    else if (wanted.need === "save") await this.options.cache?.save([wanted.folder], wanted.key);
    else return (await this.options.cache?.restore([wanted.folder], wanted.key)) ?? false;
    return true;
  }
}
