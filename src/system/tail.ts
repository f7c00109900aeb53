import type { Readable } from "node:stream";

const KEPT_BYTES = 8192;
const SHOWN_LINES = 30;

/** The end of what some streams wrote, in constant memory however much that was. */
export class Tail {
  private kept: Buffer = Buffer.alloc(0);

  constructor(...streams: (Readable | null | undefined)[]) {
    for (const stream of streams) {
      stream?.on("data", (chunk: Buffer) => this.add(chunk));
      // A killed writer resets its socket, which only means that there is no more to read.
      stream?.on("error", () => {});
    }
  }

  add(chunk: Buffer): void {
    this.kept = Buffer.concat([this.kept, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  }

  get text(): string {
    return this.kept.toString().trimEnd().split("\n").slice(-SHOWN_LINES).join("\n");
  }

  /** `message`, followed by the end of the output if there was any. */
  after(message: string): string {
    return this.text ? `${message}\n${this.text}` : message;
  }
}
