import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";

/** Requests and their answers, one JSON value a line, answered in the order they were asked. */
export class Channel {
  private readonly waiting: ((answer: unknown) => void)[] = [];
  private open = true;

  constructor(private readonly socket: Duplex) {
    const lines = createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY });
    lines.on("line", (line) => this.receive(line));
    lines.on("close", () => this.abandon());
    socket.on("close", () => this.abandon());
    lines.on("error", () => this.abandon());
    socket.on("error", () => this.abandon());
  }

  /** The answer, or undefined if the other end went away first. */
  ask(request: object): Promise<unknown> {
    if (!this.open) return Promise.resolve(undefined);
    this.socket.write(`${JSON.stringify(request)}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Tells the other end that no more requests will come. */
  end(): void {
    this.socket.end();
  }

  /** Stops waiting for all answers that are still outstanding. */
  abandon(): void {
    this.open = false;
    this.socket.destroy();
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
  }

  private receive(line: string): void {
    try {
      const answer: unknown = JSON.parse(line);
      this.waiting.shift()?.(answer);
    } catch {
      // The line is incomplete, because the process was killed as it wrote.
      this.abandon();
    }
  }
}
