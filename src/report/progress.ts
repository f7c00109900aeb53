import type { Progress, ProgressEvent, Tally } from "../progress.ts";
import { clip, oneLine } from "../text/plain.ts";
import { amount, counting } from "../text/units.ts";
import { firstLineOf } from "./groups.ts";
import { redact } from "./redact.ts";

// What the terminal and a CI job's log say while a run works.

/** When a change breaks every benchmark, more lines than this would say nothing new. */
const MOST_FAILURES = 50;
const LONGEST_NAME = 300;
const LONGEST_REASON = 500;

const QUIET_MS = 10_000;

/**
 * Puts each event of one run on one line, with its secrets blanked. A step may quote a build command, into which a
 * shell expanded one. The function gives undefined for a failure that it has already told.
 */
export function narrator(token = ""): (event: ProgressEvent) => string | undefined {
  const told = new Set<string>();
  return (event) => {
    if (event.type === "step") return oneLine(redact(event.text, process.env, token));
    if (event.type === "judged") return `Done: ${tallyText(event)}`;
    if (event.type === "round") {
      if (event.total === 0) return undefined;
      return `${event.stage === "measuring" ? "Measuring" : "Confirming"}: round ${event.rounds}, ${tallyText(event)}`;
    }
    if (told.has(event.name) || told.size > MOST_FAILURES) return undefined;
    told.add(event.name);
    if (told.size > MOST_FAILURES) return "More benchmarks cannot run. The report will name them.";
    // The reason is blanked whole, as a secret may be recognizable only before it is cut.
    const { name, reason } = redact({ name: event.name, reason: event.reason }, process.env, token);
    const where = event.onBothSides ? " on either side" : "";
    return oneLine(`Cannot run ${clip(name, LONGEST_NAME)}${where}: ${clip(firstLineOf(reason), LONGEST_REASON)}`);
  };
}

/** `5 of 25 settled, 1 suspect, 18 unsettled, 1 could not run` */
function tallyText({ total, settled, suspect, unsettled, failed, skipped }: Tally): string {
  const others = Object.entries({ unsettled, "could not run": failed, skipped }).filter(([, count]) => count > 0);
  return [
    `${amount(settled)} of ${amount(total)} settled`,
    ...(suspect > 0 ? [counting(suspect, "suspect")] : []),
    ...others.map(([words, count]) => `${amount(count)} ${words}`),
  ].join(", ");
}

/** Progress for a log. A round is written only when a stage begins, and often enough to show that the run is alive. */
export function progressLog(write: (line: string) => void, token = ""): Progress {
  const narrate = narrator(token);
  const begun = new Set<string>();
  let written = 0;
  return (event) => {
    if (event.type === "round") {
      if (begun.has(event.stage) && performance.now() - written < QUIET_MS) return;
      begun.add(event.stage);
    }
    const line = narrate(event);
    if (line === undefined) return;
    written = performance.now();
    write(line);
  };
}
