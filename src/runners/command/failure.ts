import { constants } from "node:os";
import type { Reply } from "../../engine/runner.ts";
import { Tail } from "../../system/tail.ts";
import type { Usage } from "./launcher.ts";
import type { Stage } from "./pipelines.ts";

/** The outcome of a run that failed. Undefined if it did not. */
export function failureOf({ timedOut, signal, exit, output }: Usage, timeout: number): Reply | undefined {
  if (timedOut) {
    const error = withOutput(
      `The command did not end within ${timeout} s. If it needs longer, raise --timeout.`,
      output,
    );
    return { state: "failed", error };
  }
  if (!signal && !exit) return undefined;
  return { state: "failed", error: withOutput(`The command ${howItEnded(exit || -signal)}.`, output), raised: true };
}

/** The outcome of a run that succeeded only because a pipeline has the status of its last stage. */
export function stageFailure({ command, ending }: Stage, output: Buffer): Reply {
  const message = `A stage of a pipeline, \`${command}\`, ${howItEnded(ending)}. It does not fail on the other side.`;
  return { state: "failed", error: withOutput(message, output), raised: true };
}

/** @param ending An exit status, or minus a signal. */
function howItEnded(ending: number): string {
  if (ending > 0) return `exited with status ${ending}`;
  const name = Object.entries(constants.signals).find(([, number]) => number === -ending)?.[0];
  return `was killed by ${name ?? `signal ${-ending}`}`;
}

function withOutput(message: string, output: Buffer): string {
  const tail = new Tail();
  tail.add(output);
  return tail.after(message);
}
