import { setTimeout as sleep } from "node:timers/promises";
import { type Environment, type Started, signal, start, within } from "../../system/processes.ts";
import { Tail } from "../../system/tail.ts";
import { familyOf, freePort, listenerOn, originOf } from "./ports.ts";

const POLL_MS = 5;
const PORT_ATTEMPTS = 3;

/** Seconds for a server to remove its pid file and the like before it is killed. */
const GRACE = 0.5;

/** Seconds to wait for a failing server's last output, or for its exit to be reported. */
const LAST_WORDS = 0.2;

/** A benchmark cannot be measured on one side. `lost` means that its server can serve no other either. */
export class LoadFailure extends Error {
  constructor(
    message: string,
    readonly state: "failed" | "lost" = "failed",
    /** Whether the failure came from the project's own code, as `raised` in `Reply`. */
    readonly raised = false,
  ) {
    super(message);
  }
}

export interface ServerOptions {
  command: string;
  /** A program and its first arguments, to run the command's shell under. */
  wrapper?: string[];
  cwd: string;
  env: Environment;
  /** Seconds that it may take to listen. */
  timeout: number;
}

/** One run of a user's server command. */
export class Server {
  /** Set once the server is known to be the one that listens there, and until it ends. */
  origin: string | undefined;
  /** Whether it has got through a trial. */
  ready = false;
  private process: Started | undefined;
  private tail = new Tail();
  private ending: string | undefined;
  private stopped = false;

  constructor(private readonly options: ServerOptions) {}

  /** Starts the server and waits until it listens. Throws a LoadFailure if it never does. */
  async start(): Promise<void> {
    for (let attempt = 0; attempt < PORT_ATTEMPTS; attempt++) {
      const port = await freePort();
      if (this.stopped) throw new LoadFailure("The run was stopped.");
      if (await this.listensOn(port, this.spawn(port))) return;
      await this.end();
    }
    throw this.startFailure(
      `found its port taken ${PORT_ATTEMPTS} times. It must listen on $PORT and on no fixed port, itself or in a ` +
        "process that it starts: Duel sends load only to its own servers.",
    );
  }

  /** A failure that says what went wrong with a request, whether the server lives, and what it last wrote. */
  async failure(problem: string, state: LoadFailure["state"]): Promise<LoadFailure> {
    const ending = this.process && (await within(LAST_WORDS, this.process.ended));
    const message = ending ? `The server \`${this.options.command}\` ${ending} under load. ${problem}` : problem;
    return new LoadFailure(this.tail.after(message), ending ? "lost" : state, Boolean(ending));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.end();
  }

  private spawn(port: number): Started {
    const { command, wrapper = [], cwd, env } = this.options;
    const [program, ...args] = [...wrapper, "/bin/sh", "-c", command];
    const started = start(program, args, { cwd, env: { ...env, PORT: String(port) } });
    this.process = started;
    this.tail = new Tail(started.child.stdout, started.child.stderr);
    this.ending = undefined;
    void started.ended.then((how) => {
      this.ending = how;
      this.origin = undefined;
    });
    return started;
  }

  /** False if someone else took the port first. */
  private async listensOn(port: number, { child }: Started): Promise<boolean> {
    const { timeout } = this.options;
    const deadline = performance.now() + timeout * 1000;
    while (performance.now() < deadline) {
      const ending = this.ending;
      const origin = await originOf(port);
      const listener = origin && child.pid ? await listenerOn(port, child.pid) : "nobody";
      if (listener === "stranger") return false;
      if (ending) {
        await sleep(LAST_WORDS * 1000);
        // A port can be taken without a listener, as the near end of some connection.
        if (/EADDRINUSE|address already in use/i.test(this.tail.text)) return false;
        const advice = child.exitCode === 0 ? " It must stay in the foreground." : "";
        throw this.startFailure(`${ending} before it answered.${advice}`, child.exitCode !== 0);
      }
      if (listener === "ours" && !this.ending) {
        this.origin = origin;
        return true;
      }
      await sleep(POLL_MS);
    }
    await this.end();
    throw this.startFailure(
      `did not listen on its port within ${timeout} s. It must use the one in $PORT; if it needs longer, raise --timeout.`,
    );
  }

  private startFailure(what: string, raised = false): LoadFailure {
    return new LoadFailure(this.tail.after(`The server \`${this.options.command}\` ${what}`), "failed", raised);
  }

  private async end(): Promise<void> {
    if (!this.process) return;
    const { child, ended, kill } = this.process;
    // Once their parents are gone, those in other process groups can no longer be found.
    const family = child.pid && !this.ending ? familyOf(child.pid) : [];
    kill("SIGTERM");
    await within(GRACE, ended);
    kill();
    for (const pid of family) signal(pid, "SIGKILL");
    await ended;
    child.stdout?.destroy();
    child.stderr?.destroy();
  }
}
