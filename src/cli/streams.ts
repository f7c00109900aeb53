import { CannotCompare } from "../failure.ts";
import { redact } from "../report/redact.ts";
import { stoppedResult } from "../result/stopped.ts";
import { withoutCommands } from "../system/runner-log.ts";
import { linesOf } from "../text/plain.ts";

/** A failed write is dealt with where it is made. Left to Node, it would end the run with a stack and status 1. */
export function guardStreams(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
}

/** Prints exactly `text` to standard output. A reader that has left, as `head` does, is no failure. */
export async function printRaw(text: string): Promise<void> {
  const error = await write(process.stdout, text);
  if (error && error.code !== "EPIPE") throw new CannotCompare(`Cannot write to standard output: ${error.message}.`);
}

/** Prints lines for people to read, if there are any. */
export async function print(text: string): Promise<void> {
  if (text) await printRaw(forLog(text));
}

export async function complain(message: string): Promise<void> {
  await write(process.stderr, forLog(`duel: ${linesOf(message).join("\n")}`));
}

export function complainOf(error: unknown): Promise<void> {
  return complain(redact(stoppedResult(error).message ?? "", process.env));
}

/** Ends the text with a newline. In a GitHub workflow, it also keeps the runner from taking any line for a command. */
export function forLog(text: string): string {
  return `${process.env.GITHUB_ACTIONS ? withoutCommands(text.trimEnd()) : text.trimEnd()}\n`;
}

export function inColor(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && stream.hasColors();
}

function write(stream: NodeJS.WriteStream, text: string): Promise<NodeJS.ErrnoException | null | undefined> {
  return new Promise((resolve) => stream.write(text, resolve));
}
