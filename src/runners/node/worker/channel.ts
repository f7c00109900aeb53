import { readSync, writeSync } from "node:fs";

// Reading blocks the whole process. So nothing that a benchmark left behind, such as a timer, runs in the other side's turn.

const DESCRIPTOR = 3;
const NEWLINE = 10;

const chunk = Buffer.allocUnsafeSlow(2 ** 16);
let unread = Buffer.alloc(0);

/** The next request, or undefined once Duel has hung up. */
export function receive(): unknown {
  while (!unread.includes(NEWLINE)) {
    const length = readChunk();
    if (length === 0) return undefined;
    unread = Buffer.concat([unread, chunk.subarray(0, length)]);
  }
  const end = unread.indexOf(NEWLINE);
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return JSON.parse(line);
}

export function send(answer: object): void {
  const bytes = Buffer.from(`${JSON.stringify(answer)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(DESCRIPTOR, bytes, sent);
}

function readChunk(): number {
  for (;;) {
    try {
      return readSync(DESCRIPTOR, chunk);
    } catch (error) {
      // A signal interrupts the wait, as when a child of the benchmark ends or the profiler ticks.
      if ((error as NodeJS.ErrnoException).code !== "EINTR") throw error;
    }
  }
}
