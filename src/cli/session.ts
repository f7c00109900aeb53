import { constants } from "node:os";
import { CannotCompare } from "../failure.ts";
import type { Front } from "../run/front.ts";
import type { Environment } from "../system/processes.ts";
import { type Display, openDisplay } from "./display.ts";
import { COULD_NOT_COMPARE } from "./verdict.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Shows the progress of `work`. If a signal or a stray exception cuts it short, `onAbort` is told why, and the process
 * ends. The reaper then stops all that the work had started.
 */
export async function withFront<T>(
  work: (front: Front, display: Display) => Promise<T>,
  onAbort: (reason: Error) => Promise<unknown>,
): Promise<T> {
  const display = openDisplay(process.stderr);
  let aborting: Promise<never> | undefined;
  const abort = (reason: Error, end: () => never): void => {
    display.close();
    aborting ??= onAbort(reason).then(end, end);
  };
  for (const signal of SIGNALS)
    process.once(signal, () => abort(new CannotCompare(`Stopped by ${signal}.`), () => dieOf(signal)));
  process.on("uncaughtException", (error) => abort(error, () => process.exit(COULD_NOT_COMPARE)));
  try {
    return await work({ env: { ...process.env } as Environment, progress: display.progress }, display);
  } finally {
    display.close();
    await aborting;
    for (const signal of SIGNALS) process.removeAllListeners(signal);
  }
}

/** A shell stops its script or loop only if the command died of the signal, and not if it merely exited. */
function dieOf(signal: (typeof SIGNALS)[number]): never {
  process.removeAllListeners(signal).once("exit", () => process.kill(process.pid, signal));
  process.exit(128 + constants.signals[signal]);
}
