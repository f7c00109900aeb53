import * as core from "@actions/core";
import type { Progress } from "../../progress.ts";
import { withoutCommands } from "../../system/runner-log.ts";

const SECONDS_BETWEEN_ROUND_LINES = 10;

/** Logs text that users may have written, so that the runner takes none of it for a workflow command. */
export function say(text: string): void {
  core.info(withoutCommands(text));
}

export function logProgress(): Progress {
  let lastRoundLine = performance.now();
  return (event) => {
    if (event.type === "step") return say(event.text);
    if (performance.now() - lastRoundLine < SECONDS_BETWEEN_ROUND_LINES * 1000) return;
    lastRoundLine = performance.now();
    say(`${event.settled} of ${event.total} benchmarks settled after ${event.rounds} rounds (${event.stage})`);
  };
}
